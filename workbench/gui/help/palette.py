"""Runs any command by typing a few letters of its name."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.actions import MENUS, Actions, Row, key_text
from workbench.gui.theme import theme

LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def matching(rows: list[Row], query: str) -> list[Row]:
    """The rows whose menu and text hold every word of the query. A match at the start comes first."""
    words = query.casefold().split()

    def rank(row: Row) -> tuple[bool, int, int, int]:
        text = row.text.casefold()
        at_word_starts = sum(f" {word}" in f" {text}" for word in words)
        menu = MENUS.index(row.menu.partition("/")[0])
        return not text.startswith(" ".join(words)), -at_word_starts, menu, row.section

    return sorted(
        (row for row in rows if all(word in f"{row.menu} {row.text}".casefold() for word in words)), key=rank
    )


class CommandPalette(QFrame):
    def __init__(self, actions: Actions, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("command-palette")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = actions
        self.query = QLineEdit(placeholderText="Type a command")
        self.list = QTreeWidget()
        self.list.setColumnCount(3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        layout = QVBoxLayout(self)
        layout.addWidget(self.query)
        layout.addWidget(self.list)
        self.query.textChanged.connect(self._narrow)
        self.query.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self.ensurePolished()
        self._narrow("")
        self.resize(min(620, window.width()), min(420, window.height()))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 70)))
        self.query.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _narrow(self, query: str) -> None:
        self.list.clear()
        usable = [row for row in self._actions.rows.values() if self._actions[row.id].isEnabled()]
        for row in matching(usable, query):
            key = key_text(row.all_keys[0]) if row.all_keys else ""
            item = QTreeWidgetItem(self.list, [row.text, row.menu.replace("/", " › "), key])
            item.setData(0, Qt.ItemDataRole.UserRole, row.id)
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for column in (1, 2):
                item.setForeground(column, QColor(theme().colors.muted))
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _run(self) -> None:
        if item := self.list.currentItem():
            action = self._actions[item.data(0, Qt.ItemDataRole.UserRole)]
            self.close()
            QTimer.singleShot(0, action, action.trigger)  # By then the focus is back where it was.
