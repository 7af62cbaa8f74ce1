"""The arc view: words in rows, with basic arcs stacked above them and enhanced arcs below.

An arc between two rows is drawn in two halves. Each runs to its row's edge, and ends in a stub that names the
word at the other end. No label can overlap another: arcs that share a stretch of a row are on different
levels, and the words move apart until each label fits between the ends of its own arc.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from workbench.drawing.graph import Graph
from workbench.drawing.horizontal import IndexedArc, OneLine, one_line
from workbench.drawing.levels import Span, stack
from workbench.drawing.line_breaking import row_starts
from workbench.drawing.routes import arch, half_arch, polyline, reverse
from workbench.drawing.shapes import (
    STUB_POINT,
    ArcShape,
    Box,
    Font,
    Layout,
    Measure,
    NodeShape,
    Path,
    Point,
    RowShape,
    Stub,
    Text,
    TokenShape,
)
from workbench.drawing.spacing import NORMAL, Spacing
from workbench.drawing.words import ARROW_LENGTH, LABEL_HEIGHT, cards_of, stub_name
from workbench.treebank.sentence import NodeId

LABEL_REACH = 260  # the label of a long arc stays this near its dependent, so both are on screen
LONGEST_NAME = 16
LEG_CLEARANCE = 2
SHORTEST_HALF = 14
TOKEN_HEIGHT = 26
LINK_CLEARANCE = 5


@dataclass
class _Row:
    """The nodes from `first` up to `stop`. `start` and `end` are x coordinates on the unbroken line."""

    first: int
    stop: int
    start: float
    end: float
    arcs: list[IndexedArc] = field(default_factory=list)
    heights: dict[int, float] = field(default_factory=dict)
    """The y of each arc's level, by the arc's rank."""
    top: float = 0
    bottom: float = 0


def arc_layout(
    graph: Graph,
    measure: Measure,
    width: float = math.inf,
    spacing: Spacing = NORMAL,
    breaks: Collection[NodeId] = (),
) -> Layout:
    """In rows of at most `width`, margins apart. `breaks` are the rows' first nodes in an earlier layout."""
    if not graph.nodes:
        return Layout({})
    line = one_line(graph, cards_of(graph.nodes, measure, width), measure, spacing)
    for letters in (int(max(3, min(LONGEST_NAME, width / 33))), 0):  # Shorter names may let a row fit.
        names = [stub_name(node, letters, measure) for node in graph.nodes]
        wrapping = _Wrapping(graph, line, names, width, spacing, breaks)
        if wrapping.width <= max(width, *line.widths) + 1e-6:
            break
    return wrapping.layout()


class _Wrapping:
    def __init__(
        self,
        graph: Graph,
        line: OneLine,
        names: list[tuple[str, float]],
        width: float,
        spacing: Spacing,
        breaks: Collection[NodeId],
    ) -> None:
        self._graph, self._line, self._spacing = graph, line, spacing
        self._direction = -1 if graph.right_to_left else 1
        self._names = names
        kept = {index for index, node in enumerate(graph.nodes) if node.id in breaks}
        self._rows = self._break_into_rows(row_starts(line, self._stub_room, width, kept))
        self._row_of = [row for row in self._rows for _ in range(row.first, row.stop)]
        self._assign_arcs_to_rows()
        self.width = max(row.end - row.start for row in self._rows)
        self._nodes: list[NodeShape] = []
        self._tokens: list[TokenShape] = []
        self._undersides: list[float] = []
        """Where enhanced arcs meet each node: under its card, or under its multiword token."""

    def layout(self) -> Layout:
        top = None
        for row in self._rows:
            self._place_row(row, top)
            top = row.bottom + self._spacing.row_gap
        left, right = sorted((0, self._direction * self.width))
        return Layout(
            {shape.node.id: shape for shape in self._nodes},
            tuple(map(self._arc_shape, self._line.arcs)),
            tuple(self._tokens),
            self._graph.faulty,
            tuple(
                RowShape(
                    tuple(node.id for node in self._graph.nodes[row.first : row.stop]),
                    Box(left, row.top, right, row.bottom),
                )
                for row in self._rows
            ),
        )

    def _break_into_rows(self, firsts: list[int]) -> list[_Row]:
        rows = pairwise([*firsts, len(self._graph.nodes)])
        return [_Row(first, stop, *self._extent(first, stop - 1)) for first, stop in rows]

    def _extent(self, first: int, last: int) -> Span:
        centres, widths = self._line.centres, self._line.widths
        return centres[first] - widths[first] / 2, centres[last] + widths[last] / 2

    def _assign_arcs_to_rows(self) -> None:
        """Gives each arc to the rows of its ends, and widens those to hold its stubs."""
        for arc in self._line.arcs:
            self._row_of[arc.dependent].arcs.append(arc)
            if arc.head is not None and self._row_of[arc.head] is not self._row_of[arc.dependent]:
                self._row_of[arc.head].arcs.append(arc)
                left, right = sorted((arc.head, arc.dependent))
                upper, lower = self._row_of[left], self._row_of[right]
                upper.end = max(upper.end, self._leg(arc, left) + self._stub_room(arc, left))
                lower.start = min(lower.start, self._leg(arc, right) - self._stub_room(arc, right))

    def _leg(self, arc: IndexedArc, node: int) -> float:
        return self._line.centres[node] + (arc.dependent_offset if node == arc.dependent else arc.head_offset)

    def _stub_room(self, arc: IndexedArc, node: int) -> float:
        assert arc.head is not None
        if node == arc.head:
            return STUB_POINT + self._names[arc.dependent][1] + SHORTEST_HALF
        return STUB_POINT + self._names[arc.head][1] + arc.label_width + 2 * self._spacing.label_margin

    def _x(self, on_line: float, row: _Row) -> float:
        return self._direction * (on_line - row.start)

    def _place_row(self, row: _Row, top: float | None) -> None:
        """With no `top`, the row's words start at y = 0."""
        above = self._distances(row, [arc for arc in row.arcs if not arc.arc.below])
        below = self._distances(row, [arc for arc in row.arcs if arc.arc.below])
        rise = max(above.values()) + LABEL_HEIGHT / 2 if above else 0
        y = 0 if top is None else top + rise
        for index in range(row.first, row.stop):
            self._nodes.append(self._line.cards[index].place(self._x(self._line.centres[index], row), y))
            self._undersides.append(self._nodes[-1].box.bottom + LEG_CLEARANCE)
        self._place_tokens(row, max(shape.box.bottom for shape in self._nodes[row.first :]))
        floor = max(self._undersides[row.first :])
        row.heights = {rank: y - distance for rank, distance in above.items()}
        row.heights |= {rank: floor + distance for rank, distance in below.items()}
        row.top = y - rise
        row.bottom = floor + max(below.values()) + LABEL_HEIGHT / 2 if below else floor

    def _distances(self, row: _Row, arcs: list[IndexedArc]) -> dict[int, float]:
        """How far from the words each arc runs, by its rank."""

        def clipped(arc: IndexedArc) -> Span:
            return max(arc.span[0], row.first - 1), min(arc.span[1], row.stop)

        spans = {arc.rank: clipped(arc) for arc in arcs}
        order = sorted((arc.head is None, spans[arc.rank][1] - spans[arc.rank][0], arc.rank) for arc in arcs)
        ranks = [rank for _, _, rank in order]
        first, step = self._spacing.first_level, self._spacing.level_step
        levels = stack([spans[rank] for rank in ranks])
        return {rank: first + (level - 1) * step for rank, level in zip(ranks, levels, strict=True)}

    def _place_tokens(self, row: _Row, floor: float) -> None:
        for token, first, last, width in self._line.tokens:
            words = range(max(first, row.first), min(last + 1, row.stop))
            if not words:
                continue
            span = Box.around([self._nodes[words[0]].box, self._nodes[words[-1]].box])
            start, end = self._extent(words[0], words[-1])
            form = token.form
            if width > end - start + 0.01:  # The token is itself split between rows.
                form, width = "…", Font.DETAIL.size
            label = Box.at(Point(self._x((start + end) / 2, row), floor + 17), width, Font.DETAIL.line_height)
            bracket = Box(span.left + 4, floor + 2, span.right - 4, floor + 7)
            self._tokens.append(TokenShape(token, bracket, Text(form, Font.DETAIL, label)))
            for word in words:
                self._undersides[word] = floor + TOKEN_HEIGHT

    def _foot(self, arc: IndexedArc, node: int) -> Point:
        y = self._undersides[node] if arc.arc.below else self._nodes[node].box.top - LEG_CLEARANCE
        return Point(self._x(self._leg(arc, node), self._row_of[node]), y)

    def _stub(self, arc: IndexedArc, node: int, named: int) -> Stub:
        """At the edge of `node`'s row that is toward `named`."""
        name, width = self._names[named]
        outward = self._direction if named > node else -self._direction
        edge = self._direction * self.width if named > node else 0
        centre = Point(edge - outward * (STUB_POINT + width / 2), self._row_of[node].heights[arc.rank])
        text = Text(name, Font.DETAIL, Box.at(centre, width, LABEL_HEIGHT - 2))
        return Stub(self._graph.nodes[named].id, text, outward)

    def _arc_shape(self, arc: IndexedArc) -> ArcShape:
        row, tip = self._row_of[arc.dependent], self._foot(arc, arc.dependent)
        level = row.heights[arc.rank]
        end = Point(tip.x, tip.y + (ARROW_LENGTH - 1 if arc.arc.below else 1 - ARROW_LENGTH))
        foot = start = Point(tip.x, level) if arc.head is None else self._foot(arc, arc.head)
        route = partial(_whole_route, start, end, level)
        stubs: tuple[Stub, ...] = ()
        link: Path = ()
        if arc.head is not None and self._row_of[arc.head] is not row:
            stubs = self._stub(arc, arc.dependent, arc.head), self._stub(arc, arc.head, arc.dependent)
            start = stubs[0].joint
            route = partial(_cut_route, foot, stubs, end)
            lower = self._row_of[max(arc.head, arc.dependent)]
            link = _link(stubs, lower.top - self._spacing.row_gap / 2)

        half_width, half_height = arc.label_width / 2, LABEL_HEIGHT / 2
        reach = max(LABEL_REACH, half_width + self._spacing.label_margin)
        middle = tip.x + max(-reach, min(reach, (start.x - tip.x) / 2))
        label = Box(middle - half_width, level - half_height, middle + half_width, level + half_height)
        bounds = Box(
            min(tip.x - ARROW_LENGTH, foot.x - ARROW_LENGTH, label.left),
            min(tip.y, foot.y, label.top),
            max(tip.x + ARROW_LENGTH, foot.x + ARROW_LENGTH, label.right),
            max(tip.y, foot.y, label.bottom),
        )
        if stubs:
            bounds = Box.around([bounds, *(stub.name.box for stub in stubs)])
        text = Text(arc.arc.label, Font.LABEL, label)
        return ArcShape(arc.arc, route, tip, text, bounds, arc.crossing, stubs, link)


def _whole_route(start: Point, end: Point, level: float) -> tuple[Path, ...]:
    return (arch(start, end, level),)


def _cut_route(foot: Point, stubs: tuple[Stub, ...], end: Point) -> tuple[Path, ...]:
    return half_arch(foot, stubs[1].joint), reverse(half_arch(end, stubs[0].joint))


def _link(stubs: tuple[Stub, ...], gutter: float) -> Path:
    """From stub to stub, through the margins and the gap between the rows."""
    (start, start_x), (end, end_x) = (
        (stub.point, stub.point.x + stub.outward * LINK_CLEARANCE) for stub in stubs
    )
    corners = Point(start_x, start.y), Point(start_x, gutter), Point(end_x, gutter), Point(end_x, end.y)
    return polyline(start, *corners, end)
