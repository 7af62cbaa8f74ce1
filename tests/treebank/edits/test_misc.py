"""Edits keep the annotation in MISC and DEPS that is not drawn, or name what they cannot keep."""

import pytest

from tests.treebank.samples import column
from workbench.treebank import edits
from workbench.treebank.attributes import attribute
from workbench.treebank.comparison.choice import Choice, Side
from workbench.treebank.edits.enhanced import follow_basic_tree
from workbench.treebank.sentence import NodeId, Sentence, Word


def made(*rows):
    """Each row is (form, head, MISC)."""
    return Sentence(
        Word(NodeId(number), form, form, head=head, deprel="dep" if head else "root", misc=misc)
        for number, (form, head, misc) in enumerate(rows, 1)
    )


def values(sentence, key):
    return [attribute(node.misc, key) for node in sentence.nodes]


def losses(before, *after):
    return edits.describe_losses([before], after)


TRAIN = made(
    ("A", 4, "AlignBegin=0|AlignEnd=10|Discourse=ROOT:1|Entity=(e1-object-4"),
    ("Cape", 3, "AlignBegin=10|AlignEnd=30|Bridge=e0<e2|Entity=(e2-place-2|XML=<hi>"),
    ("Town", 4, "AlignBegin=30|AlignEnd=60|Entity=e2)|XML=</hi>"),
    ("train", 5, "AlignBegin=60|AlignEnd=80|Entity=e1)|XML=<ref>"),
    ("stopped", 0, "AlignBegin=80|AlignEnd=99|XML=</ref>"),
    (".", 5, "_"),
)


def test_a_join_keeps_brackets_heads_and_times():
    joined = edits.join_words(TRAIN, 2, 3)
    assert joined.words[1].misc == "AlignBegin=10|AlignEnd=60|Bridge=e0<e2|Entity=(e2-place-1)|XML=<hi></hi>"
    assert values(joined, "Entity") == ["(e1-object-3", "(e2-place-1)", "e1)", None, None]
    assert losses(TRAIN, joined) == ""


def test_a_join_does_not_make_elements_cross():
    assert values(edits.join_words(TRAIN, 3, 4), "XML") == [None, "<hi>", "</hi>", "<ref></ref>", None]


def test_both_parts_of_a_split_word_lie_in_its_spans():
    split = edits.split_word(TRAIN, 3, 2)
    assert values(split, "Entity") == ["(e1-object-5", "(e2-place-2", None, "e2)", "e1)", None, None]
    assert column(split, "misc").split()[2:4] == [
        "AlignBegin=30|SpaceAfter=No",
        "AlignEnd=60|Entity=e2)|XML=</hi>",
    ]


def test_an_inserted_word_moves_the_heads_after_it():
    assert values(edits.insert_word(TRAIN, 1, "slow"), "Entity")[:3] == ["(e1-object-5", None, "(e2-place-2"]


def test_the_next_word_begins_what_a_deleted_word_began():
    deleted = edits.delete_word(TRAIN, 1)
    assert attribute(deleted.words[0].misc, "Discourse") == "ROOT:1"
    assert values(deleted, "Entity")[0] == "(e1-object-3(e2-place-2"
    assert losses(TRAIN, deleted) == ""
    assert edits.delete_word(TRAIN, 5).words[-1].misc == "_"


def test_a_mention_gets_a_new_head_and_keeps_its_link():
    assert values(edits.delete_word(TRAIN, 4), "Entity")[:3] == ["(e1-object-1", "(e2-place-2", "e2)e1)"]
    assert values(edits.delete_word(TRAIN, 2), "Bridge")[1] == "e0<e2"


def test_a_mention_that_goes_is_named():
    joined = edits.join_words(TRAIN, 2, 3)
    assert losses(joined, edits.delete_word(joined, 2)) == (
        "Not kept: the mention of e2 on “Cape Town”; <hi> on “Cape Town”; Bridge=e0<e2 on “Cape Town”."
    )


def test_a_split_sentence_leaves_each_mention_with_its_head():
    first, second = edits.split_sentence(TRAIN, 3)
    assert values(first, "Entity") == [None, None]
    assert values(second, "Entity") == ["(e1-object-2(e2-place-1)", "e1)", None, None]
    assert (values(first, "XML")[1], values(second, "XML")[0]) == ("<hi></hi>", "<hi></hi>")
    assert values(second, "Bridge")[0] == "e0<e2"
    assert values(second, "Discourse") == [None] * 4


def test_a_subtree_has_only_its_own_mentions():
    assert values(edits.subtree(TRAIN, 3), "Entity") == ["(e2-place-2", "e2)"]


def test_a_bracket_that_closes_in_another_sentence_stays():
    quoted = made(("“", 2, "XML=<q>"), ("Stop", 0, "_"), ("now", 2, "XML=</sic>"))
    assert values(edits.delete_word(quoted, 1), "XML") == ["<q>", "</sic>"]
    assert values(edits.delete_word(quoted, 3), "XML") == ["<q>", "</sic>"]


def test_a_discontinuous_mention_counts_across_its_parts():
    broken = made(
        ("a", 2, "Entity=(e1[1/2]-person-3"),
        ("tall", 4, "Entity=e1[1/2])"),
        ("um", 4, "_"),
        ("man", 0, "Entity=(e1[2/2]-person-3)"),
    )
    assert values(edits.join_words(broken, 1, 2), "Entity") == [
        "(e1[1/2]-person-2)",
        None,
        "(e1[2/2]-person-2)",
    ]
    assert values(edits.delete_word(broken, 3), "Entity") == ["(e1-person-3", None, "e1)"]


def test_the_minimal_span_of_a_longer_scheme_follows():
    named = made(
        ("the", 3, "Entity=(7-place-new-cf1-2,3-coref-1984"), ("Red", 3, "_"), ("Sea", 0, "Entity=7)")
    )
    assert values(edits.join_words(named, 2, 3), "Entity") == ["(7-place-new-cf1-2-coref-1984", "7)"]


@pytest.mark.parametrize(
    ("form", "offset", "whole", "left", "right"),
    [
        ("西安", 1, "Translit=xī'ān", "Translit=xī", "Translit=ān"),
        ("方言学", 2, "LTranslit=fāngyánxué", "LTranslit=fāngyán", "LTranslit=xué"),
        ("3月", 1, "Translit=3yuè", "Translit=3", "Translit=yuè"),
        ("evler", 2, "MSeg=ev-ler", "MSeg=ev", "MSeg=ler"),
        ("cannot", 3, "TokenRange=4:10", "TokenRange=4:7", "TokenRange=7:10"),
    ],
)
def test_what_is_divided_joins_up_again(form, offset, whole, left, right):
    word = made((form, 0, whole))
    split = edits.split_word(word, 1, offset)
    assert [set(misc.split("|")) - {"SpaceAfter=No"} for misc in column(split, "misc").split()] == [
        {left},
        {right},
    ]
    assert losses(word, split) == ""
    assert edits.join_words(split, 1, 2).words[0].misc == whole


def test_glosses_join_and_one_that_cannot_be_divided_is_named():
    parts = made(("ev", 0, "Gloss=house|SpaceAfter=No"), ("ler", 1, "Gloss=PL"))
    joined = edits.join_words(parts, 1, 2)
    assert joined.words[0].misc == "Gloss=house-PL"
    message = losses(joined, edits.split_word(joined, 1, 2))
    assert message == "Not divided between the parts: Gloss=house-PL of “evler”."


def test_an_unknown_attribute_is_carried_or_named():
    parts = made(("bon", 2, "Lang=fr|Speaker=A|Checked"), ("ton", 0, "Speaker=B"))
    joined = edits.join_words(parts, 1, 2)
    assert joined.words[0].misc == "Lang=fr|Speaker=B|Checked"
    assert losses(parts, joined) == "Not kept: Speaker=A of “bon”."


def test_a_multiword_token_takes_the_spelling_and_gives_it_back():
    word = made(("בבית", 0, "AlignEnd=5|Entity=(e1-place-1)|Translit=babayit"))
    expanded = edits.expand_word(word, 1, ["ב", "בית"])
    assert expanded.multiwords[0].misc == "Translit=babayit"
    assert column(expanded, "misc").split() == ["Entity=(e1-place-1", "AlignEnd=5|Entity=e1)"]
    assert losses(word, expanded) == ""
    assert edits.join_words(expanded, 1, 2).words[0].misc == word.words[0].misc
    assert losses(expanded, edits.remove_multiword(expanded, 1)) == "Not kept: Translit=babayit of “בבית”."


def enhanced(*rows):
    return Sentence(
        Word(NodeId(number), form, head=head, deprel=deprel, deps=f"{head}:{deprel}{suffix}")
        for number, (form, head, deprel, suffix) in enumerate(rows, 1)
    )


@pytest.mark.parametrize(
    ("outer", "suffix", "marker", "inner"),
    [("nmod", ":near", "case", "nmod:desc"), ("conj", ":or", "cc", "conj")],
)
def test_a_suffix_stays_with_its_place_in_the_tree(outer, suffix, marker, inner):
    before = enhanced(
        ("Huts", 0, "root", ""), ("x", 4, marker, ""), ("Mt", 4, inner, ""), ("Cook", 1, outer, suffix)
    )
    after = edits.attach(before, 4, 3)
    assert column(after, "deps").split()[2:] == [f"1:{outer}{suffix}", f"3:{inner}"]
    basic_only = after.replace(
        words=[
            Word(new.id, new.form, head=new.head, deprel=new.deprel, deps=old.deps)
            for old, new in zip(before.words, after.words, strict=True)
        ]
    )
    assert follow_basic_tree(before, basic_only) == after


def test_a_former_root_takes_the_suffix_of_the_new_one():
    before = enhanced(("tea", 0, "root", ""), ("and", 3, "cc", ""), ("cake", 1, "conj", ":and"))
    assert column(edits.attach(before, 3, 0), "deps") == "3:conj:and 3:cc 0:root"


def test_a_possessive_takes_no_suffix():
    before = enhanced(("door", 0, "root", ""), ("house", 1, "nmod", ":of"))
    assert edits.attach(before, 2, 1, "nmod:poss").words[1].deps == "1:nmod:poss"


def test_a_new_first_word_starts_the_discourse_unit():
    assert values(edits.insert_word(TRAIN, 0, "Then"), "Discourse")[:2] == ["ROOT:1", None]


def test_mentions_that_a_join_makes_coincide_are_named():
    assert (
        losses(TRAIN, edits.join_words(TRAIN, 1, 4)) == "Mentions that now cover the same words: e1 and e2."
    )


def test_a_loss_is_named_when_a_join_moves_an_empty_node():
    before = edits.insert_empty_node(
        made(("Tea", 2, "Discourse=joint:1"), ("pots", 0, "Discourse=joint:2")), NodeId(1), copy_of=2
    )
    assert losses(before, edits.join_words(before, 1, 2)) == "Not kept: Discourse=joint:2 of “pots”."


def take_only(form, mine, theirs):
    choice = Choice([mine], [theirs])
    words = choice.alignment.mine
    choice.take(next(m for m in choice.differences if m and words[m.mine.start].form == form), Side.THEIRS)
    return choice.result[0]


def test_spans_follow_the_words_taken_in_a_comparison():
    theirs = edits.set_column(edits.join_words(TRAIN, 2, 3), NodeId(5), "lemma", "dot")
    assert take_only("Cape", TRAIN, theirs) == edits.join_words(TRAIN, 2, 3)


def test_a_deleted_root_taken_in_a_comparison_shrinks_its_span():
    taken = take_only("stopped", TRAIN, edits.delete_word(TRAIN, 5))
    assert values(taken, "XML") == [None, "<hi>", "</hi>", "<ref></ref>", None]


def test_a_bracket_taken_in_a_comparison_brings_its_partner():
    mine = made(("Cape", 2, "_"), ("Town", 0, "_"), ("too", 2, "Note=mine"))
    theirs = made(("Cape", 2, "Entity=(e2-place-2"), ("Town", 0, "Entity=e2)"), ("too", 2, "_"))
    assert column(take_only("Cape", mine, theirs), "misc") == "Entity=(e2-place-2 Entity=e2) Note=mine"
