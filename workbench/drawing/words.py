"""A word's card: its form, and the columns shown under it."""

from functools import lru_cache
from typing import NamedTuple

from workbench.drawing.graph import REMEMBERED, Node
from workbench.drawing.shapes import Box, Font, Line, Measure, NodeShape

PADDING_X = 6
PADDING_Y = 3
LABEL_HEIGHT = 20
LABEL_PADDING = 5
ARROW_LENGTH = 7

_FONTS = {"form": Font.FORM, "upos": Font.TAG, "id": Font.NUMBER}


class Card(NamedTuple):
    """Measured first, and placed when the layout knows where."""

    node: Node
    lines: tuple[Line, ...]
    width: float
    height: float

    def place(self, centre_x: float, top: float) -> NodeShape:
        box = Box(centre_x - self.width / 2, top, centre_x + self.width / 2, top + self.height)
        return NodeShape(self.node, box, self.lines)


@lru_cache(maxsize=REMEMBERED)
def card_of(node: Node, measure: Measure) -> Card:
    lines = []
    for column, text in (("form", node.form), *node.details):
        font = _FONTS.get(column, Font.DETAIL)
        lines.append(Line(column, text, font, measure(text, font)))
    width = max(line.width for line in lines) + 2 * PADDING_X
    return Card(node, tuple(lines), width, sum(line.font.line_height for line in lines) + 2 * PADDING_Y)


@lru_cache(maxsize=REMEMBERED)
def label_width(label: str, measure: Measure) -> float:
    return max(measure(label, Font.LABEL) + 2 * LABEL_PADDING, LABEL_HEIGHT)
