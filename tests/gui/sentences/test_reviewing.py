import pytest
from PySide6.QtCore import Qt

from workbench.document.document import Document
from workbench.gui.cards import place_of
from workbench.gui.sentences.navigation import find_place
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import Review, as_draft, note_of, review_of
from workbench.treebank.sentence import NodeId, Sentence

DRAFT, DONE, FLAGGED = Review.DRAFT, Review.DONE, Review.FLAGGED


@pytest.fixture
def drafts(window, treebank):
    """The window on sixty drafts."""
    sentences = [*Document.open(treebank)] * 20
    numbered = (sentence.with_comment("sent_id", f"d{number}") for number, sentence in enumerate(sentences))
    window.workspace.set_document(Document.untitled("drafts", map(as_draft, numbered)))
    return window


@pytest.fixture
def click(qtbot, drafts):
    def click(row, modifier=Qt.KeyboardModifier.NoModifier):
        view = drafts.sentence_panel.list
        place = view.visualRect(drafts.sentences.index(row)).center()
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, place)

    return click


def states(window, count):
    return [review_of(sentence) for sentence in window.workspace.document.sentences[:count]]


def show_only(window, name):
    choice = window.sentence_panel.filter
    choice.setCurrentIndex(choice.findData(name))
    choice.activated.emit(choice.currentIndex())


def test_an_arrow_after_a_click_in_the_list_selects_a_word(drafts, click, press):
    click(1)
    press("Right")
    press("Right")
    assert (drafts.workspace.index, drafts.workspace.selected.word) == (1, 2)
    assert drafts.editor.diagram.hasFocus()


def test_the_list_and_the_workspace_follow_each_other(drafts, click, press):
    view = drafts.sentence_panel.list
    click(2)
    assert (drafts.workspace.index, drafts.header.text.toPlainText()) == (2, "我喜欢猫。")
    press("Down")
    assert drafts.workspace.index == 3
    press("PgDown")
    assert (drafts.workspace.index, drafts.workspace.chosen) == (4, [4])
    drafts.workspace.go_to(59)
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()).center())
    assert drafts.tally.place.text() == "Sentence 60 of 60"


def test_approving_goes_on_and_undo_comes_back(qtbot, drafts, press):
    press("A")
    press("Ctrl+Return")
    qtbot.mouseClick(drafts.header.approve, Qt.MouseButton.LeftButton)
    assert (states(drafts, 4), drafts.workspace.index) == ([DONE, DONE, DONE, DRAFT], 3)
    assert drafts.tally.approved.text() == "3 approved"
    press("Ctrl+Z")
    assert (states(drafts, 3), drafts.workspace.index) == ([DONE, DONE, DRAFT], 2)
    press("Ctrl+Shift+Z")
    assert drafts.header.state.text() == "Approved"


def test_several_sentences_are_approved_as_one_step(drafts, click, press):
    click(0)
    click(1, Qt.KeyboardModifier.ShiftModifier)
    click(3, Qt.KeyboardModifier.ControlModifier)
    press("A")
    assert (states(drafts, 5), drafts.workspace.chosen) == ([DONE, DONE, DRAFT, DONE, DRAFT], [4])
    press("Ctrl+Z")
    assert states(drafts, 5) == [DRAFT] * 5


def test_a_filter_drops_what_is_approved_without_skipping_a_sentence(drafts, press):
    show_only(drafts, "To review")
    press("Ctrl+Return")
    press("Ctrl+Return")
    assert (drafts.workspace.index, drafts.sentences.rows[0], drafts.workspace.chosen) == (2, 2, [2])
    assert drafts.sentence_panel.filter.currentText() == "To review (58)"
    show_only(drafts, "Approved")
    press("PgDown")
    press("PgDown")
    assert (drafts.sentences.rows, drafts.workspace.index) == ([0, 1], 1)
    press("Ctrl+PgDown")
    assert drafts.workspace.index == 2


def test_a_flag_carries_its_note(qtbot, drafts, reply):
    reply("<i>nsubj</i> or obj?")
    qtbot.mouseClick(drafts.header.flag, Qt.MouseButton.LeftButton)
    assert (states(drafts, 1), note_of(drafts.workspace.sentence)) == ([FLAGGED], "<i>nsubj</i> or obj?")
    assert drafts.header.note.text() == "<i>nsubj</i> or obj?"
    assert "&lt;i&gt;" in drafts.sentences.index(0).data(Qt.ItemDataRole.ToolTipRole)
    drafts.commands.trigger("review.unflag")
    assert (states(drafts, 1), drafts.header.note.isVisible()) == ([Review.EDITED], False)


def test_an_unreadable_sentence_is_shown_as_such_and_cannot_be_approved(drafts, press):
    drafts.workspace.document.insert("Insert", 0, [Sentence.from_source("# review = draft\n1\tbroken")])
    drafts.workspace.go_to(0)
    press("Ctrl+Return")
    assert (drafts.header.state.text(), drafts.workspace.index) == ("Unreadable", 0)
    assert "cannot be approved" in drafts.notices[-1]


def test_arriving_trees_disturb_neither_selection_nor_scrolling(drafts, click):
    document, view = drafts.workspace.document, drafts.sentence_panel.list
    [raw] = raw_sentences("One. Two. Three.", prefix="raw")
    document.insert("Insert", 0, [raw])
    click(2)
    click(3, Qt.KeyboardModifier.ShiftModifier)
    click(6, Qt.KeyboardModifier.ControlModifier)
    view.verticalScrollBar().setValue(30)
    document.accept_drafts([(raw, [as_draft(sentence) for sentence in document.sentences[1:4]])])
    assert (drafts.workspace.chosen, drafts.workspace.index, view.rowAt(0)) == ([4, 5, 8], 8, 32)
    assert drafts.sentences.tally == {DRAFT: 63, Review.RAW: 0}


def test_go_to_a_line(opened, press, reply):
    reply("14")
    press("Ctrl+G")
    assert (opened.workspace.index, opened.workspace.selected) == (1, NodeId(2))
    reply("nowhere")
    opened.commands.trigger("go.place")
    assert opened.notices == ["There is no “nowhere” in this document."]


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("pets-2", (1, None)),
        ("s-3", (2, None)),
        ("#4", (3, None)),
        (":4", (0, NodeId(2))),
        ("zoo.conllu:4", (3, NodeId(2))),
        ("pets-1", (3, None)),
        ("9999", None),
        ("0", None),
        ("#7", None),
        ("other.conllu:4", None),
    ],
)
def test_places_in_a_folder(treebank, query, place):
    treebank.with_name("zoo.conllu").write_text(treebank.read_text("utf-8").replace("pets-2", "zoo"), "utf-8")
    assert find_place(Document.open(treebank.parent), query, 0) == place


def test_the_list_of_a_folder_names_each_sentences_file(window, treebank):
    treebank.with_name("z.conllu").write_bytes(treebank.read_bytes())
    document = Document.open(treebank.parent)
    window.workspace.set_document(document)
    window.sentence_panel.list.grab()
    assert place_of(document, 3) == f"4  ·  z.conllu  ·  {document[3].sent_id}"
