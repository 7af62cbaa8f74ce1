import pytest

from tests.treebank.samples import CAT, GAPPED, LETTER, MARKET, column, sentence
from workbench.treebank import edits
from workbench.treebank.changes import changed_columns
from workbench.treebank.edits import EditError
from workbench.treebank.sentence import NodeId


def spans(parsed):
    return [(token.first, token.last, token.form) for token in parsed.multiwords]


def test_a_split_keeps_the_annotation_on_one_part():
    split = edits.split_word(CAT, 2, 1)
    assert column(split, "form") == column(split, "lemma") == "小猫 睡 着 了 。"
    assert (column(split, "upos"), column(split, "head")) == ("NOUN VERB _ AUX PUNCT", "2 0 2 2 2")
    assert split.text == split.surface_text() == CAT.text
    assert edits.join_words(split, 2, 3) == CAT


def test_every_reference_follows_a_split():
    split = edits.split_word(GAPPED, 1, 1)
    assert spans(split) == [(3, 4, "didn't")]
    assert split.words[0].misc == "CxnElt=5:Clause.Subject|SpaceAfter=No"
    assert split.empty_nodes[0].line == "8.1\teat\teat\tVERB\tVB\t_\t_\t_\t5:conj\tCopyOf=5"
    assert split.words[8].deps == "8.1:obj"
    assert changed_columns(GAPPED, split).keys() == {NodeId(1), NodeId(2)}


def test_punctuation_split_off_the_front_takes_no_annotation():
    split = edits.split_word(sentence("# text = (so\n1 (so so ADV _ _ 0 root"), 1, 1)
    assert (column(split, "upos"), column(split, "head"), split.surface_text()) == ("_ ADV", "2 0", "(so")


def test_a_split_inside_a_multiword_token_widens_it():
    split = edits.split_word(GAPPED, 3, 1)
    assert (spans(split), split.words[2].misc, split.text) == ([(2, 4, "didn't")], "_", GAPPED.text)


def test_a_join_keeps_the_highest_word_and_the_text():
    joined = edits.join_words(LETTER, 5, 6)
    assert joined.words[4].line.split("\t")[1:4] == ["from Rome", "from Rome", "PROPN"]
    assert joined.text == joined.surface_text() == LETTER.text
    assert edits.split_word(joined, 5, 4).surface_text() == LETTER.text


def test_joining_a_whole_multiword_token_gives_its_form():
    joined = edits.join_words(MARKET, 3, 4)
    assert (column(joined, "form"), spans(joined)) == ("Léa vient du marché", [])


@pytest.mark.parametrize(
    ("sample", "after", "form", "text"),
    [
        (LETTER, 6, "today", "Ann read a letter from Rome today."),
        (LETTER, 4, ",", "Ann read a letter, from Rome."),
        (LETTER, 4, "(", "Ann read a letter (from Rome."),
        (LETTER, 0, "Then", "Then Ann read a letter from Rome."),
        (GAPPED, 3, "ever", "Bo didn't ever eat figs, Cy dates."),
        (GAPPED, 2, "x", GAPPED.text),
        (CAT, 1, "也", "小猫也睡着了。"),
    ],
)
def test_an_inserted_word_is_spaced_as_a_writer_would(sample, after, form, text):
    inserted = edits.insert_word(sample, after, form)
    assert inserted.text == inserted.surface_text() == text
    assert edits.delete_word(inserted, after + 1) == sample


def test_deleting_the_root_promotes_a_dependent():
    deleted = edits.delete_word(LETTER, 2)
    assert column(deleted, "head") == "0 3 1 5 1 1"
    assert column(deleted, "deps") == "0:root 3:det 1:obj 5:case 1:obl:from 1:punct"


def test_references_to_a_deleted_word_go():
    deleted = edits.delete_word(GAPPED, 4)
    assert (deleted.words[0].misc, deleted.empty_nodes[0].misc) == ("_", "_")


def test_a_token_left_with_one_word_dissolves():
    deleted = edits.delete_word(GAPPED, 3)
    assert (spans(deleted), deleted.text) == ([], "Bo did eat figs, Cy dates.")


def test_the_text_follows_a_form_and_keeps_its_own_spacing():
    spaced = LETTER.with_comment("text", "Ann  read a letter from\xa0Rome.")
    assert edits.set_column(spaced, NodeId(4), "form", "note").text == "Ann  read a note from\xa0Rome."
    assert edits.set_column(LETTER, NodeId(6), "misc", "").text == "Ann read a letter from Rome ."


def test_a_word_inside_a_token_is_not_part_of_the_text():
    assert edits.set_column(GAPPED, NodeId(3), "form", "not").text == GAPPED.text
    assert edits.set_multiword(MARKET, 4, form="au").text == "Léa vient au marché"


def test_the_range_line_takes_over_the_spacing():
    grouped = edits.add_multiword(CAT, 1, 3)
    assert (spans(grouped), grouped.multiwords[0].misc) == ([(1, 3, "小猫睡着了")], "SpaceAfter=No")
    assert column(grouped, "misc") == "_ _ _ SpaceAfter=No"
    assert edits.remove_multiword(grouped, 2) == CAT


def test_words_that_do_not_spell_their_token_are_spaced_without_it():
    assert edits.remove_multiword(MARKET, 3).text == "Léa vient de le marché"


def test_a_word_expands_into_a_token():
    expanded = edits.expand_word(edits.join_words(MARKET, 3, 4), 3, ["de", "le"])
    assert (spans(expanded), column(expanded, "form")) == (spans(MARKET), column(MARKET, "form"))
    assert expanded.text == MARKET.text


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: edits.split_word(CAT, 3, 1), "between two"),
        (lambda: edits.join_words(GAPPED, 3, 4), "part of the multiword token"),
        (lambda: edits.add_multiword(GAPPED, 1, 2), "part of the multiword token"),
        (lambda: edits.join_words(CAT, 4, 5), "no word 5"),
        (lambda: edits.insert_word(CAT, 9, "x"), "no word 9"),
        (lambda: edits.delete_word(sentence("1 Hi"), 1), "only word"),
        (lambda: edits.remove_multiword(CAT, 1), "not part of"),
    ],
)
def test_refusals(edit, message):
    with pytest.raises(EditError, match=message):
        edit()
