"""Paints one row of the sentence list."""

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.gui.cards import DETAIL_SCALE, ICON_SIZE, LONGEST_TEXT, PADDING, AnyIndex, paint_card, place_of
from workbench.gui.sentences.looks import look_of
from workbench.gui.sentences.model import SentenceModel
from workbench.gui.theme import text_font, theme
from workbench.gui.workspace import Workspace
from workbench.treebank.review import doubt_of, note_of
from workbench.treebank.sentence import Sentence


def row_height() -> int:
    return QFontMetrics(text_font()).height() + QFontMetrics(text_font(DETAIL_SCALE)).height() + 3 * PADDING


class SentenceDelegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, model: SentenceModel, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: AnyIndex) -> None:
        """Rows are kept as pictures, because each batch of drafts has them all painted again."""
        document, position = self._workspace.document, self._model.rows[index.row()]
        sentence, place = document[position], place_of(document, position)
        rect, ratio = option.rect, painter.device().devicePixelRatio()
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        shown = (
            sentence.text or sentence.problem,
            look_of(sentence).name,
            doubt_of(sentence),
            note_of(sentence),
        )
        key = str(hash((shown, place, is_selected, rect.width(), rect.height(), ratio, theme().colors)))
        if not QPixmapCache.find(key, picture := QPixmap()):
            picture = QPixmap(rect.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(theme().colors.panel))
            with QPainter(picture) as own:
                own.translate(-rect.topLeft())
                _paint_row(own, paint_card(own, option), sentence, place)
            QPixmapCache.insert(key, picture)
        painter.drawPixmap(rect.topLeft(), picture)


def _paint_row(painter: QPainter, card: QRect, sentence: Sentence, place: str) -> None:
    colors = theme().colors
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
        _draw_elided(painter, line, place, colors.muted, Qt.TextElideMode.ElideMiddle)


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
