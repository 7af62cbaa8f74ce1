"""The tag that gives the selected word's relation and head, when its arc is hidden or partly out of view."""

from workbench.drawing.graph import Graph, shortened
from workbench.drawing.paint import Canvas
from workbench.drawing.shapes import Box, Font, Layout, Point, Text
from workbench.drawing.words import LABEL_HEIGHT, label_width
from workbench.gui.canvas import text_width
from workbench.gui.theme import theme
from workbench.treebank.sentence import NodeId

GAP = 8


def head_tag(graph: Graph, layout: Layout, node: NodeId, area: Box) -> Text | None:
    """Under the word, where it covers no basic arc of the row, and inside `area`."""
    arc, shape = graph.basic_arc_to(node), layout.basic_arc_to(node)
    if arc is None or node not in layout.nodes or not area.overlaps(word := layout.nodes[node].box):
        return None
    slack = area.grown(0.5)
    if (
        shape
        and slack.encloses(shape.label.box)
        and slack.encloses(layout.head_box(shape) or shape.label.box)
    ):
        return None
    text = shortened(arc.label, 24)
    if head := layout.nodes.get(arc.head):
        text = f"\u200e{text} of {arc.head} {shortened(head.node.form, 16)}"
    width = label_width(text, text_width) + 4
    x = max(min(word.centre.x, area.right - width / 2), area.left + width / 2)
    y = min(word.bottom + GAP + LABEL_HEIGHT / 2, area.bottom - LABEL_HEIGHT / 2)
    return Text(text, Font.LABEL, Box.at(Point(x, y), width, LABEL_HEIGHT))


def with_room_for_tag(word: Box) -> Box:
    return word._replace(bottom=word.bottom + GAP + LABEL_HEIGHT)


def paint_head_tag(canvas: Canvas, tag: Text) -> None:
    colors = theme().colors
    canvas.box(tag.box, tag.box.height / 2, colors.accent, None, False)
    canvas.text(tag, colors.on_accent)
