"""How arcs over a row of words stack up, and which of them cross. Both take O(n log n)."""

import heapq
from bisect import bisect_left
from collections.abc import Sequence

Span = tuple[float, float]
"""The left and the right end of an arc, as positions in the row."""


def stack(spans: Sequence[Span]) -> list[int]:
    """Give each span a level from 1 up, above every earlier span that it overlaps."""
    # The skyline so far: heights[i] holds from edges[i] to edges[i + 1].
    edges: list[float] = [float("-inf")]
    heights = [0]

    def cut_at(position: float) -> int:
        index = bisect_left(edges, position)
        if index == len(edges) or edges[index] != position:
            edges.insert(index, position)
            heights.insert(index, heights[index - 1])
        return index

    levels = []
    for left, right in spans:
        first, last = cut_at(left), cut_at(right)
        level = max(heights[first:last]) + 1
        edges[first:last] = [left]
        heights[first:last] = [level]
        levels.append(level)
    return levels


def crossing(spans: Sequence[Span]) -> set[int]:
    """The indexes of the spans that have exactly one end of another span strictly inside them."""
    mirrored = [(-right, -left) for left, right in spans]
    return _crossed_from_left(spans) | _crossed_from_left(mirrored)


def _crossed_from_left(spans: Sequence[Span]) -> set[int]:
    crossed = set()
    open_ends: list[float] = []
    # Longest first, so that a span never meets a shorter one that starts where it does.
    for index in sorted(range(len(spans)), key=lambda i: (spans[i][0], -spans[i][1])):
        left, right = spans[index]
        while open_ends and open_ends[0] <= left:
            heapq.heappop(open_ends)
        if open_ends and open_ends[0] < right:
            crossed.add(index)
        heapq.heappush(open_ends, right)
    return crossed
