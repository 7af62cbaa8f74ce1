"""How arcs over a row of words stack up, in O(n log n)."""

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
