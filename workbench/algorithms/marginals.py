"""Arc marginals and the partition function, by the matrix-tree theorem (Koo and others 2007).

The theorem asks for a determinant. A library's routine finds it by subtractions, which lose every digit
once a cycle outscores its exits by about 36. Where that threatens, the words are eliminated in log space,
with each pivot taken as the sum of its row (Grassmann, Taksar and Heyman 1985): nothing is subtracted, and
scores may span any range. The time is cubic in the number of words.
"""

import numpy as np

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.algorithms.scores import ROOT, Scores, masked_scores

_LARGEST_INVERSE = 1e5


def log_partition(scores: Scores) -> float:
    """The log of the sum of exp(score) over all trees."""
    if len(scores) == 1:
        return 0.0
    weights, _ = _root_first(scores)
    pivots = _eliminate(weights)
    return float(pivots.sum() + weights[1, ROOT])


def arc_marginals(scores: Scores) -> Scores:
    """The probability of each arc, shaped like the scores. Each word's row sums to 1."""
    if len(scores) == 1:
        return np.zeros((1, 1))
    quick = _by_inversion(masked_scores(scores))
    return _by_elimination(scores) if quick is None else quick


def _by_inversion(scores: Scores) -> Scores | None:
    """Marginals from the inverse Laplacian: ten times as fast, but None if it is ill-conditioned."""
    best = scores[1:].max(axis=1, keepdims=True)
    if np.isneginf(best).any():
        return None
    weights = np.exp(scores[1:] - best)
    of_root, of_words = weights[:, ROOT], weights[:, 1:]
    laplacian = np.diag(of_words.sum(axis=1)) - of_words
    laplacian[:, 0] = of_root
    try:
        inverse = np.linalg.inv(laplacian).T
    except np.linalg.LinAlgError:
        return None
    if not np.abs(inverse).max() < _LARGEST_INVERSE:
        return None
    marginals = np.zeros_like(scores)
    marginals[1:, ROOT] = of_root * inverse[:, 0]
    inverse[:, 0] = 0
    marginals[1:, 1:] = of_words * (inverse.diagonal()[:, None] - inverse)
    return marginals.clip(0, 1)


def _by_elimination(scores: Scores) -> Scores:
    original, swap = _root_first(scores)
    weights = original.copy()
    pivots = _eliminate(weights)

    # Put the words back one by one. An arc's probability is its weight times this gradient of the log
    # partition, which is the same before and after other words are eliminated.
    gradient = np.full_like(weights, -np.inf)
    gradient[1, ROOT] = -weights[1, ROOT]
    for word in range(2, len(weights)):
        into, onward = weights[:word, word], weights[word, :word] - pivots[word]
        paths = gradient[:word, :word] + onward
        gradient[:word, word] = np.logaddexp.reduce(paths, axis=1)
        # The word takes a head either as part of another word's path through it, or by its own choice.
        heads = np.exp(paths + into[:, None]).sum(axis=0)
        heads[1:] += (1.0 - heads.sum()) * np.exp(onward[1:])
        possible = heads > 0
        gradient[word, :word][possible] = np.log(heads[possible]) - weights[word, :word][possible]
    return np.minimum(np.exp(gradient + original), 1.0)[swap]


def _root_first(scores: Scores) -> tuple[Scores, tuple[np.ndarray, ...]]:
    """Swap a possible root with word 1. Every other word then has a path to it, so no pivot is zero."""
    root = best_tree(scores).index(ROOT) + 1
    order = np.arange(len(scores))
    order[[1, root]] = root, 1
    swap = np.ix_(order, order)
    return masked_scores(scores)[swap], swap


def _eliminate(weights: Scores) -> Scores:
    """Fold words n to 2 into the arcs among the words before them, in place. Returns the log pivots."""
    pivots = np.zeros(len(weights))
    for word in range(len(weights) - 1, 1, -1):
        # Leaving ROOT out of the pivot keeps only the trees with one root.
        pivots[word] = np.logaddexp.reduce(weights[word, 1:word])
        through = weights[:word, word, None] + (weights[word, :word] - pivots[word])
        np.logaddexp(weights[:word, :word], through, out=weights[:word, :word])
    return pivots
