from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItemIterator

from workbench.gui.actions import TABLE
from workbench.gui.help.palette import CommandPalette, matching
from workbench.gui.help.shortcuts import ShortcutSheet


def names(tree):
    return [each.value().text(0) for each in QTreeWidgetItemIterator(tree)]


def test_the_palette_runs_a_command_from_a_few_letters(qtbot, opened, press):
    press("Ctrl+Shift+P")
    palette = opened.findChild(CommandPalette)
    qtbot.keyClicks(palette.query, "next sen")
    assert names(palette.list)[:2] == ["Next sentence", "Next sentence to review"]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Return):
        qtbot.keyClick(palette.query, key)
    qtbot.waitUntil(lambda: opened.workspace.index == 1)


def test_the_palette_offers_only_what_can_be_done(window, press):
    press("Ctrl+Shift+P")
    offered = names(window.findChild(CommandPalette).list)
    assert "Open…" in offered
    assert "Save" not in offered


def test_a_name_that_starts_with_the_query_comes_first():
    assert matching(list(TABLE), "SAVE")[0].id == "file.save"
    assert matching(list(TABLE), "no such command") == []


def test_the_sheet_lists_every_shortcut(qtbot, window, press):
    press("F1")
    sheet = window.findChild(ShortcutSheet)
    assert {row.text.removesuffix("…") for row in TABLE if row.all_keys} <= set(names(sheet.table))
    qtbot.keyClicks(sheet.query, "ctrl+z")
    assert names(sheet.table) == ["Edit", "Undo"]
