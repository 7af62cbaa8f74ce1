"""Where a sentence is broken into rows: Knuth and Plass's dynamic programme, with a cost for each cut arc."""

import math
import unicodedata
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from workbench.drawing.horizontal import IndexedArc, OneLine

# Costs, in cut arcs.
ROW_COST = 12
SLACK_COST = 4  # of an empty row; it falls with the square of the empty share
STRANDED_PUNCTUATION_COST = 2.5
SPLIT_TOKEN_COST = 100
KEPT_BREAK_BONUS = 3

StubRoom = Callable[[IndexedArc, int], float]
"""How far a cut arc reaches from its leg on a node toward the row's edge."""


class Breakpoints(NamedTuple):
    """For each node: where a row starts if it is the first, ends if it is the last, and the cost of a break
    before it."""

    starts: Sequence[float]
    ends: Sequence[float]
    costs: Sequence[float]


def row_starts(line: OneLine, stub_room: StubRoom, width: float, kept: Collection[int] = ()) -> list[int]:
    """The first node of each row. The `kept` ones are used if they still fit, so that words hold still."""
    if line.centres[-1] + line.widths[-1] / 2 <= width and len(kept) < 2:
        return [0]
    points = breakpoints(line, stub_room)
    firsts = sorted({0, *kept})
    rows = pairwise([*firsts, len(line.cards)])
    if kept and all(points.ends[stop - 1] - points.starts[first] <= width for first, stop in rows):
        return firsts
    costs = [cost - KEPT_BREAK_BONUS if node in kept else cost for node, cost in enumerate(points.costs)]
    return cheapest_breaks(points._replace(costs=costs), width)


def breakpoints(line: OneLine, stub_room: StubRoom) -> Breakpoints:
    lefts = [centre - width / 2 for centre, width in zip(line.centres, line.widths, strict=True)]
    rights = [centre + width / 2 for centre, width in zip(line.centres, line.widths, strict=True)]
    starts, ends, opened = list(lefts), list(rights), [0.0] * (len(lefts) + 1)
    for arc in line.arcs:
        if arc.head is None:
            continue
        legs = sorted([(arc.head, arc.head_offset), (arc.dependent, arc.dependent_offset)])
        (left, left_offset), (right, right_offset) = legs
        opened[left + 1] += 1
        opened[right + 1] -= 1
        reach = line.centres[right] + right_offset - stub_room(arc, right)
        for first in range(right, left, -1):
            if lefts[first] <= reach:
                break
            starts[first] = min(starts[first], reach)
        reach = line.centres[left] + left_offset + stub_room(arc, left)
        for last in range(left, right):
            if rights[last] >= reach:
                break
            ends[last] = max(ends[last], reach)

    costs = list(accumulate(opened[:-1]))
    for node, (before, after) in enumerate(pairwise(card.node.form for card in line.cards), start=1):
        if _is_punctuation(after, ("Po", "Pe", "Pf")) or _is_punctuation(before, ("Ps", "Pi")):
            costs[node] += STRANDED_PUNCTUATION_COST
    for token in line.tokens:
        for node in range(token.first + 1, token.last + 1):
            costs[node] += SPLIT_TOKEN_COST
    return Breakpoints(starts, ends, costs)


def cheapest_breaks(points: Breakpoints, width: float) -> list[int]:
    """Only a row of one node may be wider than `width`."""
    starts, ends, costs = points
    best, previous = [0.0], [0]
    for last, end in enumerate(ends):
        least, choice = math.inf, last
        for first in range(last, -1, -1):
            slack = 1 - (end - starts[first]) / width
            if slack < 0 and first < last:
                if slack < -1:  # Stubs make a row's width uneven in `first`, but never by this much.
                    break
                continue
            cost = best[first] + costs[first] + ROW_COST + SLACK_COST * slack * slack
            if cost < least:
                least, choice = cost, first
        best.append(least)
        previous.append(choice)
    firsts = [previous[-1]]
    while firsts[-1]:
        firsts.append(previous[firsts[-1]])
    return firsts[::-1]


def _is_punctuation(form: str, categories: Collection[str]) -> bool:
    return len(form) == 1 and unicodedata.category(form) in categories
