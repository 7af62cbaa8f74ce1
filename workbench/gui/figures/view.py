"""Shows a figure that is laid out again for the room and the zoom, and says what was clicked in it."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from workbench.drawing.figure import Figure, Spot
from workbench.drawing.kit import Kit
from workbench.drawing.shapes import Point
from workbench.drawing.style import Palette
from workbench.gui.canvas import QtCanvas, palette_of, text_width
from workbench.gui.theme import theme

MARGIN = 16


class FigureView(QScrollArea):
    clicked = Signal(object)
    """The key of a spot."""

    def __init__(self, name: str, draw: Callable[[Kit], Figure]) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(name)
        self._draw = draw
        self.sheet = Sheet()
        self.setWidget(self.sheet)
        self.sheet.clicked.connect(self.clicked)

    def set_zoom(self, zoom: float) -> None:
        self.sheet.zoom = zoom
        self.redraw()

    def redraw(self) -> None:
        # Room for the scroll bar is always left, or its coming and going would change the layout.
        room = (self.width() - self.verticalScrollBar().sizeHint().width()) / self.sheet.zoom - 2 * MARGIN
        self.sheet.show_figure(self._draw(Kit(text_width, max(room, 300))).padded(MARGIN, MARGIN))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.redraw()


class Sheet(QWidget):
    clicked = Signal(object)

    def __init__(self, *, on_paper: bool = False) -> None:
        super().__init__(mouseTracking=True)
        self._on_paper = on_paper
        self.figure, self.zoom = Figure(), 1.0
        theme().changed.connect(self.update)

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self.setMinimumSize(math.ceil(figure.width * self.zoom), math.ceil(figure.height * self.zoom))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = Palette() if self._on_paper else palette_of(theme().colors)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(palette.canvas))
            painter.scale(self.zoom, self.zoom)
            self.figure.paint(QtCanvas(painter), palette)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._spot_at(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if spot := self._spot_at(event.position().toPoint()):
            self.clicked.emit(spot.key)

    def _spot_at(self, position: QPoint) -> Spot | None:
        point = Point(position.x() / self.zoom, position.y() / self.zoom)
        return next((spot for spot in self.figure.spots if spot.box.contains(point)), None)
