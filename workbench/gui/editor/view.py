"""A diagram to look at: it scrolls, zooms, and says what is under the pointer. It edits nothing."""

from dataclasses import fields
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from workbench.drawing.arcs import arc_layout
from workbench.drawing.graph import DrawnArc, Graph
from workbench.drawing.paint import paint
from workbench.drawing.shapes import Box, Layout, Point
from workbench.drawing.style import Palette, Styles
from workbench.drawing.tree import tree_layout
from workbench.gui.canvas import QtCanvas, qt_rect, text_width
from workbench.gui.messages import plain_tooltip
from workbench.gui.theme import Colors, theme
from workbench.treebank.sentence import NodeId

SMALLEST_ZOOM, LARGEST_ZOOM = 0.05, 4.0
FITTED_ZOOMS = (0.8, 1.2)  # a sentence is fitted to the view if that takes a zoom in this range
SCROLLING_ZOOM = 0.9  # and otherwise shown at this one
ZOOM_STEP = 1.2
WORD_ROW = 0.66  # how far down the window the words stand, where the arcs allow


class Hit(NamedTuple):
    """What lies at a point. `part` is a column of the node, or "arc", "label", "token" or the like."""

    node: NodeId
    part: str
    arc: DrawnArc | None = None


@cache
def palette_of(colors: Colors) -> Palette:
    return Palette(**{field.name: getattr(colors, field.name) for field in fields(Palette)})


class DiagramView(QAbstractScrollArea):
    node_clicked = Signal(object)
    """The NodeId of a word, or of the dependent of an arc."""
    view_changed = Signal()
    """Something on the diagram may now be elsewhere on the screen."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setProperty("role", "canvas")
        self.setAccessibleName("Dependency diagram")
        self.graph = Graph()
        self.shapes = Layout({})
        self.styles = Styles()
        self.is_tree = False
        self.zoom = 1.0
        self._automatic_zoom = True
        self._whole = False  # whether to fit this sentence, however small that makes it
        self._offset = QPointF()  # where the layout's origin is in the viewport
        self._setting_scroll_bars = False
        self._pan_from: QPointF | None = None
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(24)
        theme().changed.connect(self.viewport().update)

    def show_graph(
        self, graph: Graph, styles: Styles | None = None, *, tree: bool = False, keep_view: bool = False
    ) -> None:
        """With `keep_view`, as after an edit, the words stay where they are on the screen if they can."""
        if (graph, tree) != (self.graph, self.is_tree):
            self.graph, self.is_tree = graph, tree
            self.shapes = (tree_layout if tree else arc_layout)(graph, text_width)
        self.styles = styles or Styles()
        if keep_view:
            self._move_to(self._offset)
        else:
            self._whole = False
            self._frame()

    def set_styles(self, styles: Styles) -> None:
        self.styles = styles
        self.viewport().update()

    def zoom_in(self) -> None:
        self.set_zoom(self.zoom * ZOOM_STEP)

    def zoom_out(self) -> None:
        self.set_zoom(self.zoom / ZOOM_STEP)

    def set_zoom(self, zoom: float, around: QPointF | None = None) -> None:
        """This zoom then holds for other sentences too, until `fit`."""
        self._automatic_zoom = False
        if around is None:
            around = QPointF(self.viewport().width() / 2, self.viewport().height() * WORD_ROW)
        fixed = QPointF(*self.to_layout(around))
        self.zoom = min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
        self._move_to(around - fixed * self.zoom)

    def fit(self) -> None:
        """Shows all of this sentence. Later ones are fitted as far as they stay readable."""
        self._automatic_zoom = self._whole = True
        self._frame()

    def reveal(self, node: NodeId) -> None:
        """Scrolls as little as shows a node, with its label if both fit."""
        if node not in self.shapes.nodes:
            return
        word = self.shapes.nodes[node].box
        arc = self.shapes.basic_arc_to(node)
        for box in (Box.around([word, arc.label.box]) if arc else word, word):
            wanted, port = self.to_screen(box), self.viewport().rect()
            dx = _shift_into(wanted.left(), wanted.right(), port.width(), port.width() / 6)
            dy = _shift_into(wanted.top(), wanted.bottom(), port.height(), 12)
            self._move_to(self._offset + QPointF(dx, dy))

    def scroll_by(self, distance: QPointF) -> None:
        across, down = bool(self.horizontalScrollBar().maximum()), bool(self.verticalScrollBar().maximum())
        self._move_to(self._offset - QPointF(distance.x() * across, distance.y() * down))

    def to_screen(self, box: Box) -> QRectF:
        """In the viewport's coordinates."""
        return self._transform().mapRect(qt_rect(box))

    def to_layout(self, position: QPointF) -> Point:
        point = (position - self._offset) / self.zoom
        return Point(point.x(), point.y())

    def visible_area(self) -> Box:
        size = self.viewport().size()
        return Box(*self.to_layout(QPointF()), *self.to_layout(QPointF(size.width(), size.height())))

    def hit(self, position: QPointF) -> Hit | None:
        point = self.to_layout(position)
        for node, shape in self.shapes.nodes.items():
            if shape.box.contains(point):
                column, _ = min(shape.lines, key=lambda line: abs(line[1].box.centre.y - point.y))
                return Hit(node, column)
        for token in self.shapes.tokens:
            if Box.around([token.bracket, token.label.box]).contains(point):
                return Hit(NodeId(token.token.first), "token")
        near = [shape for shape in self.shapes.arcs if shape.touches(Box.at(point, 1, 1))]
        for arc in near:
            if arc.label.box.contains(point):
                return Hit(arc.arc.dependent, "label", arc.arc)
        for arc in near:
            if any(curve.distance_to(point) < 4.5 for curve in arc.path):
                return Hit(arc.arc.dependent, "arc", arc.arc)
        return None

    def tooltip_for(self, hit: Hit) -> str:
        if hit.arc in self.graph.faulty:
            return "This arc is part of a cycle, or its head is missing."
        crossing = any(shape.crossing and shape.arc == hit.arc for shape in self.shapes.arcs)
        return "This arc crosses another." if crossing else ""

    def paint_overlay(self, canvas: QtCanvas) -> None:
        """For subclasses to draw over the diagram, in the layout's coordinates."""

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = palette_of(theme().colors)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), palette.canvas)
            painter.setTransform(self._transform())
            canvas = QtCanvas(painter)
            paint(self.shapes, canvas, palette, self.styles, self.visible_area().grown(8))
            self.paint_overlay(canvas)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._move_to(self._offset)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        # Only the whole widget's size counts here: the viewport's also changes with the scroll bars.
        if event.type() == QEvent.Type.Resize:
            self.reframe()
        return handled

    def reframe(self) -> None:
        """Adapts to a new size of the widget. A long sentence keeps the place that it was scrolled to."""
        bar, backward = self.horizontalScrollBar(), self.graph.right_to_left
        read = (bar.maximum() - bar.value() if backward else bar.value()) / self.zoom
        self._frame()
        self.scroll_by(QPointF(read * self.zoom * (-1 if backward else 1), 0))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            hit = self.hit(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), plain_tooltip(self.tooltip_for(hit) if hit else ""), self)
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.set_zoom(self.zoom * (1 + event.value()), event.position())
            return True
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if not self._setting_scroll_bars:
            self._move_to(self._offset + QPointF(dx, dy))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.zoom * ZOOM_STEP ** (turn.y() / 120), event.position())
        elif not turn.x() and (event.modifiers() or not self.verticalScrollBar().maximum()):
            self.scroll_by(QPointF(turn.y() if self.graph.right_to_left else -turn.y(), 0))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = self.hit(event.position())
        if hit and event.button() == Qt.MouseButton.LeftButton:
            self.node_clicked.emit(hit.node)
        elif event.button() != Qt.MouseButton.RightButton:
            self._pan_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None and event.buttons():
            self.scroll_by(self._pan_from - event.position())
            self._pan_from = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_from = None

    def _transform(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self._offset.x(), self._offset.y())

    def _frame(self) -> None:
        """Puts the sentence in the middle, or if it is too long, its beginning in view."""
        bounds, size = self.shapes.bounds, self.maximumViewportSize()
        if self._automatic_zoom:
            fitting = min((size.width() - 1) / bounds.width, (size.height() - 1) / bounds.height)
            fits = self._whole or fitting >= FITTED_ZOOMS[0]
            self.zoom = _between(fitting, SMALLEST_ZOOM, FITTED_ZOOMS[1]) if fits else SCROLLING_ZOOM
        spare = size.width() - bounds.width * self.zoom
        left = spare / 2 if spare > 0 else spare if self.graph.right_to_left else 0
        y = size.height() * WORD_ROW
        if self.is_tree:
            y = max(size.height() - bounds.height * self.zoom, 0) / 2 - bounds.top * self.zoom
        self._move_to(QPointF(left - bounds.left * self.zoom, y))

    def _move_to(self, offset: QPointF) -> None:
        """Goes as near to `offset` as leaves no part hidden while there is blank space opposite."""
        if self._setting_scroll_bars:
            return
        bounds = self.shapes.bounds
        width, height = bounds.width * self.zoom, bounds.height * self.zoom
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        spare_x, spare_y = self.viewport().width() - width, self.viewport().height() - height
        left = _between(offset.x() + bounds.left * self.zoom, 0, spare_x)
        top = _between(offset.y() + bounds.top * self.zoom, 0, spare_y)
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


def _between(value: float, one_end: float, other_end: float) -> float:
    return sorted((value, one_end, other_end))[1]


def _shift_into(start: float, end: float, length: float, margin: float) -> float:
    """How far to move a stretch so that it lies within a length, with a margin if it was outside."""
    if start >= 0 and end <= length:
        return 0
    return margin - start if start < 0 else length - margin - end
