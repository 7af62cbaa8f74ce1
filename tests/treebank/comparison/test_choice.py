import contextlib
import random

import pytest

from tests.document.samples import tree
from workbench.treebank import edits
from workbench.treebank.comparison.choice import Choice, Side
from workbench.treebank.comparison.words import WordAlignment
from workbench.treebank.review import Pin, as_draft, pins_of
from workbench.treebank.sentence import NodeId, Sentence


def arcs(sentence):
    return " ".join(f"{word.form}/{word.head}/{word.deprel}" for word in sentence.words)


def taking(mine, theirs, row):
    choice = Choice([mine], [theirs])
    choice.take(choice.differences[row], Side.THEIRS)
    return choice.result[0]


def is_tree(sentence):
    heads = {word.id.word: word.head for word in sentence.words}
    reached = {0}
    for _ in heads:
        reached |= {word for word, head in heads.items() if head in reached}
    return list(heads.values()).count(0) == 1 and len(reached) == len(heads) + 1


def test_words_line_up_by_their_characters_and_not_by_lookalikes():
    mine, theirs = tree("的/0/a 的确/1/a 好/1/a"), tree("的的/0/a 确/1/a 好/1/a")
    matches = WordAlignment.of([mine], [theirs]).matches
    assert [(len(match.mine), len(match.theirs)) for match in matches] == [(2, 2), (1, 1)]


def test_renumbering_is_no_difference():
    mine = tree("New/2/compound York/3/nsubj sleeps/0/root now/3/advmod")
    theirs = tree("NewYork/2/nsubj sleeps/0/root now/2/advmod")
    assert len(Choice([mine], [theirs]).differences) == 1


def test_a_split_is_one_difference_however_many_dependents_the_word_has():
    mine, theirs = tree("old/2/amod NewYork/0/root"), tree("old/3/amod New/3/compound York/0/root")
    assert len(Choice([mine], [theirs]).differences) == 1


def test_one_word_is_taken_and_can_be_given_back():
    mine, theirs = tree("a/2/x b/0/root c/2/x"), tree("a/3/y b/0/root c/2/y")
    choice = Choice([mine], [theirs])
    choice.take(choice.differences[0], Side.THEIRS)
    assert arcs(choice.result[0]) == "a/3/y b/0/root c/2/x"
    choice.take(choice.differences[0], Side.MINE)
    assert choice.result == (mine,)


def test_words_come_along_where_one_alone_would_break_the_tree():
    choice = Choice([tree("a/2/x b/0/root c/2/x")], [tree("a/0/root b/1/y c/2/y")])
    assert choice.take(choice.differences[0], Side.THEIRS) == [choice.differences[1]]
    assert arcs(choice.result[0]) == "a/0/root b/1/y c/2/x"


def test_taking_another_division_keeps_the_dependents():
    whole = tree("北京大学/2/nsubj 大/0/root 的/1/mine")
    split = tree("北京/2/nmod 大学/3/nsubj 大/0/root 的/3/theirs")
    assert arcs(taking(whole, split, 0)) == "北京/2/nmod 大学/3/nsubj 大/0/root 的/2/mine"
    assert arcs(taking(split, whole, 0)) == "北京大学/2/nsubj 大/0/root 的/2/theirs"
    assert arcs(taking(split, whole, 1)) == "北京/2/nmod 大学/3/nsubj 大/0/root 的/2/mine"


def test_a_multiword_token_comes_and_goes_with_its_words():
    plain = tree("du/2/case pain/0/mine", comments=["# text = du pain"])
    expanded = edits.expand_word(tree("du/2/case pain/0/theirs", comments=plain.comments), 1, ["de", "le"])
    result = taking(plain, expanded, 0)
    assert (result.multiwords, result.text) == (expanded.multiwords, "du pain")
    assert taking(expanded, plain, 0).multiwords == ()


def test_an_added_word_can_be_taken_or_left_and_the_text_follows():
    short = tree("go/0/mine home/1/obl", comments=["# text = go home"])
    long = tree("go/0/theirs back/1/advmod home/2/obl", comments=["# text = go back home"])
    assert taking(short, long, 1).text == "go back home"
    assert arcs(taking(long, short, 1)) == "go/0/theirs home/1/obl"


def test_their_comment_can_go_with_my_word():
    mine, theirs = tree("a/0/mine"), tree("a/0/theirs", comments=["# remark = hm"])
    assert Choice([mine], [theirs]).other_lines == ([], ["# remark = hm"])
    assert taking(mine, theirs, -1) == mine.with_comment("remark", "hm")


def test_a_word_taken_into_a_draft_is_pinned():
    result = taking(as_draft(tree("a/2/x b/0/root")), as_draft(tree("a/2/y b/0/other")), 0)
    assert pins_of(result) == {Pin(1, "deprel")}


def test_an_unreadable_sentence_is_chosen_whole():
    broken, mended = Sentence.from_source("1\ta\n"), tree("a/0/root")
    choice = Choice([broken], [mended])
    assert choice.other_lines[0] == ["1\ta"]
    choice.take(choice.differences[0], Side.THEIRS)
    assert choice.result == (mended,)


def shaken(sentence, rng):
    for _ in range(4):
        word, other = rng.sample(range(1, len(sentence.words) + 1), 2)
        operation, *arguments = rng.choice(
            [
                (edits.attach, word, other, "moved"),
                (edits.attach, word, other),
                (edits.split_word, word, 1),
                (edits.join_words, word, word + 1),
                (edits.insert_word, word, "new"),
                (edits.delete_word, word),
                (edits.expand_word, word, ["de", "le"]),
                (edits.insert_empty_node, NodeId(word)),
            ]
        )
        with contextlib.suppress(edits.EditError):
            sentence = operation(sentence, *arguments)
    return sentence


@pytest.mark.parametrize("seed", range(60))
def test_any_mixture_is_a_tree_and_all_of_one_side_is_that_side(seed):
    rng = random.Random(seed)
    start = edits.copy_basic_to_enhanced(tree("aa/2/x bb/0/root cc/2/x dd/3/x ee/3/x ff/2/x gg/6/x"))
    choice = Choice([shaken(start, rng)], [shaken(start, rng)])
    for _ in range(12):
        choice.take(rng.choice(choice.differences), rng.choice(list(Side)))
        reread = Sentence.from_source(choice.result[0].source)
        assert reread.problem is None
        assert is_tree(reread)
        known = {node.id for node in reread.nodes} | {NodeId(0)}
        assert all(arc.head in known for node in reread.nodes for arc in node.enhanced)
    for difference in choice.differences:
        choice.take(difference, Side.THEIRS)
    assert choice.result == choice.theirs
