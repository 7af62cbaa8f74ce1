import pytest

from workbench.treebank.errors import EditError
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Pin, as_draft, pins_of
from workbench.treebank.search import compile_query
from workbench.treebank.search.bulk import BulkChange, Field
from workbench.treebank.sentence import NodeId


def change(query, target, field, value):
    return BulkChange(compile_query(query), target, field, value)


def changed_lines(outcome):
    pairs = zip(outcome.original.body.split("\n"), outcome.changed.body.split("\n"), strict=True)
    return [new.replace("\t", " ") for old, new in pairs if old != new]


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (("V -[obl]-> N", "V → N", Field.RELATION, "nmod"), "3 nmod 3:nmod:with SpaceAfter=No"),
        (("e: V -[E:obl:with]-> N", "e", Field.RELATION, "obl:by"), "3 obl 3:obl:by SpaceAfter=No"),
        (("V -[obl]-> N; V -[obj]-> O", "N", Field.HEAD, "O"), "5 obl 5:obl:with SpaceAfter=No"),
        (("V -> N; V [Tense]", "V", Field.UPOS, "AUX"), "3 saw see AUX"),
        (("girl", None, Field.LEMMA, "lass"), "5 girl lass NOUN"),
        (("saw", None, Field.FEATURE, "Person=3"), "Number=Sing|Person=3|Tense=Past"),
        (("saw", None, Field.FEATURE, "Number="), "VBD Tense=Past 0"),
        (("telescopes", None, Field.MISC_ITEM, "Gloss=x"), "Gloss=x|SpaceAfter=No"),
    ],
)
def test_one_word_changes(sample, arguments, line):
    outcome = change(*arguments).apply(sample[0])
    [changed] = changed_lines(outcome)
    assert line in changed
    assert len(outcome.changes) == 1


def test_a_new_form_reaches_the_text(sample):
    assert (
        change("girl", None, Field.FORM, "lass")
        .apply(sample[0])
        .changed.text.startswith("The boy saw a lass")
    )


def test_skipped_and_unchanged_words_are_left_out(sample):
    outcome = change("X [upos=NOUN]", "X", Field.XPOS, "NNS").apply(sample[0], skipped={NodeId(2)})
    assert [change[:3] for change in outcome.changes] == [(NodeId(2), "NN", "NNS"), (NodeId(5), "NN", "NNS")]
    assert [line.split()[0] for line in changed_lines(outcome)] == ["5"]


def test_in_a_draft_what_is_set_or_confirmed_is_pinned(sample):
    outcome = change("X [upos=NOUN]", "X", Field.XPOS, "NNS").apply(as_draft(sample[0]))
    assert pins_of(outcome.changed) == {Pin(2, "xpos"), Pin(5, "xpos"), Pin(7, "xpos")}


def test_a_word_that_cannot_change_says_why(sample):
    [raw] = raw_sentences("A dog.", layout="text", prefix="r")
    for sentence, bulk, cause in [
        (raw, change("a", None, Field.UPOS, "DET"), "not parsed"),
        (sample[0], change("P [upos=ADP]; N [upos=NOUN]", "P", Field.HEAD, "N"), "different heads"),
    ]:
        outcome = bulk.apply(sentence)
        assert outcome.changed == sentence
        assert cause in outcome.changes[0].refusal


@pytest.mark.parametrize(
    "arguments",
    [
        ("Z", Field.UPOS, "X"),
        ("e", Field.UPOS, "X"),
        ("A", Field.UPOS, " "),
        ("A", Field.HEAD, "A"),
        ("A", Field.FEATURE, "Plur"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(arguments):
    with pytest.raises(EditError):
        change("e: A -> B", *arguments)


def test_every_line_that_changes_is_listed(sample):
    outcome = change("V -[obj]-> O", "V", Field.HEAD, "O").apply(sample[0])
    assert [(change.node.word, change.is_knock_on) for change in outcome.changes] == [(3, False), (5, True)]
    assert outcome.changes[1].after == "HEAD 0, DEPREL root, DEPS 0:root"
    assert len(changed_lines(outcome)) == 2
    *_, text = change("girl", None, Field.FORM, "lass").apply(sample[0]).changes
    assert text.is_knock_on
    assert text.after == f"# text = {sample[0].text.replace('girl', 'lass')}"
