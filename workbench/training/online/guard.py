"""Progressive validation: each candidate parser is scored on a sentence before that sentence is learnt."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from workbench.neural.batches import UNKNOWN
from workbench.neural.network import Analyser
from workbench.neural.pins import Pins
from workbench.pipeline.models.parser import Temperatures
from workbench.training.examples import Targets

SHARES = (0.0, 0.4, 0.8)
"""The learner's share in each candidate's weights. The rest is the base model's."""
# What a word's evidence still counts for, one word later.
_DECAY = 0.999
_TEMPERATURES = np.geomspace(0.7, 4.0, 16)
# The base model's own temperature counts for about as much as this many words.
_PRIOR_WORDS = 100


class Trial(NamedTuple):
    wrong_words: int
    """Those with a wrong head, relation, UPOS or features."""
    errors: int
    surprise: np.ndarray
    """The log loss of heads, relations and UPOS [3, temperature]."""
    guesses: dict[str, list[int]]


@torch.no_grad()
def try_on(analyser: Analyser, words: Tensor, targets: Targets) -> Trial:
    """One sentence [1, N, D], with greedy heads."""
    mask = torch.ones_like(targets["head"], dtype=torch.bool)
    analysis = analyser(words, mask, Pins.none(mask))
    relations = analyser.relations(analysis.words, targets["head"].clamp(min=0).unsqueeze(-1)).squeeze(2)
    scores = {"head": analysis.arcs, "deprel": relations, **analysis.tags}
    guesses = {column: values.argmax(-1) for column, values in scores.items()}
    wrong = {column: (targets[column] != UNKNOWN) & (guesses[column] != targets[column]) for column in scores}
    arcs = wrong["head"] | wrong["deprel"]
    return Trial(
        int((arcs | wrong["upos"] | wrong["feats"]).sum()),
        int(arcs.sum() + wrong["upos"].sum() + wrong["feats"].sum()),
        np.stack([_surprise(scores[column][0], targets[column][0]) for column in ("head", "deprel", "upos")]),
        {column: values[0].tolist() for column, values in guesses.items()},
    )


def _surprise(scores: Tensor, targets: Tensor) -> np.ndarray:
    known = (targets != UNKNOWN) & (targets < scores.size(1))
    scaled = scores[known] / scores.new_tensor(_TEMPERATURES)[:, None, None]
    chosen = scaled.log_softmax(-1)[:, torch.arange(int(known.sum())), targets[known]]
    return -chosen.clamp(min=-30).sum(1).numpy(force=True)


@dataclass(frozen=True)
class Guard:
    """Each candidate's recent errors and log losses."""

    errors: list[float]
    surprise: list[list[list[float]]]

    @classmethod
    def starting_from(cls, base: Temperatures) -> "Guard":
        distances = np.log(_TEMPERATURES / np.array([[base.arcs], [base.relations], [base.tags]]))
        return cls([0.0] * len(SHARES), [(0.2 * _PRIOR_WORDS * distances**2).tolist()] * len(SHARES))

    def after(self, trials: list[Trial], words: int) -> "Guard":
        decay = _DECAY**words
        errors = decay * np.array(self.errors) + [trial.errors for trial in trials]
        surprise = decay * np.array(self.surprise) + [trial.surprise for trial in trials]
        return replace(self, errors=errors.tolist(), surprise=surprise.tolist())

    @property
    def best(self) -> int:
        """The candidate to draft with. Near ties go to the learner, which has the corrections."""
        fewest = min(self.errors)
        return max(index for index, errors in enumerate(self.errors) if errors <= fewest + 1)

    @property
    def temperatures(self) -> Temperatures:
        return Temperatures(
            *(round(float(_TEMPERATURES[np.argmin(row)]), 2) for row in self.surprise[self.best])
        )
