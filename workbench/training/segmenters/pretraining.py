"""Learning vectors for characters and radicals together, from raw text."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from workbench.errors import WorkbenchError
from workbench.hanzi.embedding import Embedding
from workbench.hanzi.table import CharacterTable
from workbench.neural.atoms import atoms_of
from workbench.neural.batches import pad
from workbench.neural.segmenters.signs import signs_of
from workbench.neural.segmenters.skip_gram import SkipGram
from workbench.training.segmenters.config import Pretraining

_MOST_CHARACTERS = 12_000
_MOST_CONTEXTS = 3_000


class PretrainingTask:
    """The skip-gram objective sums over pairs of neighbours, so it needs only how often each pair occurs.

    An epoch then takes the same time on any amount of text.
    """

    name = "pretraining"

    def __init__(
        self, lines: Sequence[str], settings: Pretraining, table: CharacterTable, width: int, simplify: bool
    ) -> None:
        self._settings = settings
        rows = [signs_of(atoms_of(line), simplify) for line in lines]
        uses = Counter("".join(rows))
        seen = [sign for sign, count in uses.most_common(_MOST_CHARACTERS) if count > 1]
        if len(seen) < 2:
            raise WorkbenchError("There is too little text to learn character vectors from.")
        radical_list = table.radical_list if settings.radicals else str
        self._signs = "".join(dict.fromkeys([*seen, *"".join(map(radical_list, seen))]))
        self._uses = np.array([uses[sign] for sign in self._signs])
        indices = {sign: index for index, sign in enumerate(self._signs, 1)}
        radicals = pad([indices[r] for r in radical_list(sign) if r in indices] for sign in self._signs)
        self._neighbours = _count_neighbours(rows, seen, settings.window)
        self._model = SkipGram(radicals, self._neighbours.size(1), width)
        self.network: nn.Module = self._model

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": list(self.network.parameters()), "lr": self._settings.learning_rate}]

    def batches(self, chance: random.Random) -> Sequence[Tensor]:
        return torch.randperm(len(self._neighbours)).split(self._settings.batch_size)

    def loss(self, batch: Tensor, chance: random.Random) -> Tensor:
        neighbours = self._neighbours[batch]
        # As word2vec's subsampling does, this makes a character count for the root of its frequency.
        weights = neighbours / neighbours.sum(1, keepdim=True).clamp(min=1).sqrt()
        return self._model.loss(batch, weights) * len(self._neighbours) / len(batch) / self._total_weight()

    def evaluate(self) -> dict[str, float]:
        return {}

    def embedding(self) -> Embedding:
        vectors = self._model.vectors(torch.arange(len(self._signs))).detach()
        return Embedding.of(self._signs, self._uses, (vectors - vectors.mean(0)).numpy())

    def _total_weight(self) -> float:
        return float(np.sqrt(self._uses * (self._settings.window + 1)).sum())


def _count_neighbours(rows: Sequence[str], signs: Sequence[str], window: int) -> Tensor:
    """[sign, context]. Nearer neighbours count for more, as with word2vec's random window."""
    indices = {sign: index for index, sign in enumerate(signs)}
    text = torch.tensor([indices.get(sign, len(signs)) for sign in ("\n" * window).join(rows)])
    counts = torch.zeros(len(signs) + 1, len(signs[:_MOST_CONTEXTS]) + 1)
    contexts = text.clamp(max=counts.size(1) - 1)
    for distance in range(1, window + 1):
        weight = torch.tensor(1 - (distance - 1) / window)
        counts.index_put_((text[:-distance], contexts[distance:]), weight, accumulate=True)
        counts.index_put_((text[distance:], contexts[:-distance]), weight, accumulate=True)
    return counts[:-1, :-1]
