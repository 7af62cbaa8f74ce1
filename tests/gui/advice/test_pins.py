"""What a person sets is pinned, and the parser works around it at once."""

import pytest
from PySide6.QtWidgets import QApplication

from workbench.scheduler.eligibility import lacks_tree
from workbench.treebank import edits
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import approve, pins_of
from workbench.treebank.sentence import NodeId

PICTURE = "She painted a picture of the harbour ."


def attach_harbour_to_the_verb(linguist):
    assert linguist.arc(7) == (4, "nmod")
    linguist.drag(linguist.word(2), linguist.word(7))
    if linguist.field:
        linguist.press("Escape")


def test_a_dragged_arc_is_pinned_and_its_knock_on_change_is_shown_and_undone_with_it(linguist):
    linguist.open_drafts(PICTURE)
    draft = linguist.workspace.sentence
    attach_harbour_to_the_verb(linguist)
    linguist.wait()
    assert (linguist.arc(7), linguist.pins()) == ((2, "obl"), ["7:head"])
    assert 7 in linguist.marked("changed")
    assert "was nmod" in linguist.pane.drawer.caption.text
    assert linguist.diagram.styles.arcs[linguist.diagram.shapes.basic_arc_to(NodeId(7)).arc].pin
    linguist.press("Ctrl+3", "Ctrl+2")
    assert not linguist.pane.table.item(6, 6).icon().isNull()

    corrected = linguist.workspace.sentence
    linguist.press("Ctrl+Z")
    assert linguist.workspace.sentence == draft
    assert not linguist.workspace.document.can_undo
    linguist.press("Ctrl+Shift+Z")
    assert linguist.workspace.sentence == corrected


def test_an_edit_undone_before_the_answer_is_answered_when_redone(linguist):
    linguist.open_drafts(PICTURE)
    document = linguist.workspace.document
    document.edit("Attach", {0: [edits.attach(document[0], 7, 2)]})
    document.undo()
    linguist.wait()
    assert linguist.arc(7) == (4, "nmod")
    document.redo()
    linguist.wait()
    assert linguist.arc(7) == (2, "obl")


@pytest.mark.parametrize("route", ["key", "button"])
def test_lifting_a_pin_gives_the_word_back_to_the_parser(linguist, route):
    linguist.open_drafts(PICTURE)
    attach_harbour_to_the_verb(linguist)
    linguist.wait()
    if route == "key":
        linguist.press("Shift+P")
    else:
        linguist.push(linguist.window.advice.pins["head"])
    linguist.wait()
    assert (linguist.arc(7), linguist.pins()) == ((4, "nmod"), [])


def test_confirming_pins_the_arc_and_the_tag(linguist):
    linguist.open_drafts(PICTURE)
    linguist.select(4)
    linguist.press("P")
    assert linguist.pins() == ["4:deprel", "4:head", "4:upos"]
    linguist.window.commands.trigger("pins.lift_all")
    assert linguist.pins() == []


def test_with_the_switch_off_an_edit_is_pinned_and_nothing_else_moves(linguist):
    linguist.open_drafts(PICTURE)
    linguist.window.commands.trigger("pins.reparse")
    attach_harbour_to_the_verb(linguist)
    linguist.wait()
    assert (linguist.arc(7), linguist.pins()) == ((2, "nmod"), ["7:head"])


def test_a_change_to_many_sentences_reparses_the_drafts_and_not_the_approved(linguist):
    first, second, third = linguist.drafts(PICTURE, PICTURE, PICTURE)
    linguist.open(first, approve(second), third)
    document = linguist.workspace.document
    before = document.sentences
    document.edit("Attach all", {index: [edits.attach(s, 7, 2)] for index, s in enumerate(document)})
    linguist.wait()
    assert [sentence.words[6].deprel for sentence in document] == ["obl", "nmod", "obl"]
    document.undo()
    assert document.sentences == before


def test_an_edit_in_the_raw_pane_is_pinned_and_answered(linguist):
    linguist.open_drafts(PICTURE)
    linguist.press("Ctrl+4")
    text = QApplication.focusWidget()
    text.selectAll()
    text.insertPlainText(text.toPlainText().replace("\t4\tnmod\t", "\t2\tnmod\t"))
    linguist.press("Ctrl+2")
    linguist.wait()
    assert (linguist.arc(7), linguist.pins()) == ((2, "obl"), ["7:head"])


def test_a_split_word_stays_split_and_its_parts_are_parsed(linguist):
    linguist.open_drafts("She paintedthe harbour .")
    linguist.workspace.edit("Split", lambda sentence: edits.split_word(sentence, 2, 7))
    linguist.wait()
    assert linguist.column("form") == ["She", "painted", "the", "harbour", "."]
    assert (linguist.arc(3), linguist.column("upos")[2]) == ((4, "det"), "DET")


def test_the_answer_does_not_close_a_field_that_was_opened_meanwhile(linguist):
    linguist.open_drafts(PICTURE)
    attach_harbour_to_the_verb(linguist)
    linguist.press("B")
    linguist.type("por")
    linguist.wait()
    linguist.type("t")
    linguist.press("Return")
    linguist.wait()
    assert (linguist.column("lemma")[6], linguist.arc(7)) == ("port", (2, "obl"))


def test_the_enhanced_graph_follows_the_parser(linguist):
    [draft] = linguist.drafts(PICTURE)
    linguist.open(edits.lift_pins(copied := edits.copy_basic_to_enhanced(draft), pins_of(copied)))
    attach_harbour_to_the_verb(linguist)
    linguist.wait()
    assert linguist.column("deps")[6].startswith("2:obl")


def test_a_detached_word_waits_for_the_person(linguist):
    linguist.open_drafts(PICTURE)
    linguist.select(7)
    linguist.press("Backspace")
    linguist.wait()
    assert linguist.arc(7) == (None, "_")


def test_the_parser_keeps_out_of_a_sentence_annotated_without_it(linguist):
    linguist.open(*raw_sentences("Cats purr", prefix="r"))
    linguist.push(linguist.pane.placeholder.button)
    linguist.select(2)
    linguist.press("R")
    linguist.wait()
    assert linguist.column("head") == ["_", "0"]
    assert linguist.window.advice.isHidden()

    assert lacks_tree(linguist.workspace.sentence)
    linguist.press("F5")
    QApplication.activeModalWidget().accept()
    linguist.wait()
    assert linguist.column("head") == ["2", "0"]


def test_a_missing_model_keeps_the_edit_and_says_why(linguist):
    [draft] = linguist.drafts(PICTURE)
    linguist.open(draft.with_comment("parser", "a-colleagues-model"))
    attach_harbour_to_the_verb(linguist)
    linguist.wait()
    assert linguist.arc(7) == (2, "nmod")
    assert "no model called a-colleagues-model" in linguist.window.notices[-1]
