"""Exact k-best non-projective decoding, by Lawler's partitioning of the search space."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.algorithms.scores import NoTreeError, Scores, masked_scores, tree_score

DependentAndHead = tuple[int, int]


@dataclass(frozen=True, order=True, slots=True)
class _Subspace:
    """The trees that have all the required arcs and none of the banned ones."""

    cost: float  # minus the best tree's score; a lower bound on that until the part is decoded
    undecoded: bool
    required: tuple[DependentAndHead, ...] = field(compare=False)
    banned: tuple[DependentAndHead, ...] = field(compare=False)
    heads: list[int] = field(compare=False, default_factory=list)

    def restrict(self, scores: Scores) -> Scores:
        allowed = scores.copy()
        for dependent, head in self.required:
            allowed[dependent] = -np.inf
            allowed[dependent, head] = scores[dependent, head]
        for arc in self.banned:
            allowed[arc] = -np.inf
        return allowed


def k_best_trees(scores: Scores, k: int) -> list[tuple[float, list[int]]]:
    """The scores and heads of the k best trees, best first; fewer if fewer exist."""
    scores = masked_scores(scores)
    heads = best_tree(scores)
    queue = [_Subspace(-tree_score(scores, heads), False, (), (), heads)]
    found: list[tuple[float, list[int]]] = []
    while queue and len(found) < k:
        part = heapq.heappop(queue)
        allowed = part.restrict(scores)
        if part.undecoded:
            try:
                heads = best_tree(allowed)
            except NoTreeError:
                continue
            heapq.heappush(
                queue, _Subspace(-tree_score(scores, heads), False, part.required, part.banned, heads)
            )
        else:
            found.append((-part.cost, part.heads))
            for smaller in _partition(part, allowed):
                heapq.heappush(queue, smaller)
    return found


def _partition(part: _Subspace, allowed: Scores) -> Iterator[_Subspace]:
    """Split a part by the first word whose head differs from the best tree's. Overwrites `allowed`.

    Each new part is queued under the score that it would have if every word could take its best head.
    Most parts never reach the front of the queue, and so are never decoded.
    """
    required = part.required
    best_heads_total = float(allowed[1:].max(axis=1).sum())
    for arc in enumerate(part.heads, start=1):
        row = allowed[arc[0]]
        others, taken = best_heads_total - row.max(), float(allowed[arc])
        allowed[arc] = -np.inf
        if row.max() > -np.inf:
            yield _Subspace(max(part.cost, -(others + row.max())), True, required, (*part.banned, arc))
            required = (*required, arc)
        best_heads_total = others + taken
