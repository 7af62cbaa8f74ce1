"""A list of places in the document, as the search and the validator give them."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QIcon,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.gui.cards import DETAIL_SCALE, ICON_SIZE, LONGEST_TEXT, PADDING, AnyIndex, CardList, paint_card
from workbench.gui.messages import plain_tooltip, shortened
from workbench.gui.theme import text_font, theme

TEXT_LINES = 2


class Card(NamedTuple):
    text: str
    detail: str = ""
    spans: tuple[tuple[int, int], ...] = ()
    icon: QIcon | None = None


class ResultList(CardList):
    """Asks for a row's card only to paint it, so a million rows cost nothing."""

    chosen = Signal(int)
    """A person went to this row."""

    def __init__(self, name: str, card: Callable[[int], Card]) -> None:
        lines = [text_font()] * TEXT_LINES + [text_font(DETAIL_SCALE)]
        super().__init__(name, sum(QFontMetrics(font).height() for font in lines) + 3 * PADDING)
        self._cards = _Cards(card, self)
        self._steering = False
        self.setModel(self._cards)
        self.setItemDelegate(_CardDelegate(self))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.clicked.connect(self._announce)

    @property
    def row(self) -> int | None:
        selected = self.selectionModel().selectedIndexes()
        return selected[0].row() if selected else None

    def show_rows(self, count: int) -> None:
        """The cards have changed. The scrolling stays where it is."""
        self._steering = True
        self._cards.resize(count)
        self._steering = False
        self.viewport().update()

    def point_at(self, row: int | None) -> None:
        if row != self.row:
            self._steering = True
            self.setCurrentIndex(QModelIndex() if row is None else self._cards.index(row))
            self._steering = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The click that follows announces the row, and once is enough."""
        self._steering = True
        super().mousePressEvent(event)
        self._steering = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Something that opens below the list must not hide the chosen row."""
        was_in_sight = 0 <= self.visualRect(self.currentIndex()).top() < event.oldSize().height()
        super().resizeEvent(event)
        if was_in_sight and self.row is not None:
            self.scrollTo(self.currentIndex())

    def _announce(self) -> None:
        if not self._steering and self.row is not None:
            self.chosen.emit(self.row)


class _Cards(QAbstractListModel):
    def __init__(self, card: Callable[[int], Card], parent: QObject) -> None:
        super().__init__(parent)
        self.card = card
        self._count = 0

    def resize(self, count: int) -> None:
        if count > self._count:
            self.beginInsertRows(QModelIndex(), self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(QModelIndex(), count, self._count - 1)
            self._count = count
            self.endRemoveRows()

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else self._count

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        card = self.card(index.row())
        text = f"{shortened(card.text, 600)}\n{card.detail}"
        return plain_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _CardDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        model, colors = index.model(), theme().colors
        assert isinstance(model, _Cards)
        card = model.card(index.row())
        painter.save()
        box = paint_card(painter, option)
        if not option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(
                QRect(box.left() + 9, option.rect.bottom(), box.width() - 18, 1), QColor(colors.hover)
            )
        box.adjust(ICON_SIZE + 18 if card.icon else 9, 0, -8, 0)

        line_height, small = QFontMetrics(text_font()).height(), QFontMetrics(text_font(DETAIL_SCALE))
        layout = lay_out(card, box.width(), TEXT_LINES)
        text_height = layout.lineCount() * line_height
        top = box.top() + (box.height() - text_height - small.height() - 2) // 2
        if card.icon:
            card.icon.paint(painter, box.left() - ICON_SIZE - 9, top + 1, ICON_SIZE, ICON_SIZE)
        painter.setPen(QColor(colors.text))
        layout.draw(painter, QPointF(box.left(), top))
        painter.setPen(QColor(colors.muted))
        painter.setFont(text_font(DETAIL_SCALE))
        detail = small.elidedText(card.detail[:LONGEST_TEXT], Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box.left(), top + text_height + 2 + small.ascent(), detail)
        painter.restore()


def lay_out(card: Card, width: int, lines: int) -> QTextLayout:
    """The card's text with its spans highlighted, cut short with an ellipsis if the lines cannot hold it."""
    text = card.text[:LONGEST_TEXT].replace("\n", " ")
    layout = _wrapped(text, card.spans, width)
    if layout.lineCount() <= lines:
        return layout
    units = text.encode("utf-16-le")  # Qt counts in these.
    last = 2 * layout.lineAt(lines - 1).textStart()
    kept, rest = units[:last].decode("utf-16-le"), units[last:].decode("utf-16-le")
    rest = QFontMetrics(text_font()).elidedText(rest, Qt.TextElideMode.ElideRight, width - 2)
    return _wrapped(kept + rest, card.spans, width, lines)


def _wrapped(
    text: str, spans: tuple[tuple[int, int], ...], width: int, lines: int = LONGEST_TEXT
) -> QTextLayout:
    colors, metrics = theme().colors, QFontMetrics(text_font())
    highlight = QTextCharFormat()
    highlight.setBackground(QColor(colors.match_soft))
    highlight.setForeground(QColor(colors.match if colors.dark else colors.text))
    ranges = []
    for start, end in spans:
        marked = QTextLayout.FormatRange()
        marked.start, marked.length = utf16_length(text[:start]), utf16_length(text[start:end])
        marked.format = highlight
        ranges.append(marked)
    layout = QTextLayout(text, text_font())
    layout.setFormats(ranges)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while layout.lineCount() < lines and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        # A fallback font may be taller, so lines are placed by their baselines.
        line.setPosition(QPointF(0, line.lineNumber() * metrics.height() + metrics.ascent() - line.ascent()))
    layout.endLayout()
    return layout


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
