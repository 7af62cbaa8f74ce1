"""The table's rows as live Qt actions."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from workbench.gui.actions.row import Focus, Needs, Row
from workbench.gui.messages import plain_tooltip, shortened
from workbench.gui.theme import icon, theme
from workbench.gui.workspace import Workspace

# macOS moves these into the application's menu. Left alone, Qt guesses from each action's text.
_MENU_ROLES = {"window.quit": QAction.MenuRole.QuitRole, "help.about": QAction.MenuRole.AboutRole}


def key_text(key: str) -> str:
    """A shortcut as this platform writes it."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


class Actions(QObject):
    """`actions["edit.undo"]` is a QAction, for buttons and context menus. It is disabled until bound."""

    def __init__(self, rows: Iterable[Row], workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.rows = {row.id: row for row in rows}
        self._workspace = workspace
        self._actions = {row.id: self._create(row) for row in self.rows.values()}
        self._conditions: dict[str, Callable[[], bool]] = {}
        window.addActions(list(self._actions.values()))
        workspace.state_changed.connect(self.refresh)
        workspace.selection_changed.connect(self.refresh)
        theme().changed.connect(self._paint_icons)
        self._paint_icons()

    def __getitem__(self, action_id: str) -> QAction:
        return self._actions[action_id]

    def bind(
        self, action_id: str, slot: Callable[..., object], enabled: Callable[[], bool] = lambda: True
    ) -> None:
        """`slot` takes no argument, or the new state if the row is checkable.

        `enabled` adds to the row's `needs`. It is asked after every change in the workspace, and only
        when those needs are met; call `refresh` when it changes for another reason.
        """
        row = self.rows[action_id]
        self[action_id].triggered.connect(lambda on=False: slot(on) if row.checkable else slot())
        self._conditions[action_id] = enabled
        self[action_id].setEnabled(row.needs <= self._at_hand() and enabled())

    def unbound(self) -> list[str]:
        return [action_id for action_id in self.rows if action_id not in self._conditions]

    def listen(self, widget: QWidget, focus: Focus) -> None:
        """Makes the keys of `focus` work while `widget` itself, not a field inside it, has the focus."""
        for row in self.rows.values():
            for key in row.keys_on(focus):
                shortcut = QShortcut(QKeySequence(key), widget)
                shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
                shortcut.activated.connect(partial(self.trigger, row.id))

    def qualify(self, action_id: str, detail: str) -> None:
        """Says what an action would apply to, as in "Undo: Attach “cat”"."""
        self._name(self[action_id], self.rows[action_id], shortened(detail, 60))

    def trigger(self, action_id: str) -> None:
        if self[action_id].isEnabled():
            self[action_id].trigger()

    def refresh(self) -> None:
        at_hand = self._at_hand()
        for action_id, enabled in self._conditions.items():
            self[action_id].setEnabled(self.rows[action_id].needs <= at_hand and enabled())

    def _at_hand(self) -> Needs:
        if not self._workspace.is_open:
            return Needs.NOTHING
        if self._workspace.sentence is None:
            return Needs.DOCUMENT
        return Needs.SENTENCE if self._workspace.selected is None else Needs.WORD

    def _create(self, row: Row) -> QAction:
        action = QAction(self, checkable=row.checkable)
        action.setEnabled(False)
        action.setMenuRole(_MENU_ROLES.get(row.id, QAction.MenuRole.NoRole))
        action.setShortcuts([QKeySequence(key) for key in row.keys])
        action.setIconText(row.text.removesuffix("…"))
        self._name(action, row)
        return action

    def _name(self, action: QAction, row: Row, detail: str = "") -> None:
        text = f"{row.text}: {detail}" if detail else row.text
        key = key_text(row.all_keys[0]) if row.all_keys else ""
        # In a menu, "&" marks a mnemonic and what follows a tab is shown as the shortcut.
        action.setText(text.replace("&", "&&") + (f"\t{key}" if key and not row.keys else ""))
        action.setToolTip(plain_tooltip(text.removesuffix("…") + (f" ({key})" if key else ""), wrap=False))

    def _paint_icons(self) -> None:
        for row in self.rows.values():
            if row.icon:
                self[row.id].setIcon(icon(row.icon))
