"""The x coordinates of the arc view, for the sentence on one line. A wrapped row is a slice of that line."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from workbench.algorithms.projectivity import crossing
from workbench.drawing.graph import DrawnArc, Graph
from workbench.drawing.levels import Span
from workbench.drawing.shapes import Font, Measure
from workbench.drawing.spacing import Spacing
from workbench.drawing.words import Card, label_width
from workbench.treebank.sentence import ROOT, MultiwordToken, NodeId

WIDEST_LEGS = 140  # more legs than fit in this width stand closer together


@dataclass(slots=True)
class IndexedArc:
    """`head` and `dependent` are indexes of nodes. The offsets are of its legs from those nodes' centres.

    With no `head` it comes straight down: from the root, from a node that is not drawn, or from itself.
    """

    arc: DrawnArc
    head: int | None
    dependent: int
    label_width: float
    span: Span = field(init=False)
    rank: int = 0
    """Of two arcs that overlap, the one of higher rank is drawn further from the words."""
    head_offset: float = 0
    dependent_offset: float = 0
    crossing: bool = False

    def __post_init__(self) -> None:
        head, dependent = self.head, self.dependent
        if head is None:
            self.span = dependent - 0.5, dependent + 0.5
        else:
            self.span = (head, dependent) if head < dependent else (dependent, head)


class IndexedToken(NamedTuple):
    token: MultiwordToken
    first: int
    last: int
    width: float


class OneLine(NamedTuple):
    """Left to right, whatever the script."""

    cards: list[Card]
    centres: list[float]
    widths: list[float]
    """Of each card with its legs and its share of a multiword token."""
    arcs: list[IndexedArc]
    tokens: list[IndexedToken]


def one_line(graph: Graph, cards: list[Card], measure: Measure, spacing: Spacing) -> OneLine:
    index = {node.id: number for number, node in enumerate(graph.nodes)}
    widths = [card.width for card in cards]
    arcs = [
        IndexedArc(
            arc,
            None if arc.head == arc.dependent else index.get(arc.head),
            index[arc.dependent],
            label_width(arc.label, measure),
        )
        for arc in graph.drawn_arcs
    ]
    for rank, arc in enumerate(sorted(arcs, key=lambda arc: arc.span[1] - arc.span[0])):
        arc.rank = rank
    above = [arc for arc in arcs if not arc.arc.below]
    for side in (above, [arc for arc in arcs if arc.arc.below]):
        _spread_legs(side, widths, spacing)
    _mark_crossings([arc for arc in above if arc.head is not None or arc.arc.head == ROOT])

    tokens = [
        IndexedToken(
            token, index[NodeId(token.first)], index[NodeId(token.last)], measure(token.form, Font.DETAIL)
        )
        for token in graph.tokens
    ]
    for _, first, last, width in tokens:
        for word in range(first, last + 1):
            widths[word] = max(widths[word], width / (last - first + 1))
    return OneLine(cards, _centres(widths, arcs, spacing), widths, arcs, tokens)


def _mark_crossings(arcs: list[IndexedArc]) -> None:
    # An arc that passes over the root crosses its line, as if that came from before the first word.
    spans = [(-1, arc.dependent) if arc.head is None else arc.span for arc in arcs]
    for index in crossing(spans):
        arcs[index].crossing = arcs[index].head is not None


def _spread_legs(arcs: list[IndexedArc], widths: list[float], spacing: Spacing) -> None:
    """Spreads the legs that stand on each word, lowest arcs outermost, and widens the word to hold them."""
    legs: dict[int, list[tuple[int, int, IndexedArc]]] = defaultdict(list)
    for arc in arcs:
        if arc.head is None:
            legs[arc.dependent].append((0, arc.rank, arc))
        else:
            legs[min(arc.head, arc.dependent)].append((1, -arc.rank, arc))
            legs[max(arc.head, arc.dependent)].append((-1, arc.rank, arc))
    for word, standing in legs.items():
        standing.sort()
        step = min(spacing.leg_gap, WIDEST_LEGS / len(standing))
        widths[word] = max(widths[word], step * len(standing))
        for place, (_, _, arc) in enumerate(standing):
            offset = (place - (len(standing) - 1) / 2) * step
            if arc.dependent == word:
                arc.dependent_offset = offset
            else:
                arc.head_offset = offset
            if arc.head is None:
                widths[word] = max(widths[word], arc.label_width + 2 * abs(offset))


def _centres(widths: list[float], arcs: list[IndexedArc], spacing: Spacing) -> list[float]:
    """The tightest line in which neighbours do not touch and every label fits inside its arc."""
    needs: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for right, (left_width, right_width) in enumerate(pairwise(widths), start=1):
        needs[right].append((right - 1, (left_width + right_width) / 2 + spacing.word_gap))
    for arc in arcs:
        if arc.head is not None:
            ends = sorted([(arc.head, arc.head_offset), (arc.dependent, arc.dependent_offset)])
            (left, left_offset), (right, right_offset) = ends
            room = arc.label_width + 2 * spacing.label_margin
            needs[right].append((left, room + left_offset - right_offset))
    centres: list[float] = []
    for word, width in enumerate(widths):
        centres.append(max([centres[left] + distance for left, distance in needs[word]], default=width / 2))
    return centres
