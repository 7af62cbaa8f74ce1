"""The sheet of keyboard shortcuts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.actions import MENUS, Actions, Focus, Row, key_text
from workbench.gui.theme import text_font, theme


class ShortcutSheet(QDialog):
    """Not modal, so that it can stay beside the window while the keys are learnt."""

    def __init__(self, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self._rows = sorted(
            (row for row in actions.rows.values() if row.all_keys), key=lambda row: row.section
        )
        self.query = QLineEdit(placeholderText="Find a command or a key", clearButtonEnabled=True)
        self.table = QTreeWidget()
        self.table.setObjectName("shortcuts")
        self.table.setRootIsDecorated(False)
        self.table.setItemsExpandable(False)
        self.table.setIndentation(12)
        self.table.setHeaderLabels(["Command", "Anywhere", *(focus.value.capitalize() for focus in Focus)])
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        layout = QVBoxLayout(self)
        layout.addWidget(self.query)
        layout.addWidget(self.table)
        self.query.textChanged.connect(self._fill)
        theme().changed.connect(self._fill)
        self._fill()
        self.resize(820, 640)

    def _fill(self) -> None:
        self.table.clear()
        wanted = self.query.text().casefold().strip()
        for menu in MENUS:
            lines = [_cells(row) for row in self._rows if row.menu.partition("/")[0] == menu]
            lines = [cells for cells in lines if wanted in " ".join(cells).casefold()]
            if lines:
                heading = QTreeWidgetItem(self.table, [menu])
                heading.setFont(0, text_font(bold=True))
                heading.setData(0, Qt.ItemDataRole.ForegroundRole, QColor(theme().colors.accent))
                heading.addChildren([QTreeWidgetItem(cells) for cells in lines])
        self.table.expandAll()


def _cells(row: Row) -> list[str]:
    columns = (row.keys, *(row.keys_on(focus) for focus in Focus))
    return [row.text.removesuffix("…"), *map(_either, columns)]


def _either(keys: tuple[str, ...]) -> str:
    """Enter, on the number pad, always does what Return does."""
    return "  or  ".join(key_text(key) for key in keys if not key.endswith("Enter"))
