"""All that the learner has learnt, as a value."""

from dataclasses import dataclass, field

from torch import Tensor

from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.training.online.corrections import Corrections
from workbench.training.online.guard import Guard
from workbench.treebank.sentence import Sentence

Weights = dict[str, Tensor]
WEIGHT_FIELDS = ("start", "slow", "averaged", "fast", "moments")


@dataclass(frozen=True, eq=False)
class State:
    """No tensor in it is ever changed, so going back to an old state takes a sentence back exactly."""

    vocabulary: Vocabulary
    guard: Guard
    start: Weights
    """The base model's, with room for the new labels."""
    slow: Weights
    averaged: Weights
    """A moving average of `slow`."""
    fast: Weights = field(default_factory=dict)
    """Differences in the scorers, to be added."""
    moments: Weights = field(default_factory=dict)
    """RMSprop's mean squared gradients."""
    sentences: dict[str, Sentence] = field(default_factory=dict)
    """By `key_of`, in the order in which they were learnt."""
    corrections: tuple[Corrections, ...] = ()
    """One for each sentence."""

    def blend(self, share: float) -> Weights:
        """The base model, moved this share of the way to the averaged weights, plus the fast ones."""
        if not share:
            return self.start
        moved = {name: self.start[name].lerp(self.averaged[name], share) for name in self.moments}
        for name, change in self.fast.items():
            moved[name] += change
        return self.start | moved
