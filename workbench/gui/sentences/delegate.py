"""Paints one row of the sentence list."""

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.gui.sentences.looks import look_of
from workbench.gui.sentences.model import AnyIndex, SentenceModel
from workbench.gui.theme import text_font, theme
from workbench.gui.workspace import Workspace
from workbench.treebank.review import note_of

PADDING = 6
ICON_SIZE = 16
DETAIL_SCALE = 0.85
# More than any row can show. Eliding measures all that it is given.
LONGEST_TEXT = 200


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
        painter.fillRect(option.rect, QColor(colors.panel))
        card = option.rect.adjusted(PADDING, 1, -2, -1)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.accent_soft))
            painter.drawRoundedRect(card, 6, 6)

        line = QRect(card.left() + ICON_SIZE + 18, card.top() + PADDING, card.width() - ICON_SIZE - 26, 0)
        line.setHeight(QFontMetrics(text_font()).height())
        badge = QRect(card.left() + 9, line.center().y() - ICON_SIZE // 2 + 1, ICON_SIZE, ICON_SIZE)
        look_of(sentence).icon.paint(painter, badge)
        painter.setFont(text_font())
        _draw_elided(painter, line, sentence.text or sentence.problem or "", colors.text)

        painter.setFont(text_font(DETAIL_SCALE))
        line.moveTop(line.bottom() + 2)
        if note := note_of(sentence):
            _draw_elided(painter, line, note, colors.warning)
        else:  # IDs differ at their ends.
            _draw_elided(painter, line, self._details(position), colors.muted, Qt.TextElideMode.ElideMiddle)
        painter.restore()

    def _details(self, position: int) -> str:
        document = self._workspace.document
        path = document.file_of(position).path
        file_name = path.name if path and document.is_folder else None
        return "  ·  ".join(filter(None, (str(position + 1), file_name, document[position].sent_id)))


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
