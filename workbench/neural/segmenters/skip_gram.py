"""The skip-gram model in which a character is the sum of its radicals: equation 2.2 of the thesis."""

import torch
from torch import Tensor, nn


class SkipGram(nn.Module):
    def __init__(self, radicals: Tensor, contexts: int, width: int) -> None:
        """`radicals` [V, R] lists each sign's radicals as indices from 1, and is padded with 0."""
        super().__init__()
        self.radical_lists: Tensor
        self.register_buffer("radical_lists", radicals, persistent=False)
        self.radicals = nn.Embedding(int(radicals.max()) + 1, width, padding_idx=0)
        self.contexts = nn.Linear(width, contexts)
        with torch.no_grad():
            self.radicals.weight *= 0.05

    def vectors(self, signs: Tensor) -> Tensor:
        return self.radicals(self.radical_lists[signs]).sum(1)

    def loss(self, signs: Tensor, neighbours: Tensor) -> Tensor:
        """`neighbours` [B, contexts] weighs what occurs near each sign.

        An alphabet is small enough for the exact softmax, so there is no negative sampling.
        """
        return -(self.contexts(self.vectors(signs)).float().log_softmax(-1) * neighbours).sum()
