"""Chooses the layout and the zoom that show a sentence best in a view of a given size."""

import math
from collections.abc import Collection
from typing import NamedTuple

from workbench.drawing.arcs import arc_layout
from workbench.drawing.graph import Graph
from workbench.drawing.shapes import MARGIN, Layout, Measure
from workbench.drawing.spacing import COMPACT, NORMAL
from workbench.drawing.tree import tree_layout
from workbench.treebank.sentence import NodeId

SMALLEST_ZOOM, LARGEST_ZOOM = 0.05, 4.0
READABLE_ZOOM = 0.8  # no sentence is shown smaller unless the user asks
SCROLLING_ZOOM = 0.9  # for one line or a tree that does not fit
FITTED_ZOOMS = (
    1.2,
    1.1,
    1.0,
    0.9,
    0.85,
    READABLE_ZOOM,
)  # steps leave slack, so that most edits keep the zoom


class Arrangement(NamedTuple):
    tree: bool = False
    wrap: bool = True
    compact: bool = False

    @property
    def has_rows(self) -> bool:
        return self.wrap and not self.tree


class Fit(NamedTuple):
    layout: Layout
    zoom: float
    compact: bool


def lay_out(
    graph: Graph, measure: Measure, arrangement: Arrangement, width: float, breaks: Collection[NodeId] = ()
) -> Layout:
    """`width` includes the margins."""
    if arrangement.tree:
        return tree_layout(graph, measure)
    room = max(width - 2 * MARGIN, 1) if arrangement.wrap else math.inf
    return arc_layout(graph, measure, room, COMPACT if arrangement.compact else NORMAL, breaks)


class Fitter(NamedTuple):
    graph: Graph
    measure: Measure
    arrangement: Arrangement
    width: float
    height: float

    def at_zoom(self, zoom: float, compact: bool = False, breaks: Collection[NodeId] = ()) -> Fit:
        arrangement = self.arrangement._replace(compact=compact or self.arrangement.compact)
        layout = lay_out(self.graph, self.measure, arrangement, self.width / zoom, breaks)
        return Fit(layout, zoom, arrangement.compact)

    def readable(self) -> Fit:
        """All of the sentence if that can be read, with compact spacing if need be. Otherwise it scrolls."""
        fit = self._enlarged(self.at_zoom(READABLE_ZOOM))
        if not self.arrangement.has_rows:
            return fit if self.shows_all(fit) else fit._replace(zoom=SCROLLING_ZOOM)
        if not self.shows_all(fit):
            return fit if fit.compact else self._enlarged(self.at_zoom(READABLE_ZOOM, compact=True))
        if len(fit.layout.rows) > 1:  # Shorter rows allow larger type, taken if it cuts no more arcs.
            for zoom in (1.0, 0.9):
                if zoom <= fit.zoom:
                    break
                larger = self.at_zoom(zoom)
                if self.shows_all(larger) and larger.layout.cut_count <= fit.layout.cut_count:
                    return self._enlarged(larger)
        return fit

    def whole(self) -> Fit:
        """All of the sentence, however small that makes it."""
        fit = self.readable()
        while not self.shows_all(fit) and fit.zoom > SMALLEST_ZOOM:
            needed = self._zoom_to_show(fit.layout)
            if self.arrangement.has_rows:  # Longer rows are fewer, so a smaller step is enough.
                zoom = min(0.95 * fit.zoom, math.sqrt(needed * fit.zoom))
                fit = self.at_zoom(max(zoom, SMALLEST_ZOOM), compact=True)
            else:
                fit = fit._replace(zoom=max(needed, SMALLEST_ZOOM))
        return fit

    def after_edit(self, before: Fit) -> Fit:
        """With the same rows, spacing and zoom, as far as that hides nothing that was in view."""
        fit = self.at_zoom(min(before.zoom, READABLE_ZOOM), before.compact, before.layout.breaks)
        fit = self._enlarged(fit, before.zoom)
        if self.shows_all(fit):
            return fit
        if self.shows_all(before):
            return self.readable() if before.zoom >= READABLE_ZOOM else self.whole()
        return fit if self.arrangement.has_rows else fit._replace(zoom=before.zoom)

    def shows_all(self, fit: Fit) -> bool:
        return fit.zoom <= self._zoom_to_show(fit.layout) + 1e-9

    def _zoom_to_show(self, layout: Layout) -> float:
        return min(self.width / layout.bounds.width, self.height / layout.bounds.height)

    def _enlarged(self, fit: Fit, limit: float = math.inf) -> Fit:
        limit = min(limit, self._zoom_to_show(fit.layout))
        return fit._replace(zoom=next((zoom for zoom in FITTED_ZOOMS if zoom <= limit), fit.zoom))
