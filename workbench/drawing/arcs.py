"""The arc view: words in a row, basic arcs stacked above them and enhanced arcs below.

No label can overlap another: arcs that share a stretch of the row are on different levels,
and the words move apart until each label fits between the legs of its own arc.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from workbench.algorithms.projectivity import crossing
from workbench.drawing.graph import DrawnArc, Graph
from workbench.drawing.levels import Span, stack
from workbench.drawing.shapes import ArcShape, Box, Curve, Font, Layout, Measure, Point, Text, TokenShape
from workbench.drawing.words import ARROW_LENGTH, LABEL_HEIGHT, card_of, label_width
from workbench.treebank.sentence import NodeId

WORD_GAP = 5
FIRST_LEVEL = 34
LEVEL_STEP = 27
LEG_GAP = 9
WIDEST_LEGS = 140  # more legs than fit in this width stand closer together
LABEL_MARGIN = 8
LABEL_REACH = 260  # the label of a long arc stays this near its dependent, so both are on screen
CORNER = Point(24, 30)
LEG_CLEARANCE = 2


@dataclass(slots=True)
class _Slot:
    """An arc on its way to a place. `head` and `dependent` are positions in the row.

    With no `head` it comes straight down: from the root, from a missing node, or from the word itself.
    """

    arc: DrawnArc
    head: int | None
    dependent: int
    label_width: float
    span: Span = field(init=False)
    level: int = 0
    head_offset: float = 0
    dependent_offset: float = 0
    crossing: bool = False

    def __post_init__(self) -> None:
        head, dependent = self.head, self.dependent
        if head is None:
            self.span = dependent - 0.5, dependent + 0.5
        else:
            self.span = (head, dependent) if head < dependent else (dependent, head)


def arc_layout(graph: Graph, measure: Measure) -> Layout:
    cards = [card_of(node, measure) for node in graph.nodes]
    position = {node.id: index for index, node in enumerate(graph.nodes)}
    widths = [card.width for card in cards]
    slots = [
        _Slot(
            arc,
            None if arc.head == arc.dependent else position.get(arc.head),
            position[arc.dependent],
            label_width(arc.label, measure),
        )
        for arc in graph.arcs
    ]
    above = [slot for slot in slots if not slot.arc.below]
    for side in (above, [slot for slot in slots if slot.arc.below]):
        _assign_levels(side)
        _assign_legs(side, widths)
    _mark_crossings(above)

    tokens = [
        (token, position[NodeId(token.first)], position[NodeId(token.last)], measure(token.form, Font.DETAIL))
        for token in graph.tokens
    ]
    for _, first, last, width in tokens:
        for index in range(first, last + 1):
            widths[index] = max(widths[index], width / (last - first + 1))

    direction = -1 if graph.right_to_left else 1
    centres = _centres(widths, slots)
    nodes = [card.place(direction * x, 0) for card, x in zip(cards, centres, strict=True)]
    floor = max((card.height for card in cards), default=0)

    # Where the legs of arcs stand: on each word, and under it or its multiword token.
    tops = [Point(shape.box.centre.x, -LEG_CLEARANCE) for shape in nodes]
    bottoms = [Point(shape.box.centre.x, shape.box.bottom + LEG_CLEARANCE) for shape in nodes]
    token_shapes = []
    for token, first, last, width in tokens:
        span = Box.around([nodes[first].box, nodes[last].box])
        label = Box.at(Point(span.centre.x, floor + 17), width, Font.DETAIL.line_height)
        bracket = Box(span.left + 4, floor + 2, span.right - 4, floor + 7)
        token_shapes.append(TokenShape(token, bracket, Text(token.form, Font.DETAIL, label)))
        bottoms[first : last + 1] = [Point(x, label.bottom) for x, _ in bottoms[first : last + 1]]
    floor = max((foot.y for foot in bottoms), default=0)

    arcs = [
        _shape(slot, bottoms, floor, direction) if slot.arc.below else _shape(slot, tops, 0, direction)
        for slot in slots
    ]
    return Layout({shape.node.id: shape for shape in nodes}, tuple(arcs), tuple(token_shapes), graph.faulty)


def _assign_levels(slots: list[_Slot]) -> None:
    order = sorted(slots, key=lambda slot: (slot.head is None, slot.span[1] - slot.span[0]))
    for slot, level in zip(order, stack([slot.span for slot in order]), strict=True):
        slot.level = level


def _mark_crossings(slots: list[_Slot]) -> None:
    # An arc that passes over the root crosses its line, as if that came from before the first word.
    spans = [(-1, slot.dependent) if slot.head is None else slot.span for slot in slots]
    for index in crossing(spans):
        slots[index].crossing = slots[index].head is not None


def _assign_legs(slots: list[_Slot], widths: list[float]) -> None:
    """Spread the legs that stand on each word, lowest arcs outermost, and widen the word to hold them."""
    legs: dict[int, list[tuple[tuple[int, int], _Slot]]] = defaultdict(list)
    for slot in slots:
        if slot.head is None:
            legs[slot.dependent].append(((0, slot.level), slot))
            widths[slot.dependent] = max(widths[slot.dependent], slot.label_width)
        else:
            left, right = sorted((slot.head, slot.dependent))
            legs[left].append(((1, -slot.level), slot))
            legs[right].append(((-1, slot.level), slot))
    for word, standing in legs.items():
        standing.sort(key=lambda leg: leg[0])
        step = min(LEG_GAP, WIDEST_LEGS / len(standing))
        widths[word] = max(widths[word], step * len(standing))
        for rank, (_, slot) in enumerate(standing):
            offset = (rank - (len(standing) - 1) / 2) * step
            if slot.dependent == word:
                slot.dependent_offset = offset
            else:
                slot.head_offset = offset
            if slot.head is None:
                widths[word] = max(widths[word], slot.label_width + 2 * abs(offset))


def _centres(widths: list[float], slots: list[_Slot]) -> list[float]:
    """The tightest row in which neighbours do not touch and every label fits inside its arc."""
    needs: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for right, (left_width, right_width) in enumerate(pairwise(widths), start=1):
        needs[right].append((right - 1, (left_width + right_width) / 2 + WORD_GAP))
    for slot in slots:
        if slot.head is not None:
            ends = sorted([(slot.head, slot.head_offset), (slot.dependent, slot.dependent_offset)])
            (left, left_offset), (right, right_offset) = ends
            needs[right].append((left, slot.label_width + 2 * LABEL_MARGIN + left_offset - right_offset))
    centres: list[float] = []
    for word, width in enumerate(widths):
        centres.append(max((centres[left] + distance for left, distance in needs[word]), default=width / 2))
    return centres


def _shape(slot: _Slot, feet: list[Point], base: float, direction: int) -> ArcShape:
    outward = 1 if slot.arc.below else -1
    top = base + outward * (FIRST_LEVEL + (slot.level - 1) * LEVEL_STEP)
    x, y = feet[slot.dependent]
    x += direction * slot.dependent_offset
    head_x, head_y = (x, top) if slot.head is None else feet[slot.head]
    head_x += direction * slot.head_offset

    half_width, half_height = slot.label_width / 2, LABEL_HEIGHT / 2
    reach = max(LABEL_REACH, half_width + LABEL_MARGIN)
    middle = x + max(-reach, min(reach, (head_x - x) / 2))
    label = Box(middle - half_width, top - half_height, middle + half_width, top + half_height)
    bounds = Box(
        min(x, head_x, label.left) - ARROW_LENGTH,
        min(y, head_y, label.top),
        max(x, head_x, label.right) + ARROW_LENGTH,
        max(y, head_y, label.bottom),
    )
    route = partial(arch, Point(head_x, head_y), Point(x, y + outward * (ARROW_LENGTH - 1)), top)
    return ArcShape(
        slot.arc, route, Point(x, y), Text(slot.arc.label, Font.LABEL, label), bounds, slot.crossing
    )


def arch(start: Point, end: Point, top: float) -> tuple[Curve, ...]:
    """From `start` straight to the height `top`, across, and straight to `end`, with round shoulders."""
    if start.x == end.x:
        return (Curve.line(start, end),)
    across = max(-CORNER.x, min(CORNER.x, (end.x - start.x) / 2))
    rising = _shoulder(start, top, across)
    falling = [Curve(*reversed(curve)) for curve in reversed(_shoulder(end, top, -across))]
    return (*rising, Curve.line(rising[-1].end, falling[0].start), *falling)


def _shoulder(foot: Point, top: float, across: float) -> list[Curve]:
    rise = max(-CORNER.y, min(CORNER.y, top - foot.y))
    knee = Point(foot.x, top - rise)
    bend = 0.62
    first, second = Point(foot.x, knee.y + bend * rise), Point(foot.x + (1 - bend) * across, top)
    return [Curve.line(foot, knee), Curve(knee, first, second, Point(foot.x + across, top))]
