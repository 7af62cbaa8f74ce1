import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QFontDatabase, QInputMethodEvent, QRawFont
from PySide6.QtWidgets import QApplication, QLineEdit

from workbench.gui.main_window import MainWindow
from workbench.gui.parsing.text_dialog import TextDialog
from workbench.gui.theme import CJK_FAMILY, DARK, LIGHT, fixed_font, text_font, theme
from workbench.gui.workspace import Level
from workbench.treebank.review import Review, flag, review_of


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    place = QPointF(window.start_page.form.box.mapTo(window, window.start_page.form.box.rect().center()))
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(place, *rest))
    QApplication.sendEvent(window.windowHandle(), QDropEvent(place, *rest))


def test_a_treebank_dropped_on_the_text_box_opens(qtbot, window, treebank):
    drop(window, treebank)
    qtbot.waitUntil(window.document_page.isVisible)
    assert window.workspace.document.path == treebank
    assert window.start_page.form.text == ""


def test_a_dropped_text_is_offered_for_import(qtbot, window, tmp_path):
    (tmp_path / "notes.txt").write_text("It rained all week.")
    drop(window, tmp_path / "notes.txt")
    qtbot.waitUntil(lambda: window.findChild(TextDialog) is not None)
    qtbot.waitUntil(lambda: window.findChild(TextDialog).form.text == "It rained all week.")


def test_a_closed_file_is_one_click_away(qtbot, opened, treebank):
    opened.commands.trigger("file.close")
    [recent] = [button for button in opened.start_page.recent if button.isVisible()]
    assert recent.text().strip() == "pets.conllu"
    qtbot.mouseClick(recent, Qt.MouseButton.LeftButton)
    assert opened.workspace.document.path == treebank


def test_unsaved_work_shows_in_the_title_and_holds_the_window_open(opened, boxes):
    assert (opened.windowHandle().title(), opened.isWindowModified()) == (
        "pets.conllu – Parse Workbench",
        False,
    )
    opened.workspace.edit("Flag", flag)
    assert opened.windowHandle().title().startswith("pets.conllu*")
    assert not opened.close()
    boxes.answers.append("Don't save")
    assert opened.close()


def test_an_unexpected_error_shows_a_message_and_keeps_the_document(
    qtbot, opened, boxes, monkeypatch, treebank
):
    monkeypatch.setattr(sys, "excepthook", opened.exception_handler.report)
    opened.workspace.edit("Flag", flag)
    opened.commands.bind("go.next", lambda: {}["<b>lost"])
    opened.commands.trigger("go.next")
    opened.commands.trigger("go.next")
    qtbot.waitUntil(lambda: bool(boxes.shown))
    [message] = boxes.shown
    assert "KeyError: '<b>lost'" in message
    opened.commands.trigger("file.save")
    assert "# review = flagged" in treebank.read_text(encoding="utf-8")


def test_enter_during_composition_approves_nothing(qtbot, opened, press):
    opened.workspace.edit("Flag", flag)
    field = QLineEdit(opened)
    field.show()
    field.setFocus()
    QApplication.sendEvent(field, QInputMethodEvent("mao", []))
    with qtbot.assertNotEmitted(field.returnPressed):
        press("Return")
        press("Ctrl+Return")
    assert review_of(opened.workspace.document[0]) is Review.FLAGGED

    commit = QInputMethodEvent()
    commit.setCommitString("猫")
    QApplication.sendEvent(field, commit)
    press("Ctrl+Return")
    assert (field.text(), review_of(opened.workspace.document[0])) == ("猫", Review.DONE)


def test_the_theme_changes_at_once_and_is_remembered(opened, shown):
    opened.commands.trigger("theme.dark")
    assert opened.header.grab().toImage().pixelColor(2, 2) == QColor(DARK.canvas)
    second = shown(MainWindow())
    assert second.commands["theme.dark"].isChecked()
    second.commands.trigger("theme.light")
    assert theme().colors is LIGHT


@pytest.mark.parametrize("colors", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks(colors):
    def luminance(name):
        parts = QColor(getattr(colors, name)).getRgbF()[:3]
        red, green, blue = (
            part / 12.92 if part < 0.04 else ((part + 0.055) / 1.055) ** 2.4 for part in parts
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    inks = ["text", "muted", "accent", "label", "tag", "enhanced", "changed", "error", "warning", "success"]
    pairs = [(ink, paper) for ink in inks for paper in ("canvas", "panel")] + [("on_accent", "accent")]
    assert [pair for pair in pairs if max(map(luminance, pair)) / min(map(luminance, pair)) < 4.5] == []


def test_chinese_needs_no_font_from_the_system():
    assert CJK_FAMILY in QFontDatabase.applicationFontFamilies(0)
    assert all(CJK_FAMILY in font.families() for font in (text_font(), fixed_font()))
    bundled = QRawFont.fromFont(QFontDatabase.font(CJK_FAMILY, "Regular", 12))
    assert all(bundled.supportsCharacter(ord(character)) for character in "书書猫。")


def test_a_passing_notice_floats_and_an_offer_waits(qtbot, opened):
    area, accepted = opened.notice_area, []
    opened.workspace.notify("<b>one</b>")
    assert (area.toast.isVisible(), area.toast.text(), area.banners) == (True, "<b>one</b>", [])
    assert area.toast.textFormat() == Qt.TextFormat.PlainText
    for _ in range(2):
        opened.workspace.notify("two", Level.WARNING, "Mend", lambda: accepted.append(True))
    [banner] = area.banners
    qtbot.mouseClick(banner.button, Qt.MouseButton.LeftButton)
    assert (accepted, area.banners) == ([True], [])


def test_the_diagram_has_most_of_a_laptops_screen_and_one_key_gives_it_the_rest(qtbot, opened, press):
    diagram = opened.editor.diagram
    opened.resize(1366, 768)
    qtbot.waitUntil(lambda: diagram.width() > 1060 and diagram.height() > 580)
    opened.commands.trigger("view.table")
    QApplication.processEvents()
    before = diagram.size()
    press("F11")
    qtbot.waitUntil(lambda: diagram.width() == 1366 and diagram.height() > 690)
    assert diagram.hasFocus()
    assert opened.header.text.isVisible()
    press("F11")
    qtbot.waitUntil(lambda: diagram.size() == before)
    assert opened.commands["view.table"].isChecked()


@pytest.mark.parametrize(("key", "part"), [("Ctrl+F", "search"), ("Ctrl+B", "sentence_panel")])
def test_asking_for_a_panel_brings_the_panels_back(opened, press, key, part):
    press("F11")
    press(key)
    assert getattr(opened, part).isVisible()
    assert opened.statusBar().isVisible()
    assert not opened.commands["view.diagram_only"].isChecked()
