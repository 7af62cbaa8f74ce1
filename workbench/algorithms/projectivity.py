"""Projectivity tests and projectivisation. A tree is a list of heads, and ROOT is word 0."""

import heapq
from collections.abc import Sequence


def non_projective(heads: Sequence[int]) -> list[int]:
    """The words whose arc passes over a word that does not descend from their head."""
    above = [_ancestors(heads, word) for word in range(len(heads) + 1)]
    return [
        word
        for word, head in enumerate(heads, 1)
        if any(head not in above[between] for between in range(min(word, head) + 1, max(word, head)))
    ]


def crossings(heads: Sequence[int]) -> list[tuple[int, int]]:
    """Each pair of words whose arcs cross."""
    spans = [(*sorted((word, head)), word) for word, head in enumerate(heads, 1)]
    return [(first, second) for a, b, first in spans for c, d, second in spans if a < c < b < d]


def crossing(spans: Sequence[tuple[float, float]]) -> set[int]:
    """The indexes of the spans that have just one end of another strictly inside them. O(n log n)."""
    mirrored = [(-right, -left) for left, right in spans]
    return _crossed_from_left(spans) | _crossed_from_left(mirrored)


def _crossed_from_left(spans: Sequence[tuple[float, float]]) -> set[int]:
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


def projectivised(heads: Sequence[int]) -> list[int]:
    """Lifts the shortest non-projective arc repeatedly, until none is left (Nivre and Nilsson 2005)."""
    heads = list(heads)
    while offenders := non_projective(heads):
        word = min(offenders, key=lambda word: abs(word - heads[word - 1]))
        heads[word - 1] = heads[heads[word - 1] - 1]
    return heads


def _ancestors(heads: Sequence[int], word: int) -> set[int]:
    found = set()
    while word:
        word = heads[word - 1]
        found.add(word)
    return found
