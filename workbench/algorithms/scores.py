"""The arc scores that every algorithm here takes.

For n words, scores are an array [n + 1, n + 1] indexed [dependent, head]. Index 0 is ROOT. Row 0 and the
diagonal are ignored, and -inf forbids an arc. A tree is a list of n heads, with exactly one word on ROOT.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.errors import WorkbenchError

Scores = NDArray[np.floating[Any]]
ROOT = 0


class NoTreeError(WorkbenchError):
    """The arcs that are allowed make no tree."""

    def __init__(self, kind: str = "tree") -> None:
        super().__init__(
            f"No {kind} with one root fits the heads that are fixed. Look for a cycle or a second root."
        )


def masked_scores(scores: Scores) -> Scores:
    """A float64 copy of the scores, with self-loops and arcs into ROOT set to -inf."""
    copy = np.array(scores, dtype=np.float64)
    if copy.ndim != 2 or copy.shape[0] != copy.shape[1] or not copy.size:
        raise ValueError(f"Scores must have the shape [n + 1, n + 1], not {list(copy.shape)}")
    copy[ROOT] = -np.inf
    np.fill_diagonal(copy, -np.inf)
    if not copy.max() < np.inf:
        raise ValueError("Scores must be finite or -inf")
    return copy


def tree_score(scores: Scores, heads: Sequence[int]) -> float:
    return float(scores[np.arange(1, len(scores)), list(heads)].sum(dtype=np.float64))
