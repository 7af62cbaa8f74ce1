"""A small button for one of the parser's choices: its key, its name, and its probability as a bar."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from workbench.gui.messages import plain_tooltip
from workbench.gui.theme import text_font, theme
from workbench.pipeline.opinions import percent

PADDING = 7
_CENTRED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Chip(QAbstractButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.key, self.name, self.probability, self.is_present = key, "", 0.0, False
        self.setFont(text_font(0.95))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def offer(self, name: str, probability: float, *, is_present: bool) -> None:
        self.name, self.probability, self.is_present = name, probability, is_present
        self.setAccessibleName(f"{name}, {percent(probability)}")
        verb = "Confirm" if is_present else "Take"
        self.setToolTip(plain_tooltip(f"{verb} {name}, {percent(probability)} ({self.key})", wrap=False))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(self.fontMetrics().horizontalAdvance(self.name) + 2, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._key_width() + self._share_width() + PADDING, self.fontMetrics().height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, box = theme().colors, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        outline = QPainterPath()
        outline.addRoundedRect(box, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(colors.hover if self.underMouse() else colors.canvas))
            painter.setClipRect(QRectF(0, 0, self.width() * self.probability, self.height()))
            painter.fillPath(outline, QColor(colors.accent_soft))
            painter.setClipping(False)
            painter.setPen(QColor(colors.accent if self.is_present else colors.border))
            painter.drawPath(outline)

            middle = box.adjusted(self._key_width(), 0, -self._share_width() - PADDING + 1, 0)
            name = self.fontMetrics().elidedText(self.name, Qt.TextElideMode.ElideRight, int(middle.width()))
            painter.setPen(QColor(colors.text))
            painter.drawText(middle, _CENTRED, name)
            painter.setPen(QColor(colors.muted))
            inner = box.adjusted(PADDING, 0, -PADDING, 0)
            painter.drawText(inner, _CENTRED | Qt.AlignmentFlag.AlignRight, percent(self.probability))
            painter.setFont(text_font(0.85, bold=True))
            painter.setPen(QColor(colors.accent))
            painter.drawText(inner, _CENTRED, self.key)

    def _key_width(self) -> int:
        return QFontMetrics(text_font(0.85, bold=True)).horizontalAdvance(self.key) + 2 * PADDING

    def _share_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(percent(self.probability)) + PADDING
