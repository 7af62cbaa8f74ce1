"""From raw text to a corrected treebank, with the bundled models and real mouse and key events."""

import errno
import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from workbench.gui.export.dialog import ExportDialog
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import NodeId

LEFT = Qt.MouseButton.LeftButton
PATIENCE = 300_000


@pytest.fixture
def parse(qtbot, window, press):
    def paste_and_parse(text):
        QApplication.clipboard().setText(text)
        press("Ctrl+V")
        with qtbot.waitSignal(window.importer.imported):
            qtbot.mouseClick(window.start_page.parse, LEFT)
        qtbot.waitUntil(lambda: not window.drafting.busy, timeout=PATIENCE)
        return window.workspace.document

    return paste_and_parse


@pytest.fixture
def choose_file(monkeypatch):
    """Answers the system's file dialogs, which no test can click."""

    def choose(path):
        for name in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return choose


def test_paste_parse_drag_relabel_undo_approve_export_reopen(
    qtbot, window, parse, press, choose_file, boxes, tmp_path
):
    workspace, diagram = window.workspace, window.editor.diagram
    canvas = diagram.viewport()

    def middle(box):
        return diagram.to_screen(box).center().toPoint()

    def relabel(word, label):
        qtbot.mouseClick(canvas, LEFT, pos=middle(diagram.shapes.basic_arc_to(NodeId(word)).label.box))
        qtbot.keyClicks(QApplication.focusWidget(), label)
        press("Return")

    document = parse("She saw the man with the telescope. We don't know why.")
    assert [sentence.text for sentence in document] == [
        "She saw the man with the telescope.",
        "We don't know why.",
    ]
    assert [word.form for word in document[1].words] == ["We", "do", "n't", "know", "why", "."]
    assert (review_of(document[0]), document[0].words[1].deprel) == (Review.DRAFT, "root")

    # Whichever reading the parser chose, the linguist wants the other one.
    head, label = (4, "nmod") if document[0].words[6].head == 2 else (2, "obl")
    start, end = (middle(diagram.shapes.nodes[NodeId(word)].box) for word in (head, 7))
    qtbot.mousePress(canvas, LEFT, pos=start)
    qtbot.mouseMove(canvas, (start + end) / 2)
    qtbot.mouseMove(canvas, end)
    qtbot.mouseRelease(canvas, LEFT, pos=end)
    assert (review_of(document[0]), document[0].words[6].head) == (Review.EDITED, head)

    relabel(7, label)
    relabel(7, "vocative")
    assert document[0].words[6].deprel == "vocative"
    press("Ctrl+Z")
    assert (document[0].words[6].head, document[0].words[6].deprel) == (head, label)

    qtbot.mouseClick(window.header.approve, LEFT)
    assert (review_of(document[0]), workspace.index) == (Review.DONE, 1)
    corrected = document[0].words

    exported = tmp_path / "corrected.conllu"
    choose_file(exported)
    press("Ctrl+E")
    dialog = window.findChild(ExportDialog)
    dialog.only_approved.click()
    qtbot.mouseClick(dialog.confirm, LEFT)
    qtbot.waitUntil(lambda: any("Exported 1 sentence" in text for text in boxes.shown + window.notices))

    boxes.answers.append("Don't save")
    qtbot.mouseClick(window.toolbar.widgetForAction(window.commands["file.open"]), LEFT)
    [reopened] = workspace.document
    assert (workspace.document.path, review_of(reopened)) == (exported, Review.FINISHED)
    assert reopened.words == corrected
    assert diagram.shapes.basic_arc_to(NodeId(7)).arc.label == label


def test_a_line_of_5000_words_with_no_punctuation_is_parsed_whole(parse):
    words = ("the old dog saw a cat near our house and " * 500).split()
    document = parse(" ".join(words))
    assert "".join(token.form for sentence in document for token in sentence.tokens()) == "".join(words)
    assert all([word.head for word in sentence.words].count(0) == 1 for sentence in document)


def test_a_read_only_folder_gives_the_cause_and_loses_nothing(opened, press, boxes, treebank, monkeypatch):
    def refuse(path, *_, **__):  # The superuser, who often runs tests, can write in any folder.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    before = treebank.read_bytes()
    opened.workspace.edit("Comment", lambda sentence: sentence.with_comment("genre", "news"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refuse)
        press("Ctrl+S")
    assert "pets.conllu" in boxes.shown[0]
    assert "permission" in boxes.shown[0].lower()
    assert (treebank.read_bytes(), opened.isWindowModified()) == (before, True)


@pytest.mark.parametrize("name", ["missing.conllu", "binary.conllu"])
def test_a_file_that_cannot_be_opened_leaves_the_open_one(opened, boxes, tmp_path, name):
    (tmp_path / "binary.conllu").write_bytes(bytes(range(256)))
    opened.files.open(tmp_path / name)
    assert name in boxes.shown[0]
    assert len(opened.workspace.document) == 3


def test_an_empty_treebank_opens_and_says_how_to_fill_it(window, tmp_path):
    (tmp_path / "empty.conllu").touch()
    window.files.open(tmp_path / "empty.conllu")
    assert window.document_page.isVisible()
    assert window.editor.placeholder.isVisible()
    assert window.commands["text.append"].isEnabled()
    assert not window.commands["review.approve"].isEnabled()
