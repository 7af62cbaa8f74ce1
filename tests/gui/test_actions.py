from collections import Counter

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from workbench.gui.actions import MENUS, TABLE, Focus
from workbench.treebank.sentence import NodeId


@pytest.mark.parametrize("focus", Focus)
def test_no_shortcut_clashes(focus):
    keys = [QKeySequence(key).toString() for row in TABLE for key in row.keys + row.keys_on(focus)]
    keys += [QKeySequence.mnemonic(f"&{menu}").toString() for menu in MENUS]
    assert "" not in keys, "a shortcut is misspelt"
    assert [key for key, uses in Counter(keys).items() if uses > 1] == []


def test_no_shortcut_of_the_whole_window_is_a_key_that_types():
    assert [key for row in TABLE for key in row.keys if len(key.removeprefix("Shift+")) == 1] == []


def test_every_row_is_bound_once_and_in_its_menu(window):
    assert len({row.id for row in TABLE}) == len(TABLE)
    assert window.commands.unbound() == []
    listed = {action for menu in window.menuBar().findChildren(QMenu) for action in menu.actions()}
    assert [row.id for row in TABLE if row.in_menu != (window.commands[row.id] in listed)] == []


def test_actions_are_enabled_by_what_is_at_hand(frame):
    word_action = next(row.id for row in TABLE if row.needs.name == "WORD")
    for action_id in ("text.new", "text.append", "go.next", word_action):
        frame.commands.bind(action_id, print)

    def enabled():
        return {row.id for row in TABLE if frame.commands[row.id].isEnabled()}

    assert enabled() == {"text.new", "text.append", "go.next"}
    frame.workspace.select(NodeId(1))
    assert word_action in enabled()
    frame.workspace.document.edit("Delete", {0: [], 1: [], 2: []})
    assert enabled() == {"text.new", "text.append"}
    frame.workspace.set_document(None)
    assert enabled() == {"text.new"}


def test_undo_names_its_step_as_plain_text(opened):
    opened.workspace.edit("Rename <b>R&D", lambda sentence: sentence.with_comment("genre", "news"))
    undo = opened.commands["edit.undo"]
    assert undo.text() == "Undo: Rename <b>R&&D"
    assert "&lt;b&gt;R&amp;D" in undo.toolTip()
