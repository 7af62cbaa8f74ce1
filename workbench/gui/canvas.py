"""Qt's side of drawing: text widths from real fonts, and a canvas over a QPainter."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGuiApplication, QPainter, QPainterPath, QPen

from workbench.drawing.paint import DASHES, LINE
from workbench.drawing.shapes import Box, Curve, Font, Point, Text
from workbench.drawing.style import Palette
from workbench.gui.theme import Colors


@cache
def palette_of(colors: Colors) -> Palette:
    return Palette(**{field.name: getattr(colors, field.name) for field in fields(Palette)})


@cache
def qt_font(font: Font) -> QFont:
    result = QGuiApplication.font()
    result.setPixelSize(font.size)
    result.setWeight(QFont.Weight.DemiBold if font.bold else QFont.Weight.Normal)
    # Unhinted widths scale with the zoom, so one layout serves every size.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


@lru_cache(maxsize=20_000)
def text_width(text: str, font: Font) -> float:
    return QFontMetricsF(qt_font(font)).horizontalAdvance(text)


def qt_rect(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


class QtCanvas:
    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        # Each text takes its direction from its own letters, whatever the interface's is.
        painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)

    def curve(self, path: Sequence[Curve], color: str, width: float, dashed: bool) -> None:
        line = QPainterPath(QPointF(*path[0].start))
        for start, first, second, end in path:
            if (first, second) == (start, end):
                line.lineTo(*end)
            else:
                line.cubicTo(*first, *second, *end)
        self._painter.strokePath(line, _pen(color, width, dashed))

    def polygon(self, corners: Sequence[Point], color: str) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(_color(color))
        self._painter.drawPolygon([QPointF(*corner) for corner in corners])

    def box(self, box: Box, radius: float, fill: str | None, outline: str | None, dashed: bool) -> None:
        self._painter.setPen(_pen(outline, LINE, dashed) if outline else Qt.PenStyle.NoPen)
        self._painter.setBrush(_color(fill) if fill else Qt.BrushStyle.NoBrush)
        self._painter.drawRoundedRect(qt_rect(box), radius, radius)

    def text(self, text: Text, color: str) -> None:
        self._painter.setFont(qt_font(text.font))
        self._painter.setPen(_color(color))
        left = text.box.left if text.flush else text.box.centre.x - text_width(text.text, text.font) / 2
        self._painter.drawText(QPointF(left, text.baseline), text.text)


@cache
def _color(name: str) -> QColor:
    return QColor(name)


@cache
def _pen(color: str, width: float, dashed: bool) -> QPen:
    pen = QPen(_color(color), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern(list(DASHES))
    return pen
