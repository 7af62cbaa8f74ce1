"""Pins as tensors, and the layer that conditions word vectors on them."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from workbench.neural.batches import UNKNOWN
from workbench.neural.layers import BiLstm, Packing, TransformerLayer, pick

_NEAR = 10
_FARTHEST = 15
DISTANCES = 2 * _FARTHEST + 1


def distance_buckets(offsets: Tensor) -> Tensor:
    """Signed distances as indices below DISTANCES: exact when near, logarithmic beyond."""
    size = offsets.abs()
    far = _NEAR + (2 * torch.log2(size.clamp(min=_NEAR) / _NEAR)).ceil().long()
    return torch.minimum(size, far).clamp(max=_FARTHEST) * offsets.sign() + _FARTHEST


@dataclass(frozen=True)
class Pins:
    """Each is [B, N], and UNKNOWN where nothing is pinned."""

    heads: Tensor
    relations: Tensor
    upos: Tensor
    xpos: Tensor | None = None
    """Only a parser that is fed with tags reads these."""

    @classmethod
    def none(cls, mask: Tensor) -> "Pins":
        unknown = torch.full_like(mask, UNKNOWN, dtype=torch.long)
        return cls(unknown, unknown, unknown)

    def of_rows(self, rows: Tensor) -> "Pins":
        xpos = None if self.xpos is None else self.xpos[rows]
        return Pins(self.heads[rows], self.relations[rows], self.upos[rows], xpos)

    def crossings(self) -> Tensor:
        """[B, N, N]: whether an arc between two words would cross a pinned arc."""
        positions = torch.arange(self.heads.size(1), device=self.heads.device)
        ends = torch.where(self.heads == UNKNOWN, positions, self.heads)
        left, right = (
            torch.minimum(ends, positions).unsqueeze(-1),
            torch.maximum(ends, positions).unsqueeze(-1),
        )
        inside = ((left < positions) & (positions < right)).float()
        outside = ((positions < left) | (right < positions)).float()
        crosses = inside.transpose(1, 2) @ outside > 0
        return crosses | crosses.transpose(1, 2)


class PinReader(nn.Module):
    """Adds embeddings of each pin to the words at its ends, then runs a BiLSTM and a transformer layer."""

    def __init__(self, width: int, relations: int, tags: int, dropout: float) -> None:
        super().__init__()
        self.tag = nn.Embedding(tags + 1, width, padding_idx=0)
        self.relation = nn.Embedding(relations + 1, width, padding_idx=0)
        self.relation_below = nn.Embedding(relations + 1, width, padding_idx=0)
        self.distance = nn.Embedding(DISTANCES, width)
        self.distance_below = nn.Embedding(DISTANCES, width)
        self.from_head = nn.Linear(width, width)
        self.from_dependent = nn.Linear(width, width)
        self.recurrent = BiLstm(width, width)
        self.attention = TransformerLayer(width, heads=6, inner=2 * width, dropout=dropout)
        self.dropout = nn.Dropout(dropout)
        for table in (self.tag, self.relation, self.relation_below, self.distance, self.distance_below):
            table.weight.detach().mul_(0.3)

    def forward(self, words: Tensor, mask: Tensor, pins: Pins) -> Tensor:
        """[B, N, D] -> [B, N, D]."""
        words = words + self.tag(pins.upos + 1) + self.relation(pins.relations + 1)
        if (pins.heads != UNKNOWN).any():
            words = words + self._along_arcs(words, pins)
        packing = Packing(mask)
        words = packing.pack(words + self.dropout(self.recurrent(words, mask)))
        return packing.unpack(self.attention(words, packing))

    def _along_arcs(self, words: Tensor, pins: Pins) -> Tensor:
        attached = (pins.heads != UNKNOWN).unsqueeze(-1)
        heads = pins.heads.clamp(min=0)
        distances = distance_buckets(heads - torch.arange(heads.size(1), device=heads.device))
        downward = self.from_head(pick(words, heads)) + self.distance(distances)
        upward = self.from_dependent(words) + self.distance_below(distances)
        upward = upward + self.relation_below(pins.relations + 1)
        return (downward * attached).scatter_add(1, heads.unsqueeze(-1).expand_as(upward), upward * attached)
