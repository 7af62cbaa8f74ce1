"""The word table: a row for each line of the sentence. Cells are edited in the diagram's own fields."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QHelpEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem, QToolTip, QWidget

from workbench.drawing.hits import Hit
from workbench.gui.editor.marks import DOUBT_LAYER, PIN_LAYER, Marks, messages_about, styled_marks
from workbench.gui.editor.popover import ENTER_KEYS
from workbench.gui.messages import plain_tooltip
from workbench.gui.theme import icon, theme
from workbench.treebank.sentence import COLUMNS, NodeId, Sentence

WIDEST_COLUMN = 380
_COLUMN_COLORS = {"form": "text", "upos": "tag", "deprel": "label", "head": "label", "deps": "enhanced"}
_CELL_ICONS = {DOUBT_LAYER: ("help-circle", "warning"), PIN_LAYER: ("map-marker", "success")}


class _Row(NamedTuple):
    node: NodeId
    cells: tuple[str, ...]
    is_token: bool = False


class WordTable(QTableWidget):
    node_chosen = Signal(object)
    edit_requested = Signal(object, str)
    """The Hit, and the character that was typed on the cell, if any."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Words")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setIconSize(QSize(12, 12))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.setObjectName("word-table")
        self._rows: list[_Row] = []
        self._headers: list[str] = []
        self._marks: Marks = {}
        self._marked: list[QTableWidgetItem] = []
        self.currentCellChanged.connect(self._announce)
        self.cellDoubleClicked.connect(lambda: self._request_edit(""))
        theme().changed.connect(self._recolor)

    def show_sentence(self, sentence: Sentence | None, extra_columns: Sequence[str]) -> None:
        """Rewrites only the rows that differ, so that an edit of a long sentence is quick."""
        self.show_marks({})
        headers = [*(column.upper() for column in COLUMNS), *extra_columns]
        rows = _rows_of(sentence) if sentence else []
        self.blockSignals(True)
        if headers != self._headers:
            self._headers, self._rows = headers, []
            self.setColumnCount(len(headers))
            self.setHorizontalHeaderLabels(headers)
        self.setRowCount(len(rows))
        self.blockSignals(False)
        for number, (row, old) in enumerate(zip_longest(rows, self._rows[: len(rows)])):
            if row != old:
                self._fill(number, row)
        self._rows = rows
        columns = zip(headers, *(row.cells for row in rows), strict=False)
        for column, width in enumerate(column_widths(columns, self.fontMetrics(), padding=34)):
            self.setColumnWidth(column, min(width, WIDEST_COLUMN))

    def show_marks(self, marks: Marks) -> None:
        for item in self._marked:
            item.setBackground(QBrush())
            item.setData(Qt.ItemDataRole.DecorationRole, None)
        self._marks, self._marked = marks, []
        for mark, style in styled_marks(marks, theme().colors):
            row = self._row_of(mark.node)
            if row is not None and style.fill:
                for cell in filter(None, (self.item(row, column) for column in range(self.columnCount()))):
                    cell.setBackground(QColor(style.fill))
                    self._marked.append(cell)
        rows = {row.node: number for number, row in enumerate(self._rows) if not row.is_token}
        for layer, (name, color) in _CELL_ICONS.items():
            for mark in marks.get(layer, ()):
                for column in mark.columns:
                    if mark.node in rows and (marked := self.item(rows[mark.node], COLUMNS.index(column))):
                        marked.setIcon(icon(name, getattr(theme().colors, color)))
                        self._marked.append(marked)

    def show_selected(self, node: NodeId | None) -> None:
        current = self.currentRow()  # It may be a multiword token's, which stands for its first word.
        stays = 0 <= current < len(self._rows) and self._rows[current].node == node
        row = current if stays else self._row_of(node)
        self.blockSignals(True)
        self.updateGeometries()  # The rows may be new, and the scroll bar must know before it can follow.
        self.setCurrentCell(-1 if row is None else row, max(self.currentColumn(), 1))
        self.scrollTo(self.currentIndex())
        self.blockSignals(False)

    def cell_rect(self, node: NodeId, part: str) -> QRect | None:
        """Where a column of a node is; for any other part, such as a token, the current cell."""
        row = self._row_of(node)
        if part not in COLUMNS or row is None:
            return self.visualRect(self.currentIndex())
        return self.visualRect(self.model().index(row, COLUMNS.index(part)))

    def hit(self, position: QPoint) -> Hit | None:
        index = self.indexAt(position)
        return self._hit(index.row(), index.column()) if index.isValid() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = event.text().strip() if event.text().isprintable() else ""
        plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_F2) or (typed and plain):
            self._request_edit(typed)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (item := self.itemAt(event.pos())):
            lines = messages_about(self._rows[item.row()].node, self._marks)
            if self.fontMetrics().horizontalAdvance(item.text()) > self.columnWidth(item.column()) - 12:
                lines.insert(0, item.text())
            QToolTip.showText(event.globalPos(), plain_tooltip("\n".join(lines)), self)
            return True
        return super().viewportEvent(event)

    def _fill(self, number: int, row: _Row) -> None:
        colors = theme().colors
        for column in range(len(self._headers)):
            text = row.cells[column] if column < len(row.cells) else "_"
            name = _COLUMN_COLORS.get(COLUMNS[column], "muted") if column < len(COLUMNS) else "muted"
            if text == "_":
                name = "faint"
            elif row.is_token or row.node.empty:
                name = "muted" if row.is_token else "enhanced"
            item = QTableWidgetItem(text)
            item.setForeground(QColor(getattr(colors, name)))
            self.setItem(number, column, item)

    def _recolor(self) -> None:
        marks = self._marks
        self.show_marks({})
        for number, row in enumerate(self._rows):
            self._fill(number, row)
        self.show_marks(marks)

    def _row_of(self, node: NodeId | None) -> int | None:
        return next((i for i, row in enumerate(self._rows) if row.node == node and not row.is_token), None)

    def _hit(self, row: int, column: int) -> Hit:
        part = COLUMNS[column] if column < len(COLUMNS) else "extra"
        if self._rows[row].is_token:
            part = "token misc" if part == "misc" else "token"
        return Hit(self._rows[row].node, part)

    def _announce(self, row: int) -> None:
        if 0 <= row < len(self._rows):
            self.node_chosen.emit(self._rows[row].node)

    def _request_edit(self, typed: str) -> None:
        if self.currentIndex().isValid():
            self.edit_requested.emit(self._hit(self.currentRow(), self.currentColumn()), typed)


def _rows_of(sentence: Sentence) -> list[_Row]:
    tokens = {NodeId(token.first): token for token in sentence.multiwords}
    rows = []
    for word in sentence.nodes:
        if token := tokens.get(word.id):
            rows.append(_Row(word.id, tuple(token.line.split("\t")), is_token=True))
        rows.append(_Row(word.id, tuple(word.line.split("\t"))))
    return rows


def column_widths(columns: Iterable[Sequence[str]], metrics: QFontMetrics, *, padding: int) -> list[int]:
    """Only the longest texts are measured. By bytes, a Chinese character counts as wide."""
    longest = (sorted(set(texts), key=lambda text: len(text.encode()))[-4:] for texts in columns)
    return [max(metrics.horizontalAdvance(text[:200]) for text in texts) + padding for texts in longest]
