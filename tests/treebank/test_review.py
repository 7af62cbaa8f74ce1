from dataclasses import replace

import pytest

from tests.treebank.samples import LETTER, level_2_errors
from workbench.treebank import edits, review
from workbench.treebank.errors import EditError
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Pin, Review, pin_differences, pins_of, review_of
from workbench.treebank.sentence import NodeId, Sentence

DRAFT = review.as_draft(LETTER).with_comment("doubt", "0.4").with_comment("parser", "en")
EDITED = edits.attach(DRAFT, 6, 4, "nmod")
[RAW] = raw_sentences("Birds sing", prefix="t")


def retyped(sentence, old, new):
    assert old in sentence.source
    return Sentence.from_source(sentence.source.replace(old, new))


def test_finished_work_is_approved_and_never_gains_a_comment():
    edited = pin_differences(LETTER, edits.set_column(LETTER, NodeId(1), "upos", "NOUN"))
    assert review.approve(edited).comments == LETTER.comments
    assert review.is_approved(edited)


def test_an_edit_pins_what_the_person_set():
    assert (review_of(DRAFT), review_of(EDITED)) == (Review.DRAFT, Review.EDITED)
    assert EDITED.comment("pinned") == "6:head 6:deprel"
    assert pin_differences(DRAFT, EDITED) == EDITED


def test_confirming_a_value_pins_it():
    assert pins_of(edits.set_column(DRAFT, NodeId(2), "upos", "VERB")) == {Pin(2, "upos")}


def test_an_edit_by_another_route_is_pinned_by_comparison():
    assert pins_of(pin_differences(EDITED, retyped(EDITED, "DET", "X"))) == {*pins_of(EDITED), Pin(3, "upos")}


def test_pins_follow_words_that_were_renumbered_by_hand():
    typed = edits.insert_word(LETTER, 0, "Then").replace(comments=DRAFT.comments)
    pinned = review.with_pins(DRAFT, [Pin(6, "head")])
    recorded = pin_differences(pinned, typed.replace(comments=pinned.comments))
    assert {pin for pin in pins_of(recorded) if pin.word != 1} == {Pin(7, "head")}
    assert Pin(1, "form") in pins_of(recorded)


def test_a_split_pins_boundaries_but_not_the_provisional_arc():
    assert edits.split_word(EDITED, 4, 3).comment("pinned") == "4:form 5:form 7:head 7:deprel"


@pytest.mark.parametrize("draft", [DRAFT, EDITED])
def test_an_edit_in_another_tool_pins_everything(draft):
    changed = retyped(draft, "DET", "X")
    assert review_of(changed) is Review.EDITED
    assert pins_of(changed) == review.all_pins(changed)


def test_the_checksum_ignores_comments_and_blank_extra_columns():
    widened = DRAFT.replace(words=[replace(word, extra=("_",)) for word in DRAFT.words])
    assert review_of(widened.with_comment("note", "seen")) is Review.DRAFT


def test_approval_drops_what_only_a_draft_needs():
    approved = review.approve(review.flag(EDITED, "PP?"))
    assert approved.comments == (*LETTER.comments, "# review = done", "# parser = en")
    assert review_of(edits.attach(approved, 4, 0)) is Review.DONE


def test_raw_text_cannot_be_approved():
    with pytest.raises(EditError, match="Parse it first"):
        review.approve(RAW)


@pytest.mark.parametrize("sentence", [LETTER.with_comment("note", "the author's own"), EDITED, RAW])
def test_a_flag_comes_off_without_a_trace(sentence):
    flagged = review.flag(review.flag(sentence, "first"), "second")
    assert (review.note_of(flagged), review.is_approved(flagged)) == ("second", False)
    assert review.unflag(flagged) == sentence


def test_a_flagged_draft_keeps_its_flag_and_gains_pins():
    edited = edits.set_column(review.flag(DRAFT), NodeId(1), "lemma", "Anne")
    assert (review_of(edited), pins_of(edited)) == (Review.FLAGGED, {Pin(1, "lemma")})


def test_raw_text_stays_raw_until_it_is_annotated():
    assert review_of(edits.set_column(RAW, NodeId(1), "form", "Bards")) is Review.RAW
    assert review_of(edits.attach(RAW, 2, 0)) is Review.EDITED


def test_a_treebanks_own_comments_are_not_review_comments():
    own = LETTER.with_comment("review", "five stars").with_comment("parser", "by hand")
    assert review.without_review(own) == own
    assert review.without_review(review.flag(DRAFT, "why?")) == LETTER


def test_the_validator_accepts_review_comments():
    assert level_2_errors(review.flag(EDITED, "why?").source) == []
