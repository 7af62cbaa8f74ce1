"""The small figures that larger ones are made of: texts, chips, bars and trees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from workbench.drawing.arcs import arc_layout
from workbench.drawing.figure import Figure, Ink, Spot, color_of, column, placed, table
from workbench.drawing.graph import Detail, Enhanced, graph_of
from workbench.drawing.paint import Canvas, paint
from workbench.drawing.shapes import Box, Font, Measure, Text
from workbench.drawing.style import Badge, Palette, Style, Styles
from workbench.treebank.sentence import Sentence

_UNBREAKABLE = regex.compile(r"\s*(?:\p{Han}\p{P}*|[^\s\p{Han}]+)")


class Emphasis(NamedTuple):
    ink: str
    """A colour of the palette that has a `_soft` one too."""
    sign: str = ""


@dataclass(frozen=True)
class Kit:
    measure: Measure
    width: float = 960
    """How wide a figure should be, if it can choose."""

    def text(self, text: str, font: Font = Font.PROSE, ink: Ink = "text", *, flush: bool = True) -> Figure:
        line = Text(text, font, Box(0, 0, self.measure(text, font), font.line_height), flush)
        return Figure.drawn(*line.box[2:], lambda canvas, palette: canvas.text(line, color_of(ink, palette)))

    def paragraph(self, text: str, width: float = 0, font: Font = Font.PROSE, ink: Ink = "text") -> Figure:
        lines: list[str] = []
        for piece in _UNBREAKABLE.findall(text):
            if lines and self.measure(lines[-1] + piece, font) <= (width or self.width):
                lines[-1] += piece
            else:
                lines.append(piece.lstrip())
        return column([self.text(line, font, ink) for line in lines])

    def caption(self, text: str) -> Figure:
        return self.text(text, Font.TAG, "muted")

    def chip(self, text: str, ink: str = "", font: Font = Font.FORM) -> Figure:
        label = self.text(text, font, flush=False).padded(8, 3)
        return label.framed(f"{ink}_soft", ink) if ink else label.framed("panel", "border")

    def bar(self, share: float, length: float, ink: Ink = "accent") -> Figure:
        filled = Figure(max(share * length, 2), 12).framed(ink, radius=3)
        return placed([(0, 0, Figure(length, 12).framed(("faint", 0.25), radius=3)), (0, 0, filled)])

    def table(
        self,
        titles: Sequence[str],
        rows: Sequence[Sequence[str | Figure]],
        across: Sequence[float] = (),
        marked: int | None = None,
        gap: float = 18,
    ) -> Figure:
        cells = [[self.text(c, Font.LABEL) if isinstance(c, str) else c for c in cells] for cells in rows]
        return table(
            [list(map(self.caption, titles)), *cells], across, None if marked is None else marked + 1, gap
        )

    def tree(
        self,
        sentence: Sentence,
        arcs: Mapping[int, Emphasis] | None = None,
        words: Mapping[int, Emphasis] | None = None,
        tags: str = "upos",
    ) -> Figure:
        """Arcs go by their dependents' numbers, and so do the figure's spots."""
        graph = graph_of(sentence.replace(empty_nodes=()), Detail((tags,), Enhanced.NONE))
        graph = replace(
            graph, nodes=tuple(node._replace(loose=False) for node in graph.nodes), faulty=frozenset()
        )
        layout = arc_layout(graph, self.measure)

        def draw(canvas: Canvas, palette: Palette) -> None:
            styles = Styles()
            for arc in graph.arcs:
                if emphasis := (arcs or {}).get(arc.dependent.word):
                    styles.add_arc(arc, _style(emphasis, palette))
            for node in graph.nodes:
                if emphasis := (words or {}).get(node.id.word):
                    styles.add_node(node.id, _style(emphasis, palette))
            paint(layout, canvas, palette, styles)

        spots = [Spot(shape.box, node.word) for node, shape in layout.nodes.items()]
        spots += [Spot(shape.label.box, shape.arc.dependent.word) for shape in layout.arcs]
        bounds = layout.bounds.grown(-8)
        inner = replace(Figure.drawn(0, 0, draw), spots=tuple(spots))
        return replace(placed([(-bounds.left, -bounds.top, inner)]), width=bounds.width, height=bounds.height)


def _style(emphasis: Emphasis, palette: Palette) -> Style:
    color, soft = color_of(emphasis.ink, palette), color_of(f"{emphasis.ink}_soft", palette)
    return Style(color, soft, heavy=True, badge=Badge(emphasis.sign, color) if emphasis.sign else None)
