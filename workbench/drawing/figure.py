"""Figures that are put together from smaller ones, and then painted on any canvas."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from workbench.drawing.paint import Canvas, Drawing
from workbench.drawing.shapes import MARGIN, Box, Curve, Layout, Point, Text
from workbench.drawing.style import Palette

Ink = str | tuple[str, float]
"""The name of a colour of the palette, or that and how strongly it tints the canvas."""


def color_of(ink: Ink, palette: Palette) -> str:
    name, share = (ink, 1.0) if isinstance(ink, str) else ink
    channels = zip(
        *(bytes.fromhex(color[1:]) for color in (getattr(palette, name), palette.canvas)), strict=True
    )
    return "#" + bytes(round(share * tint + (1 - share) * base) for tint, base in channels).hex()


class Spot(NamedTuple):
    """A place that can be clicked."""

    box: Box
    key: Any


@dataclass(frozen=True)
class Figure:
    """Its top left corner is at (0, 0)."""

    width: float = 0
    height: float = 0
    parts: tuple[tuple[Point, Drawing], ...] = ()
    spots: tuple[Spot, ...] = ()
    scale: float = 1
    """How many px of a page each unit takes. It applies to a finished figure, not to a part."""

    @classmethod
    def drawn(cls, width: float, height: float, draw: Drawing) -> "Figure":
        return cls(width, height, ((Point(0, 0), draw),))

    @property
    def bounds(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def paint(self, canvas: Canvas, palette: Palette) -> None:
        for corner, draw in self.parts:
            draw(_Shifted(canvas, corner), palette)

    def padded(self, x: float, y: float) -> "Figure":
        return placed([(x, y, self)], self.width + 2 * x, self.height + 2 * y)

    def within(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> "Figure":
        """In a space of at least this size. 0 is left or top, and 1 is right or bottom."""
        width, height = max(width, self.width), max(height, self.height)
        return placed([(across * (width - self.width), down * (height - self.height), self)], width, height)

    def framed(
        self, fill: Ink | None, outline: Ink | None = None, radius: float = 7, dashed: bool = False
    ) -> "Figure":
        def draw(canvas: Canvas, palette: Palette) -> None:
            inside, line = (color_of(ink, palette) if ink else None for ink in (fill, outline))
            canvas.box(self.bounds.grown(-0.6), radius, inside, line, dashed)

        return placed([(0, 0, Figure.drawn(self.width, self.height, draw)), (0, 0, self)])

    def clickable(self, key: Hashable) -> "Figure":
        return Figure(self.width, self.height, self.parts, (*self.spots, Spot(self.bounds, key)))


def placed(items: Iterable[tuple[float, float, Figure]], width: float = 0, height: float = 0) -> Figure:
    """Later figures lie over earlier ones."""
    parts: list[tuple[Point, Drawing]] = []
    spots: list[Spot] = []
    for x, y, figure in items:
        parts += [(Point(corner.x + x, corner.y + y), draw) for corner, draw in figure.parts]
        spots += [Spot(_moved(box, Point(x, y)), key) for box, key in figure.spots]
        width, height = max(width, x + figure.width), max(height, y + figure.height)
    return Figure(width, height, tuple(parts), tuple(spots))


def layout_figure(layout: Layout, draw: Drawing) -> Figure:
    """Without the layout's margin. Its spots are ("word", ID) and ("arc", the dependent's ID)."""
    spots = [Spot(shape.box, ("word", node)) for node, shape in layout.nodes.items()]
    spots += [Spot(shape.label.box, ("arc", shape.arc.dependent)) for shape in layout.arcs]
    bounds = layout.bounds.grown(-MARGIN)
    moved = placed([(-bounds.left, -bounds.top, Figure(0, 0, ((Point(0, 0), draw),), tuple(spots)))])
    return Figure(bounds.width, bounds.height, moved.parts, moved.spots)


def row(figures: Sequence[Figure], gap: float = 0, down: float = 0) -> Figure:
    height, x, items = max((figure.height for figure in figures), default=0), 0.0, []
    for figure in figures:
        items.append((x, down * (height - figure.height), figure))
        x += figure.width + gap
    return placed(items)


def column(figures: Sequence[Figure], gap: float = 0) -> Figure:
    y, items = 0.0, []
    for figure in filter(lambda figure: figure.height, figures):
        items.append((0.0, y, figure))
        y += figure.height + gap
    return placed(items)


def flow(figures: Sequence[Figure], width: float, gap: float) -> Figure:
    """Side by side as far as they fit, and then on a new line."""
    lines: list[list[Figure]] = [[]]
    for figure in figures:
        if lines[-1] and sum(each.width + gap for each in lines[-1]) + figure.width > width:
            lines.append([])
        lines[-1].append(figure)
    return column([row(line, gap) for line in lines], gap)


def table(
    rows: Sequence[Sequence[Figure]], across: Sequence[float] = (), marked: int | None = None, gap: float = 18
) -> Figure:
    """`across` aligns each column, as in `within`. The `marked` row is highlighted."""
    widths = [max(cell.width for cell in cells) for cells in zip(*rows, strict=True)]
    sides = [*across, *[0.0] * len(widths)]
    lines = [
        row(
            [cell.within(width, 0, side) for cell, width, side in zip(cells, widths, sides, strict=False)],
            gap,
            0.5,
        )
        for cells in rows
    ]
    padded = [line.padded(8, 2) for line in lines]
    return column(
        [line.framed("accent_soft", radius=5) if i == marked else line for i, line in enumerate(padded)]
    )


def _moved(box: Box, by: Point) -> Box:
    return Box(box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y)


class _Shifted(NamedTuple):
    canvas: Canvas
    by: Point

    def curve(self, path: Sequence[Curve], color: str, width: float, dashed: bool) -> None:
        self.canvas.curve([Curve(*map(self._point, curve)) for curve in path], color, width, dashed)

    def polygon(self, corners: Sequence[Point], color: str) -> None:
        self.canvas.polygon(list(map(self._point, corners)), color)

    def box(self, box: Box, radius: float, fill: str | None, outline: str | None, dashed: bool) -> None:
        self.canvas.box(_moved(box, self.by), radius, fill, outline, dashed)

    def text(self, text: Text, color: str) -> None:
        self.canvas.text(text._replace(box=_moved(text.box, self.by)), color)

    def _point(self, point: Point) -> Point:
        return Point(point.x + self.by.x, point.y + self.by.y)
