"""Crossing arcs. A tree is a list of heads, and ROOT is word 0, before the first word."""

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


def projectivised(heads: Sequence[int]) -> list[int]:
    """Lifts the shortest offending arc to its head's head, until none is left (Nivre and Nilsson 2005)."""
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
