"""Losses that skip whatever nobody has decided."""

from torch import Tensor
from torch.nn import functional

from workbench.neural.batches import UNKNOWN


def summed_loss(scores: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy of scores [..., values] against targets [...]."""
    known = targets != UNKNOWN
    return functional.cross_entropy(scores[known], targets[known], reduction="sum")
