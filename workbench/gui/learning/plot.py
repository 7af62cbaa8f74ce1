"""Corrections per 100 words over the approved sentences, beside what the base model would have needed."""

import math
from collections.abc import Sequence

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.drawing.routes import polyline
from workbench.drawing.shapes import Box, Curve, Font, Point, Text
from workbench.gui.canvas import QtCanvas, text_width
from workbench.gui.theme import theme
from workbench.training.online.corrections import Corrections, moving_rates

_LINE = 16
_MOST_POINTS = 100


class CorrectionPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Corrections per 100 words")
        self.setFixedHeight(130)
        self.setToolTip(
            "Words with a wrong head, relation, UPOS or features, in each sentence before it was learnt"
        )
        self.corrections: Sequence[Corrections] = ()
        theme().changed.connect(self.update)

    def show_corrections(self, corrections: Sequence[Corrections]) -> None:
        self.setVisible(bool(corrections))
        if corrections is not self.corrections:
            self.corrections = corrections
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.corrections:
            return
        colors, count = theme().colors, len(self.corrections)
        learner, base = zip(*moving_rates(self.corrections, _MOST_POINTS), strict=True)
        top = 10 * max(math.ceil(max(*learner, *base) / 10), 1)
        area = Box(24, 2.6 * _LINE, self.width() - 2, self.height() - _LINE)
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            _write(canvas, "Corrections per 100 words", Font.LABEL, 0, _LINE / 2, colors.text)
            own = f"— learner {learner[-1]:.0f}"
            _write(canvas, own, Font.DETAIL, 0, 1.6 * _LINE, colors.accent)
            left = text_width(own, Font.DETAIL) + 14
            _write(canvas, f"- - base model {base[-1]:.0f}", Font.DETAIL, left, 1.6 * _LINE, colors.muted)
            for value, y in ((top, area.top), (0, area.bottom)):
                canvas.curve([Curve.line(Point(area.left, y), Point(area.right, y))], colors.border, 1, False)
                _write(canvas, str(value), Font.NUMBER, 0, y, colors.muted)
            last, y = f"sentence {count:,}", area.bottom + 0.6 * _LINE
            _write(canvas, "1", Font.NUMBER, area.left, y, colors.muted)
            _write(canvas, last, Font.NUMBER, area.right - text_width(last, Font.NUMBER), y, colors.muted)
            canvas.curve(_line(base, top, area), colors.muted, 1.2, True)
            canvas.curve(_line(learner, top, area), colors.accent, 2, False)


def _line(rates: Sequence[float], top: float, area: Box) -> Sequence[Curve]:
    rates = rates if len(rates) > 1 else [*rates, *rates]
    step = area.width / (len(rates) - 1)
    return polyline(
        *(Point(area.left + n * step, area.bottom - area.height * rate / top) for n, rate in enumerate(rates))
    )


def _write(canvas: QtCanvas, text: str, font: Font, left: float, y: float, color: str) -> None:
    canvas.text(Text(text, font, Box(left, y, left, y), flush=True), color)
