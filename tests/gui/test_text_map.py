import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from workbench.document.document import Document
from workbench.gui.main_window import MainWindow
from workbench.gui.results import utf16_length
from workbench.treebank.sentence import MultiwordToken, NodeId, Sentence, Word


def sentence_of(forms, heads, **more):
    pairs = enumerate(zip(forms.split(), heads, strict=True), 1)
    return Sentence([Word(NodeId(n), form, head=head, deprel="dep") for n, (form, head) in pairs], **more)


def show(window, *sentences):
    window.workspace.set_document(Document.untitled("test", sentences))
    QApplication.processEvents()


@pytest.fixture
def click(qtbot, window):
    """Clicks the middle of a piece of the text."""

    def click(piece):
        view = window.header.text
        cursor, text = QTextCursor(view.document()), view.toPlainText()
        ends = []
        for offset in (text.index(piece), text.index(piece) + len(piece)):
            cursor.setPosition(utf16_length(text[:offset]))
            ends.append(view.cursorRect(cursor).center())
        middle = QPoint((ends[0].x() + ends[1].x()) // 2, ends[0].y())
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=middle)
        return window.workspace.selected and window.workspace.selected.word

    return click


def marked(window):
    return [mark.cursor.selectedText() for mark in window.header.text.extraSelections()]


def test_a_click_selects_a_word_and_marks_its_phrase_and_head(opened, click):
    assert click("mouse") == 5
    assert marked(opened) == ["a mouse", "chased", "mouse"]
    assert opened.editor.diagram.hasFocus()
    opened.workspace.go_to(1)
    assert (marked(opened), click("n't")) == ([], 3)


def test_a_phrase_with_a_gap_is_shaded_in_parts(window, click):
    show(window, sentence_of("A hearing is set on it", [2, 4, 4, 0, 6, 2]))
    click("hearing")
    assert marked(window) == ["A hearing", "on it", "set", "hearing"]


@pytest.mark.parametrize("forms", ["𠮷𠮷𠮷 😀😀 <b>x</b> 野家", "ذهب الولد إلى المدرسة"])
def test_each_word_is_found_in_any_script(window, click, forms):
    show(window, sentence_of(forms, [0, 1, 1, 1]))
    assert [click(form) for form in forms.split()] == [1, 2, 3, 4]


def test_clicks_go_through_the_words_of_a_contraction(window, click):
    show(window, sentence_of("fin de le jour", [0, 4, 4, 1], multiwords=[MultiwordToken(2, 3, "du")]))
    assert [click("du") for _ in range(3)] == [2, 3, 2]


def test_the_neighbours_and_the_translation_are_a_remembered_choice(opened, click, shown):
    opened.workspace.go_to(1)
    opened.workspace.edit("Translate", lambda sentence: sentence.with_comment("text_en", "No purring."))
    assert opened.header.text.toPlainText() == "Dogs don't purr.\nNo purring."
    opened.commands.trigger("view.context")
    opened.commands.trigger("view.translation")
    QApplication.processEvents()
    assert opened.header.text.toPlainText() == "The cat chased a mouse.\nDogs don't purr.\n我喜欢猫。"
    assert click("purr") == 4
    click("喜欢")
    assert opened.workspace.index == 2
    assert shown(MainWindow()).commands["view.context"].isChecked()


def test_a_long_text_shows_whole_and_a_huge_one_follows_the_selection(qtbot, window):
    view = window.header.text
    window.resize(1366, 768)
    show(window, *(sentence_of("lengthy " * size, range(size)) for size in (90, 400)))
    qtbot.waitUntil(lambda: view.verticalScrollBar().maximum() == 0)
    assert view.toPlainText().count("lengthy") == 90
    window.workspace.go_to(1, NodeId(400))
    qtbot.waitUntil(lambda: view.height() == 768 / 4)
    assert view.viewport().rect().contains(view.cursorRect(view.extraSelections()[-1].cursor))
