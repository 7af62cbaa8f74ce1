"""The status line under the diagram: a mark's message, or else a hint about keys."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.gui.editor.marks import SEARCH_LAYER, Marks, styled_marks
from workbench.gui.messages import plain_tooltip
from workbench.gui.theme import text_font, theme
from workbench.treebank.sentence import NodeId, Sentence

PADDING = 9


class Caption(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFont(text_font(0.95))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text, self.ending = "", ""
        self._fill: str | None = None

    def show_status(
        self, marks: Marks, sentence: Sentence | None, selected: NodeId | None, hint: str
    ) -> None:
        """The selected word's message comes first, then the gravest. The tooltip has them all."""
        others = {layer: marks[layer] for layer in marks if layer != SEARCH_LAYER}
        told = [pair for pair in reversed(styled_marks(others, theme().colors)) if pair[0].message]
        told.sort(key=lambda pair: pair[0].node != selected)
        names = (
            {word.id: f"{word.id} “{word.form}”: " for word in sentence.nodes} if sentence and told else {}
        )
        lines = [(names.get(mark.node, "") if mark.node else "") + mark.message for mark, _ in told]
        before = self.text, self.ending, self._fill
        self.text = " ".join(lines[0].split()) if lines else hint
        self.ending = f"  (and {len(lines) - 1} more)" if lines[1:] else ""
        self._fill = told[0][1].fill if told else None
        self.setToolTip(plain_tooltip("\n".join(lines[:20])))
        if (self.text, self.ending, self._fill) != before:
            self.setAccessibleName(self.text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, colors = self.fontMetrics(), theme().colors
        room = self.width() - 3 * PADDING - metrics.horizontalAdvance(self.ending)
        text = metrics.elidedText(self.text, Qt.TextElideMode.ElideRight, room) + self.ending
        width = metrics.horizontalAdvance(text) + 2 * PADDING
        place = QRectF(self.width() - width, 1, width, self.height() - 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._fill:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self._fill))
                painter.drawRoundedRect(place, 6, 6)
            painter.setPen(colors.text if self._fill else colors.muted)
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)
