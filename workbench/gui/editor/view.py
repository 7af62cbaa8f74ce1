"""A read-only diagram. It fits a graph to its size, keeps one word in view, and lights up the hovered arc."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from workbench.drawing.fitting import LARGEST_ZOOM, SMALLEST_ZOOM, Arrangement, Fit, Fitter
from workbench.drawing.graph import DrawnArc, Graph
from workbench.drawing.hits import Hit, hit_at
from workbench.drawing.paint import arc_style, paint, paint_arc
from workbench.drawing.shapes import Box, Layout, Point
from workbench.drawing.style import Palette, Style, Styles
from workbench.gui.canvas import QtCanvas, ScreenCanvas, palette_of, text_width
from workbench.gui.editor.head_tag import head_tag, paint_head_tag, with_room_for_tag
from workbench.gui.editor.zoom_area import ZoomArea
from workbench.gui.messages import plain_tooltip
from workbench.gui.theme import theme
from workbench.treebank.sentence import NodeId

ZOOM_STEP = 1.2
WORD_ROW = 0.66  # how far down the window a single row of words stands, where the arcs allow

_Anchor = tuple[NodeId, QPointF]
"""A node, and where the top of its card is on the screen."""


class DiagramView(ZoomArea):
    node_clicked = Signal(object)
    """The NodeId of a word, of the dependent of an arc, or of the word that a stub names."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", "canvas")
        self.setAccessibleName("Dependency diagram")
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Nothing behind it is painted.
        self.graph = Graph()
        self.styles = Styles()
        self.arrangement = Arrangement()
        self.selected: NodeId | None = None
        """Stays in view, with its label and head, through every change but the user's own scrolling."""
        self.hovered_arc: DrawnArc | None = None
        self._fit = Fit(Layout({}), 1, False)
        self._chosen_zoom: float | None = None
        self._whole = False  # whether to fit this sentence, however small that makes it
        self._scrolled_away = False
        self._pan_from: QPointF | None = None
        self.scrolled.connect(self._note_scrolling)
        theme().changed.connect(self.viewport().update)

    @property
    def shapes(self) -> Layout:
        return self._fit.layout

    def show_graph(
        self, graph: Graph, styles: Styles | None = None, arrangement: Arrangement | None = None
    ) -> None:
        """Another sentence, from its beginning."""
        self.graph, self.styles, self.hovered_arc = graph, styles or Styles(), None
        self.arrangement, self._whole = arrangement or self.arrangement, False
        self._show(self._best_fit(), None)

    def update_graph(self, graph: Graph, *, refit: bool = False) -> None:
        """The same sentence, changed. Unless `refit`, the words keep their rows and places if they can."""
        if graph == self.graph:
            return
        anchor, self.graph = self._anchor(), graph
        if refit:
            self._show(self._best_fit(), anchor, centred=True)
        elif self._chosen_zoom:
            self._show(self._fitter().at_zoom(self._chosen_zoom, breaks=self.shapes.breaks), anchor)
        else:
            self._show(self._fitter().after_edit(self._fit), anchor)

    def set_styles(self, styles: Styles) -> None:
        self.styles = styles
        self.viewport().update()

    def select(self, node: NodeId | None) -> None:
        self.selected = node
        self.follow_selection()

    def follow_selection(self) -> None:
        self._scrolled_away = False
        if self.selected:
            self.reveal(self.selected)

    def zoom_in(self) -> None:
        self.set_zoom(self.zoom * ZOOM_STEP)

    def zoom_out(self) -> None:
        self.set_zoom(self.zoom / ZOOM_STEP)

    def set_zoom(self, zoom: float, around: QPointF | None = None) -> None:
        """This zoom then holds for other sentences too, until `fit`. The rows are broken again for it."""
        self._chosen_zoom = min(max(zoom, SMALLEST_ZOOM), LARGEST_ZOOM)
        anchor = self._anchor(around)
        if anchor and around is not None:
            anchor = anchor[0], around + (anchor[1] - around) * (self._chosen_zoom / self.zoom)
        self._show(self._best_fit(), anchor, centred=around is None)

    def fit(self) -> None:
        """Shows all of this sentence. Later ones are fitted as far as they stay readable."""
        self._chosen_zoom, self._whole = None, True
        self._show(self._best_fit(), None)

    def reframe(self) -> None:
        """Adapts to a new size of the widget. A long sentence keeps the place that it was scrolled to."""
        self._show(self._best_fit(), self._anchor(), centred=True)

    def reveal(self, node: NodeId) -> None:
        """Scrolls to a node with its label and head, or to as much of that as there is room for."""
        shapes, node = self.shapes, self.graph.shown_as.get(node, node)
        if node not in shapes.nodes:
            return
        word, arc = shapes.nodes[node].box, shapes.basic_arc_to(node)
        tagged = with_room_for_tag(word)
        wanted = [tagged, word]
        if arc:
            labelled = Box.around([word, arc.label.box])
            headed = Box.around([labelled, shapes.head_box(arc) or word])
            wanted = [headed, Box.around([labelled, tagged]), *wanted]
            if not self.visible_area().encloses(headed) and (row := shapes.row_of(node)):
                wanted.insert(0, row.box)  # If it must scroll, the whole row may as well show.
        if not any(self.scroll_to(box) for box in wanted):
            # The card itself is too large, with many features in a low window. Its form is at its top.
            size = self.visible_area()
            width, height = min(word.width, size.width - 1), min(word.height, size.height - 1)
            self.scroll_to(Box.at(Point(word.centre.x, word.top + height / 2), width, height))

    def hit(self, position: QPointF) -> Hit | None:
        return hit_at(self.shapes, self.to_layout(position))

    def tooltip_for(self, hit: Hit) -> str:
        if hit.arc in self.graph.faulty:
            return "This arc is part of a cycle, or its head is missing."
        crossing = any(shape.crossing and shape.arc == hit.arc for shape in self.shapes.arcs)
        return "This arc crosses another." if crossing else ""

    def hover(self, arc: DrawnArc | None) -> None:
        if arc != self.hovered_arc:
            self.hovered_arc = arc
            self.viewport().update()

    def paint_overlay(self, canvas: QtCanvas) -> None:
        """Draws over the diagram, in the layout's coordinates."""
        if self.selected and (tag := head_tag(self.graph, self.shapes, self.selected, self.visible_area())):
            paint_head_tag(canvas, tag)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = palette_of(theme().colors)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), palette.canvas)
            painter.setTransform(self.transform())
            canvas = ScreenCanvas(painter)
            paint(self.shapes, canvas, palette, self.styles, self.visible_area().grown(8))
            self._paint_hovered_arc(canvas, palette)
            self.paint_overlay(canvas)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._scrolled_away:  # A scroll bar that appears may cover the selection.
            self.follow_selection()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        # Only the whole widget's size counts here: the viewport's also changes with the scroll bars.
        if event.type() == QEvent.Type.Resize:
            self.reframe()
        return handled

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
        if event.type() == QEvent.Type.Leave:
            self.hover(None)
        return super().viewportEvent(event)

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
            self.node_clicked.emit(hit.named or hit.node)
        elif event.button() != Qt.MouseButton.RightButton:
            self._pan_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_from is not None and event.buttons():
            self.scroll_by(self._pan_from - event.position())
            self._pan_from = event.position()
        elif not event.buttons():
            hit = self.hit(event.position())
            self.hover(hit.arc if hit else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pan_from = None

    def _note_scrolling(self) -> None:
        self._scrolled_away = True

    def _paint_hovered_arc(self, canvas: QtCanvas, palette: Palette) -> None:
        for shape in self.shapes.arcs if self.hovered_arc else ():
            if shape.arc == self.hovered_arc:
                style = arc_style(shape, self.shapes, palette, self.styles)
                paint_arc(canvas, shape, style.over(Style(palette.accent, heavy=True, traced=True)), palette)

    def _fitter(self) -> Fitter:
        # Room for the scroll bar is always left, or its coming and going would change the rows.
        size, bar = self.maximumViewportSize(), self.verticalScrollBar().sizeHint().width()
        width, height = max(size.width() - bar - 1, 1), max(size.height() - 1, 1)
        return Fitter(self.graph, text_width, self.arrangement, width, height)

    def _best_fit(self) -> Fit:
        fitter = self._fitter()
        if self._chosen_zoom:
            return fitter.at_zoom(self._chosen_zoom)
        return fitter.whole() if self._whole else fitter.readable()

    def _anchor(self, near: QPointF | None = None) -> _Anchor | None:
        """The node to hold still: the nearest to `near`, else the selected one, else the first in view."""
        nodes, area = self.shapes.nodes, self.visible_area()
        in_view = [node for node, shape in nodes.items() if area.encloses(shape.box)]
        if near is not None and nodes:
            point = self.to_layout(near)
            node = min(nodes, key=lambda node: nodes[node].box.distance_to(point))
        elif self.selected in in_view:
            node = self.selected
        elif in_view and (self.horizontalScrollBar().maximum() or self.verticalScrollBar().value()):
            node = in_view[0]
        else:
            return None
        box = self.to_screen(nodes[node].box)
        return node, QPointF(box.center().x(), box.top())

    def _show(self, fit: Fit, anchor: _Anchor | None, *, centred: bool = False) -> None:
        """With `centred`, the anchor counts only in a direction in which the diagram scrolls."""
        self._fit, bounds, size = fit, fit.layout.bounds, self.maximumViewportSize()
        spare_x, spare_y = size.width() - bounds.width * fit.zoom, size.height() - bounds.height * fit.zoom
        left = spare_x / 2 if spare_x > 0 else spare_x if self.graph.right_to_left else 0
        top = max(spare_y, 0) / 2
        if len(fit.layout.rows) == 1:
            top = size.height() * WORD_ROW + bounds.top * fit.zoom
        if anchor and (shape := fit.layout.nodes.get(self.graph.shown_as.get(anchor[0], anchor[0]))):
            if spare_x < 0 or not centred:
                left = anchor[1].x() - (shape.box.centre.x - bounds.left) * fit.zoom
            if spare_y < 0 or not centred:
                top = anchor[1].y() - (shape.box.top - bounds.top) * fit.zoom
        self.set_extent(bounds, fit.zoom, Point(bounds.left, bounds.top), QPointF(left, top))
        self.follow_selection()
