"""Learning vectors from raw text: for characters and radicals together, and for pairs of characters."""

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
from workbench.neural.batches import pad
from workbench.neural.device import device_of
from workbench.neural.segmenters.alphabet import pairs_in
from workbench.neural.segmenters.skip_gram import SkipGram
from workbench.training.config import Schedule
from workbench.training.segmenters.config import Pretraining

_MOST_CHARACTERS = 12_000
_MOST_CONTEXTS = 3_000
_CONTEXTS_OF_PAIRS = 400


class SkipGramTask:
    """The skip-gram objective sums over neighbours, so it needs only how often each two occur together.

    An epoch then takes the same time on any amount of text.
    """

    def __init__(self, name: str, parts: Tensor, neighbours: Tensor, width: int, schedule: Schedule) -> None:
        self.name, self.schedule = name, schedule
        # As word2vec's subsampling does, this makes an item count for the root of its frequency.
        self._weights = neighbours.div_(neighbours.sum(1, keepdim=True).clamp(min=1).sqrt())
        self._weights /= self._weights.sum(1).mean()
        self._model = SkipGram(parts, neighbours.size(1), width)
        self.network: nn.Module = self._model

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": list(self.network.parameters()), "lr": self.schedule.learning_rate}]

    def batches(self, chance: random.Random) -> Sequence[Tensor]:
        return torch.randperm(len(self._weights)).split(self.schedule.batch_size)

    def loss(self, batch: Tensor, chance: random.Random) -> Tensor:
        return self._model.loss(batch, self._weights[batch].to(device_of(self.network))) / len(batch)

    def evaluate(self) -> dict[str, float]:
        return {}

    def vectors(self) -> Tensor:
        """The vectors, centred and scaled to unit length."""
        vectors = self._model.vectors(torch.arange(len(self._model.radical_lists))).detach()
        return nn.functional.normalize(vectors - vectors.mean(0))


class CharacterPretraining(SkipGramTask):
    def __init__(self, rows: Sequence[str], settings: Pretraining, table: CharacterTable, width: int) -> None:
        uses = Counter("".join(rows))
        seen = _repeated(uses, _MOST_CHARACTERS)
        radical_list = table.radical_list if settings.radicals else str
        self._signs = "".join(dict.fromkeys([*seen, *"".join(map(radical_list, seen))]))
        self._uses = np.array([uses[sign] for sign in self._signs])
        indices = {sign: index for index, sign in enumerate(self._signs, 1)}
        radicals = pad([indices[r] for r in radical_list(sign) if r in indices] for sign in self._signs)
        text = "\n" * settings.window + ("\n" * settings.window).join(rows) + "\n" * settings.window
        centres, contexts = _numbered(text, seen), _numbered(text, seen[:_MOST_CONTEXTS])
        counts = torch.zeros(len(seen) + 1, len(seen[:_MOST_CONTEXTS]) + 1)
        for distance in range(1, settings.window + 1):
            weight = torch.tensor(1 - (distance - 1) / settings.window)  # As word2vec's random window gives.
            for side in (-distance, distance):
                counts.index_put_((centres, contexts.roll(side)), weight, accumulate=True)
        super().__init__("pretraining", radicals, counts[:-1, :-1], width, settings)

    def embedding(self) -> Embedding:
        return Embedding.of(self._signs, self._uses, self.vectors().numpy())


class BigramPretraining(SkipGramTask):
    """A pair predicts the sign before it and the sign after it, which tell whether it is a word."""

    def __init__(self, rows: Sequence[str], most: int, width: int) -> None:
        text = f" {' '.join(rows)} "
        pairs = pairs_in(text)
        self.bigrams = _repeated(Counter(pairs), most)
        common = _repeated(Counter(text), _CONTEXTS_OF_PAIRS)
        centres, contexts = _numbered(pairs, self.bigrams), _numbered(text, common)
        counts = torch.zeros(len(self.bigrams) + 1, 2, len(common) + 1)
        for side, shift in enumerate((1, -2)):
            counts[:, side].index_put_(
                (centres, contexts.roll(shift)[:-1]), torch.tensor(1.0), accumulate=True
            )
        names = [(pair, f"{pair[0]}..", f"..{pair[1]}") for pair in self.bigrams]
        indices = {
            name: index for index, name in enumerate(dict.fromkeys(n for row in names for n in row), 1)
        }
        parts = pad([indices[name] for name in row] for row in names)
        schedule = Schedule(epochs=10, batch_size=2000, learning_rate=3e-2)
        super().__init__("bigram-pretraining", parts, counts[:-1].flatten(1), width, schedule)


def _repeated(uses: Counter[str], most: int) -> list[str]:
    found = [item for item, count in uses.most_common(most) if count > 1]
    if len(found) < 2:
        raise WorkbenchError("There is too little text to learn vectors from.")
    return found


def _numbered(items: Sequence[str], known: Sequence[str]) -> Tensor:
    """The index of each item. Unknown items get the index after the last."""
    indices = {item: index for index, item in enumerate(known)}
    return torch.tensor([indices.get(item, len(known)) for item in items])
