"""Paints one row of the sentence list."""

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from workbench.gui.cards import DETAIL_SCALE, ICON_SIZE, LONGEST_TEXT, PADDING, AnyIndex, paint_card, place_of
from workbench.gui.sentences.looks import look_of
from workbench.gui.sentences.model import SentenceModel
from workbench.gui.theme import text_font, theme
from workbench.gui.workspace import Workspace
from workbench.treebank.review import doubt_of, note_of


def row_height() -> int:
    return QFontMetrics(text_font()).height() + QFontMetrics(text_font(DETAIL_SCALE)).height() + 3 * PADDING


class SentenceDelegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, model: SentenceModel, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        colors = theme().colors
        position = self._model.rows[index.row()]
        sentence = self._workspace.document[position]
        painter.save()
        card = paint_card(painter, option)
        line = QRect(card.left() + ICON_SIZE + 18, card.top() + PADDING, card.width() - ICON_SIZE - 26, 0)
        line.setHeight(QFontMetrics(text_font()).height())
        badge = look_of(sentence).pixmap(painter.device().devicePixelRatio())
        painter.drawPixmap(card.left() + 9, line.center().y() - ICON_SIZE // 2 + 1, badge)
        painter.setFont(text_font())
        _draw_elided(painter, line, sentence.text or sentence.problem or "", colors.text)

        painter.setFont(text_font(DETAIL_SCALE))
        line.moveTop(line.bottom() + 2)
        if (doubt := doubt_of(sentence)) is not None:
            figure = f"  doubt {doubt:.1f}"
            painter.setPen(QColor(colors.warning if doubt >= 1 else colors.muted))
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, figure)
            line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(figure))
        if note := note_of(sentence):
            _draw_elided(painter, line, note, colors.warning)
        else:  # IDs differ at their ends.
            _draw_elided(
                painter,
                line,
                place_of(self._workspace.document, position),
                colors.muted,
                Qt.TextElideMode.ElideMiddle,
            )
        painter.restore()


def _draw_elided(
    painter: QPainter,
    rect: QRect,
    text: str,
    color: str,
    where: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.setPen(QColor(color))
    painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    text = painter.fontMetrics().elidedText(text[:LONGEST_TEXT], where, rect.width())
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
