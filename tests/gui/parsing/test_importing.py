"""Text coming in through the window. The parser is held back here; test_drafting.py lets it run."""

import pytest
from PySide6.QtCore import Qt

from workbench.gui.parsing.text_dialog import TextDialog
from workbench.scheduler.drafting import Drafting
from workbench.treebank.limits import MAX_SENTENCE_WORDS

CHINESE = "我們學校附近有一家很小的書店。老闆是一位退休的老師，他每天早上八點開門。"


@pytest.fixture(autouse=True)
def queued(monkeypatch):
    sentences = []
    monkeypatch.setattr(Drafting, "start", lambda _, given: sentences.extend(given))
    return sentences


@pytest.fixture
def offer(qtbot, window, tmp_path):
    def offer(data):
        path = tmp_path / "field notes.txt"
        path.write_bytes(data)
        window.files.open(path)
        dialog = window.findChild(TextDialog)
        qtbot.waitUntil(lambda: not dialog.source.text().startswith("Reading"))
        return dialog

    return offer


def test_pasted_text_enters_the_document_whole(qtbot, window, press, queued):
    form = window.start_page.form
    assert not window.start_page.parse.isEnabled()
    form.box.setPlainText("It costs 10\u00a0000 euros .\nPay now .")
    form.text_layout.setCurrentIndex(form.text_layout.findData("lines"))
    form.model.addItem("Mine", "mine")
    form.model.setCurrentText("Mine")
    press("Ctrl+Return")
    qtbot.waitUntil(window.document_page.isVisible)
    assert [sentence.text for sentence in queued] == ["It costs 10\u00a0000 euros .", "Pay now ."]
    assert {(sentence.comment("input"), sentence.comment("parser")) for sentence in queued} == {
        ("lines", "mine")
    }
    assert list(window.workspace.document) == queued
    assert window.isWindowModified()


def test_pasted_conllu_is_taken_as_trees(qtbot, window, treebank, queued):
    window.start_page.form.box.setPlainText(treebank.read_text("utf-8"))
    window.start_page.parse.click()
    qtbot.waitUntil(window.document_page.isVisible)
    assert [sentence.sent_id for sentence in window.workspace.document] == ["pets-1", "pets-2", "pets-3"]
    assert queued == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030", "big5"])
def test_a_file_is_decoded_and_never_becomes_the_place_to_save(qtbot, window, offer, queued, encoding):
    dialog = offer(CHINESE.encode(encoding))
    assert dialog.form.text == CHINESE
    assert CHINESE.encode(encoding).decode(dialog.encoding.currentText()) == CHINESE
    qtbot.mouseClick(dialog.confirm, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(window.document_page.isVisible)
    assert [(sentence.text, sentence.sent_id[:5]) for sentence in queued] == [(CHINESE, "field")]
    assert window.workspace.document.path is None


def test_the_encoding_can_be_changed(qtbot, offer):
    dialog = offer("Žluťoučký kůň".encode("windows-1250"))
    dialog.encoding.setCurrentText("utf-8")
    qtbot.waitUntil(lambda: "not utf-8" in dialog.problem.text())
    assert not dialog.confirm.isEnabled()
    dialog.encoding.setCurrentText("windows-1250")
    qtbot.waitUntil(lambda: dialog.form.text == "Žluťoučký kůň")
    assert dialog.confirm.isEnabled()
    assert not dialog.problem.isVisible()


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no text"), (b" \n\n", "no text"), (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary")],
)
def test_a_file_with_no_text_is_refused_with_the_cause(offer, data, cause):
    dialog = offer(data)
    assert dialog.problem.isVisible()
    assert cause in dialog.problem.text()
    assert not dialog.confirm.isEnabled()


def test_appended_text_gets_new_ids_and_is_one_undo_step(qtbot, opened, press, queued):
    press("Ctrl+Shift+N")
    dialog = opened.findChild(TextDialog)
    dialog.form.box.setPlainText("Birds sing.\n\nFish swim.")
    dialog.confirm.click()
    qtbot.waitUntil(lambda: bool(queued))
    document = opened.workspace.document
    assert [sentence.sent_id for sentence in document] == [f"pets-{number}" for number in range(1, 6)]
    assert opened.workspace.index == 3
    opened.commands.trigger("edit.undo")
    assert (len(document), document.is_modified) == (3, False)


def test_refused_text_stays_in_its_box(qtbot, opened, boxes):
    opened.commands.trigger("text.append")
    dialog, text = opened.findChild(TextDialog), "a " * (MAX_SENTENCE_WORDS + 1)
    dialog.form.box.setPlainText(text)
    dialog.confirm.click()
    qtbot.waitUntil(lambda: bool(boxes.shown))
    assert f"{MAX_SENTENCE_WORDS:,} words" in boxes.shown[0]
    assert (dialog.isVisible(), dialog.form.text, len(opened.workspace.document)) == (True, text, 3)


def test_new_text_does_not_replace_unsaved_work_unasked(qtbot, opened, boxes):
    opened.workspace.edit("Comment", lambda sentence: sentence.with_comment("genre", "news"))
    opened.commands.trigger("text.new")
    dialog = opened.findChild(TextDialog)
    dialog.form.box.setPlainText("Birds sing.")
    dialog.confirm.click()
    qtbot.waitUntil(lambda: bool(boxes.shown))
    assert (dialog.isVisible(), opened.workspace.document.name) == (True, "pets.conllu")
