"""The tree view: each word a row below its head, in reading order from side to side."""

import math
from collections import defaultdict

from workbench.algorithms.projectivity import crossing
from workbench.drawing.graph import DrawnArc, Graph
from workbench.drawing.shapes import ArcShape, Box, Curve, Font, Layout, Measure, NodeShape, Point, Text
from workbench.drawing.words import ARROW_LENGTH, LABEL_HEIGHT, cards_of, label_width
from workbench.treebank.sentence import NodeId

WORD_GAP = 8
WORD_STEP = 40  # the least advance from a word to the next, which keeps their order visible
BRANCH_HEIGHT = 27
STEM = 11


def tree_layout(graph: Graph, measure: Measure) -> Layout:
    """Each node hangs from one arc: its basic one, or for an empty node its first enhanced one."""
    basic = [arc for arc in graph.drawn_arcs if not arc.below]
    parent_arcs = {arc.dependent: arc for arc in reversed(graph.arcs) if arc.dependent.empty or not arc.below}
    depths = _depths([node.id for node in graph.nodes], parent_arcs)
    cards = cards_of(graph.nodes, measure, math.inf)
    row_height = max((card.height for card in cards), default=0) + BRANCH_HEIGHT + LABEL_HEIGHT + STEM
    direction = -1 if graph.right_to_left else 1

    nodes: dict[NodeId, NodeShape] = {}
    row_ends: dict[int, float] = defaultdict(float)
    x = 0.0
    for card in cards:
        node, depth = card.node.id, depths[card.node.id]
        width = max(card.width, label_width(parent_arcs[node].label, measure) if node in parent_arcs else 0)
        x = max(x + WORD_STEP, row_ends[depth] + width / 2)
        row_ends[depth] = x + width / 2 + WORD_GAP
        nodes[node] = card.place(direction * x, depth * row_height)

    spans = [(min(arc.head, arc.dependent).word, max(arc.head, arc.dependent).word) for arc in basic]
    crossed = {basic[index] for index in crossing(spans) if basic[index].head in nodes}
    arcs = [
        _branch(arc, nodes, measure, arc in crossed)
        for arc in parent_arcs.values()
        if arc not in graph.hidden
    ]
    return Layout(nodes, tuple(arcs), faulty=graph.faulty)


def _depths(nodes: list[NodeId], parent_arcs: dict[NodeId, DrawnArc]) -> dict[NodeId, int]:
    """How far each node is from the top. A cycle is opened where the climb first meets itself."""
    known = set(nodes)
    depths: dict[NodeId, int] = {}
    for start in nodes:
        climb: dict[NodeId, None] = {}
        node: NodeId | None = start
        while node is not None and node in known and node not in depths and node not in climb:
            climb[node] = None
            node = parent_arcs[node].head if node in parent_arcs else None
        top = depths[node] + 1 if node is not None and node in depths else 0
        depths.update((below, top + step) for step, below in enumerate(reversed(climb)))
    return depths


def _branch(arc: DrawnArc, nodes: dict[NodeId, NodeShape], measure: Measure, crossed: bool) -> ArcShape:
    word = nodes[arc.dependent].box
    tip = Point(word.centre.x, word.top - 1)
    label = Box.at(
        Point(tip.x, word.top - STEM - LABEL_HEIGHT / 2), label_width(arc.label, measure), LABEL_HEIGHT
    )
    joint = Point(tip.x, label.top)
    path = [Curve.line(joint, Point(tip.x, tip.y - ARROW_LENGTH + 1))]
    if arc.head in nodes and arc.head != arc.dependent:
        head = nodes[arc.head].box
        start = Point(head.centre.x, head.bottom + 1)
        pull = BRANCH_HEIGHT * 0.7
        path.insert(0, Curve(start, Point(start.x, start.y + pull), Point(joint.x, joint.y - pull), joint))
    bounds = Box.around([label, *(curve.bounds.grown(6) for curve in path)])
    return ArcShape(arc, lambda: (tuple(path),), tip, Text(arc.label, Font.LABEL, label), bounds, crossed)
