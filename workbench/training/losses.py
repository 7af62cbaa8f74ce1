"""Losses for partial annotation, which skip unknown targets."""

import torch
from torch import Tensor
from torch.nn import functional

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.neural.batches import UNKNOWN


def summed_loss(scores: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy of scores [..., values] against targets [...]."""
    known = targets != UNKNOWN
    return functional.cross_entropy(scores[known], targets[known], reduction="sum")


def tree_hinge(arcs: Tensor, heads: Tensor, mask: Tensor) -> Tensor:
    """How far gold is from beating every other tree by 1 for each wrong arc (§1.3.3 of the thesis).

    Takes scores [B, dependent, head] and gold heads [B, N].
    """
    known, gold = heads != UNKNOWN, heads.clamp(min=0)
    with_margin = arcs + known.unsqueeze(-1) * (1 - functional.one_hot(gold, arcs.size(-1)))
    rivals = torch.zeros_like(gold)
    for row, size in enumerate(mask.sum(1).tolist()):
        rivals[row, 1:size] = torch.tensor(best_tree(with_margin[row, :size, :size].numpy(force=True)))
    of_rival, of_gold = (
        with_margin.gather(2, h.unsqueeze(-1)).squeeze(-1).where(known, 0) for h in (rivals, gold)
    )
    return (of_rival - of_gold).sum(1).relu().sum()
