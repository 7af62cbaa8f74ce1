"""Deep biaffine scores of arcs and relations (Dozat and Manning 2017), and the thesis's MLP for arcs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from workbench.neural.batches import UNKNOWN
from workbench.neural.layers import mlp, pick
from workbench.neural.pins import DISTANCES, Pins, distance_buckets
from workbench.neural.precision import exact_arithmetic

_SIZE = 256
_ROWS_AT_ONCE = 64


def _with_bias(vectors: Tensor) -> Tensor:
    return functional.pad(vectors, (0, 1), value=1.0)


class ArcScorer(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.as_dependent = mlp(width, _SIZE, dropout)
        self.as_head = mlp(width, _SIZE, dropout)
        self.by_distance = nn.Linear(_SIZE, DISTANCES)
        self.crossing_a_pin = nn.Parameter(torch.tensor([-3.0]))

    def forward(self, words: Tensor, mask: Tensor, pins: Pins) -> Tensor:
        """[B, N, D] -> [B, dependent, head]. Padding, and a word as its own head, score -inf."""
        dependents, heads = self.as_dependent(words).float(), self.as_head(words).float()
        positions = torch.arange(words.size(1), device=words.device)
        every_offset = distance_buckets(torch.arange(1 - len(positions), len(positions), device=words.device))
        distances = every_offset.unfold(0, len(positions), 1).flip(0)
        with exact_arithmetic():
            scores = self._pairs(dependents, heads)
            scores = scores + self.by_distance(dependents).gather(2, distances.expand_as(scores))
        if (pins.heads != UNKNOWN).any():
            scores = scores + self.crossing_a_pin * pins.crossings()
        return scores.masked_fill(~mask.unsqueeze(1) | (positions == positions.unsqueeze(1)), -torch.inf)

    def _pairs(self, dependents: Tensor, heads: Tensor) -> Tensor:
        raise NotImplementedError


class BiaffineArcs(ArcScorer):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__(width, dropout)
        self.weight = nn.Parameter(torch.zeros(_SIZE + 1, _SIZE))

    def _pairs(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return _with_bias(dependents) @ self.weight @ heads.transpose(1, 2) * _SIZE**-0.25


class MlpArcs(ArcScorer):
    def __init__(self, width: int, dropout: float, hidden: int = 100) -> None:
        super().__init__(width, dropout)
        self.from_dependent, self.from_head = nn.Linear(_SIZE, hidden), nn.Linear(_SIZE, hidden, bias=False)
        self.output = nn.Linear(hidden, 1, bias=False)

    def _pairs(self, dependents: Tensor, heads: Tensor) -> Tensor:
        columns = self.from_head(heads).unsqueeze(1)
        rows = self.from_dependent(dependents).unsqueeze(2).split(_ROWS_AT_ONCE, 1)
        return torch.cat([self.output((some + columns).tanh()).squeeze(-1) for some in rows], 1)


ARC_SCORERS: dict[str, type[ArcScorer]] = {"biaffine": BiaffineArcs, "mlp": MlpArcs}


class RelationScorer(nn.Module):
    def __init__(self, width: int, relations: int, dropout: float, size: int = 96) -> None:
        super().__init__()
        self.as_dependent = mlp(width, size, dropout)
        self.as_head = mlp(width, size, dropout)
        self.weight = nn.Parameter(torch.zeros(relations, size + 1, size + 1))
        self.by_distance = nn.Parameter(torch.zeros(DISTANCES, relations))

    def forward(self, words: Tensor, heads: Tensor) -> Tensor:
        """Words [B, N, D] and K heads for each, [B, N, K] -> [B, N, K, relations]."""
        return self.between(*self.roles(words), heads)

    def roles(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """The costly part, which no choice of heads changes.

        What each word expects of its head [B, N, relations, S], and what it offers as one [B, N, S].
        """
        expected = functional.linear(_with_bias(self.as_dependent(words)), self.weight.flatten(0, 1))
        return expected.unflatten(-1, self.weight.shape[:2]), _with_bias(self.as_head(words))

    def between(self, expected: Tensor, as_heads: Tensor, heads: Tensor) -> Tensor:
        governors = pick(as_heads, heads.flatten(1)).unflatten(1, heads.shape[1:])
        offsets = heads - torch.arange(heads.size(1), device=heads.device).unsqueeze(-1)
        return (governors @ expected.transpose(-1, -2)).float() + self.by_distance[distance_buckets(offsets)]
