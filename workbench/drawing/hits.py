"""Hit testing: what lies at a point of a layout."""

from typing import NamedTuple

from workbench.drawing.graph import DrawnArc
from workbench.drawing.shapes import Box, Layout, Point
from workbench.treebank.sentence import NodeId

LINE_REACH = 4.5


class Hit(NamedTuple):
    """`part` is a column of the node, or "phrase", "arc", "label", "stub", "token" or the like."""

    node: NodeId
    """On an arc, its dependent."""
    part: str
    arc: DrawnArc | None = None
    named: NodeId | None = None
    """The word that a stub names."""


def hit_at(layout: Layout, point: Point) -> Hit | None:
    for node, shape in layout.nodes.items():
        if shape.box.contains(point):
            column, _ = min(shape.lines, key=lambda line: abs(line[1].box.centre.y - point.y))
            return Hit(node, "phrase" if shape.node.folded else column)
    for token in layout.tokens:
        if Box.around([token.bracket, token.label.box]).contains(point):
            return Hit(NodeId(token.token.first), "token")
    near = [shape for shape in layout.arcs if shape.touches(Box.at(point, 1, 1))]
    for each in near:
        if each.label.box.contains(point):
            return Hit(each.arc.dependent, "label", each.arc)
        for stub in each.stubs:
            if stub.name.box.contains(point):
                return Hit(each.arc.dependent, "stub", each.arc, stub.node)
    for each in near:
        if any(curve.distance_to(point) < LINE_REACH for path in each.paths for curve in path):
            return Hit(each.arc.dependent, "arc", each.arc)
    return None
