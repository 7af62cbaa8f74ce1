import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from workbench.document.document import Document
from workbench.gui import slices
from workbench.gui.results import Card, lay_out
from workbench.gui.search.change_dialog import ChangeDialog
from workbench.gui.search.panel import SearchPanel
from workbench.gui.search.preview import AFTER, BEFORE
from workbench.treebank import edits
from workbench.treebank.sentence import NodeId


@pytest.fixture
def panel(frame):
    panel = SearchPanel(frame.workspace, frame.commands, frame)
    frame.setCentralWidget(panel)
    panel.show()
    panel.setFocus()
    return panel


@pytest.fixture
def search(panel, qtbot, press):
    def search(text):
        press("Ctrl+F")
        qtbot.keyClicks(QApplication.focusWidget(), text)
        press("Return")
        qtbot.waitUntil(lambda: not panel.scan.busy)

    return search


@pytest.fixture
def change(panel, qtbot, press):
    """Opens the dialog, types a value, and waits for the preview."""

    def change(value, field=None):
        press("Ctrl+R")
        dialog = panel.findChild(ChangeDialog)
        if field:
            qtbot.keyClicks(dialog.field, field)
        qtbot.keyClicks(dialog.value, value)
        dialog.value.completer().popup().hide()
        qtbot.waitUntil(dialog.apply.isEnabled)
        return dialog

    return change


def click_row(qtbot, view, row):
    box = view.visualRect(view.model().index(row, 0))
    qtbot.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(box.left() + 10, box.center().y())
    )


def place(frame):
    return frame.workspace.index, frame.workspace.selected.word


def relations(frame):
    return [
        word.deprel
        for sentence in frame.workspace.document
        for word in sentence.words
        if "subj" in word.deprel
    ]


def test_a_match_is_highlighted_with_its_names_and_arcs(frame, panel, search):
    search("pattern { V -[obj]-> N }")
    assert panel.summary.text() == "2 matches in 2 sentences"
    marks = [(mark.node.word, mark.message, mark.arc) for mark in frame.workspace.marks["search"]]
    assert marks == [(3, "V", False), (5, "N", True)]
    assert panel.matching_indexes() == [0, 2]
    frame.workspace.go_to(1)
    assert not frame.workspace.marks.get("search")


def test_keys_and_clicks_walk_the_matches(frame, panel, search, press, qtbot):
    search("X [upos=NOUN]")
    visited = [place(frame)]
    for key in ("Return", "F3", "F3", "F3", "Shift+F3"):
        press(key)
        visited.append(place(frame))
    assert visited == [(0, 2), (0, 5), (1, 1), (2, 3), (0, 2), (2, 3)]
    click_row(qtbot, panel.list, 1)
    assert place(frame) == (0, 5)
    press("Down")
    assert place(frame) == (1, 1)


def test_typing_searches_without_moving(frame, panel, qtbot):
    qtbot.keyClicks(panel.field, "don't")
    qtbot.waitUntil(lambda: panel.scan.total == 1)
    assert frame.workspace.index == 0


def test_a_mistake_is_named_and_underlined(frame, panel, search):
    search("cat")
    search("pattern { X []; X << <b>Y }")
    assert "column 22" in panel.mistake.text()
    assert panel.mistake.textFormat() == Qt.TextFormat.PlainText
    assert [mistake.cursor.selectedText() for mistake in panel.field.extraSelections()] == ["<"]
    assert not frame.workspace.marks["search"]
    assert not frame.commands["search.change"].isEnabled()


def test_results_follow_edits_and_undo(frame, panel, search, qtbot):
    search("X [upos=VERB]")
    document = frame.workspace.document
    frame.workspace.edit("Tag", lambda sentence: edits.set_column(sentence, NodeId(3), "upos", "AUX"))
    assert panel.matching_indexes() == [1, 2]
    document.edit("Delete", {0: []})
    assert panel.matching_indexes() == [0, 1]
    document.undo()
    document.undo()
    assert panel.matching_indexes() == [0, 1, 2]
    assert panel.list.model().rowCount() == 3


def test_hits_stream_in_and_survive_an_edit_meanwhile(frame, panel, qtbot, press, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    document = Document.untitled("many", [s.with_comment("n", "1") for s in [*frame.workspace.document] * 50])
    frame.workspace.set_document(document)
    qtbot.keyClicks(panel.field, "cat")
    press("Return")
    assert panel.scan.busy
    assert 0 < panel.scan.total < 50
    document.edit("Delete", {0: [], 147: []})
    qtbot.waitUntil(lambda: not panel.scan.busy)
    assert panel.summary.text() == "48 matches in 48 sentences"


def test_a_folder_is_searched_and_each_match_names_its_file(frame, panel, search, treebank):
    treebank.with_name("more.conllu").write_bytes(treebank.read_bytes())
    frame.workspace.set_document(Document.open(treebank.parent))
    search("mouse")
    cards = [panel.list.model().card(row) for row in range(2)]
    assert ["more.conllu" in card.detail for card in cards] == [True, False]
    assert [cards[1].text[start:end] for start, end in cards[1].spans] == ["mouse"]


def test_every_example_runs_and_a_search_is_remembered(panel, search, qtbot):
    for row in range(panel.examples.model().rowCount()):
        click_row(qtbot, panel.examples, row)
        assert panel.scan.query
        search(" ")
    search("purr")
    search(" ")
    assert panel.examples.model().card(0) == Card("purr", "Recent")


def test_highlights_stay_in_place_after_an_emoji():
    [marked] = lay_out(Card("😀 <b> cat", spans=((6, 9),)), 300, 1).formats()
    assert (marked.start, marked.length) == (7, 3)


def test_a_bulk_change_is_previewed_and_is_one_undo_step(frame, search, change, qtbot, treebank):
    search("V -[nsubj]-> S")
    dialog = change("csubj")
    assert [dialog.preview.index(0, column).data() for column in (BEFORE, AFTER)] == ["nsubj", "csubj"]
    assert not frame.workspace.document.is_modified
    click_row(qtbot, dialog.table, 1)
    assert dialog.apply.text() == "Change 2 words"
    qtbot.mouseClick(dialog.apply, Qt.MouseButton.LeftButton)
    assert relations(frame) == ["csubj", "nsubj", "csubj"]
    assert frame.notices == ["Changed 2 words in 2 sentences."]
    frame.workspace.document.undo()
    assert not frame.workspace.document.can_undo
    assert frame.workspace.document.files[0].to_bytes() == treebank.read_bytes()


def test_a_preview_that_is_out_of_date_cannot_be_applied(frame, search, change, qtbot):
    search("cat")
    dialog = change("feline", "lemma")
    qtbot.keyClicks(dialog.value, "s")
    qtbot.keyClick(dialog.value, Qt.Key.Key_Return)
    assert not frame.workspace.document.is_modified
    qtbot.waitUntil(dialog.apply.isEnabled)
    qtbot.keyClick(dialog.value, Qt.Key.Key_Return)
    assert frame.workspace.sentence.words[1].lemma == "felines"


def test_a_sentence_replaced_behind_the_preview_is_left_alone(frame, search, change, qtbot):
    search("V -[nsubj]-> S")
    dialog, document = change("csubj"), frame.workspace.document
    document.accept_drafts([(document[0], [document[0].with_comment("n", "1")] * 2)])
    qtbot.mouseClick(dialog.apply, Qt.MouseButton.LeftButton)
    assert relations(frame) == ["nsubj", "nsubj", "csubj", "csubj"]
    assert "Left out 1 sentence" in frame.notices[0]
