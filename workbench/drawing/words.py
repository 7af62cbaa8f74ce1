"""A word's card: its form, and the columns shown under it."""

from workbench.drawing.graph import Node
from workbench.drawing.shapes import Box, Font, Measure, NodeShape, Point, Text

PADDING_X = 7
PADDING_Y = 3
LABEL_HEIGHT = 19
LABEL_PADDING = 6
ARROW_LENGTH = 7


class Card:
    """Measured once, and placed when the layout knows where."""

    def __init__(self, node: Node, measure: Measure) -> None:
        self.node = node
        texts = [("form", node.form), *node.details]
        fonts = {"form": Font.FORM, "upos": Font.TAG, "id": Font.NUMBER}
        self._lines = [
            (column, text, font, measure(text, font))
            for column, text in texts
            for font in [fonts.get(column, Font.DETAIL)]
        ]
        self.width = max(width for *_, width in self._lines) + 2 * PADDING_X
        self.height = sum(font.line_height for _, _, font, _ in self._lines) + 2 * PADDING_Y

    def place(self, centre_x: float, top: float) -> NodeShape:
        lines = []
        y = top + PADDING_Y
        for column, text, font, width in self._lines:
            box = Box.at(Point(centre_x, y + font.line_height / 2), width, font.line_height)
            lines.append((column, Text(text, font, box)))
            y += font.line_height
        box = Box(centre_x - self.width / 2, top, centre_x + self.width / 2, top + self.height)
        return NodeShape(self.node, box, tuple(lines))


def label_width(label: str, measure: Measure) -> float:
    return max(measure(label, Font.LABEL) + 2 * LABEL_PADDING, LABEL_HEIGHT)
