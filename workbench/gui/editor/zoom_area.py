"""A scroll area over a drawing of any size, with zoom, panning and the mapping between the two."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from workbench.drawing.shapes import Box, Point
from workbench.gui.canvas import qt_rect


class ZoomArea(QAbstractScrollArea):
    view_changed = Signal()
    """Something in the drawing may now be elsewhere on the screen."""
    scrolled = Signal()
    """The user moved the view."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.zoom = 1.0
        self._bounds = Box(0, 0, 0, 0)
        self._offset = QPointF()  # where the drawing's origin is in the viewport
        self._setting_scroll_bars = False
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(24)

    def transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self._offset.x(), self._offset.y())

    def to_screen(self, box: Box) -> QRectF:
        """In the viewport's coordinates."""
        return self.transform().mapRect(qt_rect(box))

    def to_layout(self, position: QPointF) -> Point:
        point = (position - self._offset) / self.zoom
        return Point(point.x(), point.y())

    def visible_area(self) -> Box:
        size = self.viewport().size()
        return Box(*self.to_layout(QPointF()), *self.to_layout(QPointF(size.width(), size.height())))

    def set_extent(self, bounds: Box, zoom: float, point: Point, position: QPointF) -> None:
        """Shows a drawing with these bounds, with its `point` as near to `position` as the edges allow."""
        self._bounds, self.zoom = bounds, zoom
        self._move_to(position - QPointF(*point) * zoom)

    def scroll_by(self, distance: QPointF) -> None:
        x = distance.x() if self.horizontalScrollBar().maximum() else 0
        y = distance.y() if self.verticalScrollBar().maximum() else 0
        self.scrolled.emit()
        self._move_to(self._offset - QPointF(x, y))

    def scroll_to(self, box: Box) -> bool:
        """Scrolls as little as shows all of `box`. If the view is too small for it, does nothing."""
        wanted, port = self.to_screen(box), self.viewport().size()
        if wanted.width() > port.width() or wanted.height() > port.height():
            return False
        dx = _shift_into(wanted.left(), wanted.right(), port.width(), port.width() / 6)
        dy = _shift_into(wanted.top(), wanted.bottom(), port.height(), 12)
        if dx or dy:
            self._move_to(self._offset + QPointF(dx, dy))
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._move_to(self._offset)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._setting_scroll_bars:
            self.scrolled.emit()
            self._move_to(self._offset + QPointF(dx, dy))

    def _move_to(self, offset: QPointF) -> None:
        """Goes as near to `offset` as leaves no part hidden while there is blank space opposite."""
        if self._setting_scroll_bars:
            return
        bounds = self._bounds
        width, height = bounds.width * self.zoom, bounds.height * self.zoom
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        spare_x, spare_y = self.viewport().width() - width, self.viewport().height() - height
        left = _clamp(offset.x() + bounds.left * self.zoom, 0, spare_x)
        top = _clamp(offset.y() + bounds.top * self.zoom, 0, spare_y)
        self._offset = QPointF(left - bounds.left * self.zoom, top - bounds.top * self.zoom)
        # If all of it fits once the bars are gone, they must not keep each other on screen.
        whole = self.maximumViewportSize()
        fits = width <= whole.width() and height <= whole.height()
        self._setting_scroll_bars = True
        for bar, spare, start, length in ((across, spare_x, left, width), (down, spare_y, top, height)):
            bar.setRange(0, 0 if fits else max(0, round(-spare)))
            bar.setPageStep(round(length + spare))
            bar.setValue(round(-start))
        self._setting_scroll_bars = False
        self.viewport().update()
        self.view_changed.emit()


def _clamp(value: float, one_end: float, other_end: float) -> float:
    return sorted((value, one_end, other_end))[1]


def _shift_into(start: float, end: float, length: float, margin: float) -> float:
    """How far to move a stretch so that it lies within a length, with a margin if it was outside."""
    if start >= 0 and end <= length:
        return 0
    margin = min(margin, (length - (end - start)) / 2)
    return margin - start if start < 0 else length - margin - end
