"""The learner's loss, and its optimiser."""

from collections.abc import Container
from typing import NamedTuple

import torch
from torch import Tensor, nn

from workbench.neural.batches import UNKNOWN, mask_of
from workbench.neural.network import TAG_COLUMNS, Analyser
from workbench.neural.pins import Pins
from workbench.training.examples import Targets
from workbench.training.losses import summed_loss
from workbench.training.online.state import Weights

INPUT_DROPOUT = 0.5
_TAG_WEIGHT = 0.5
# In root mean squares. A label that has been rare has tiny moments, and would take a huge step.
_LARGEST_STEP = 3
# An LSTM model has just one trainable layer under its tags, which must therefore move further.
_LSTM_TAG_SPEED = 10


class Batch(NamedTuple):
    words: Tensor  # [B, N, D]
    hidden: Tensor
    mask: Tensor
    targets: Targets

    @classmethod
    def read(
        cls, analyser: Analyser, vectors: list[Tensor], targets: Targets, noise: torch.Generator | None = None
    ) -> "Batch":
        """Runs the layers that all columns share. `noise` turns input dropout on."""
        words = nn.utils.rnn.pad_sequence(vectors, batch_first=True)
        mask = mask_of(range(len(sentence)) for sentence in vectors)
        if noise:
            kept = torch.rand(words.shape, generator=noise, device="cpu") > INPUT_DROPOUT
            words = words * kept.to(words.device) / (1 - INPUT_DROPOUT)
        return cls(words, analyser.read(words, mask, Pins.none(mask))[0], mask, targets)

    def scores(self, analyser: Analyser, columns: Container[str]) -> dict[str, Tensor]:
        """Relations are scored on the right heads."""
        scores = analyser.tag_scores(self.words, self.hidden)
        if "head" in columns:
            scores["head"] = analyser.arcs(self.hidden, self.mask, Pins.none(self.mask))
        if "deprel" in columns:
            heads = self.targets["head"].clamp(min=0).unsqueeze(-1)
            scores["deprel"] = analyser.relations(self.hidden, heads).squeeze(2)
        return {column: values for column, values in scores.items() if column in columns}

    def loss(self, scores: dict[str, Tensor]) -> Tensor:
        losses = [
            (_TAG_WEIGHT if column in TAG_COLUMNS else 1) * summed_loss(values, self.targets[column])
            for column, values in scores.items()
        ]
        return torch.stack(losses).sum() / self.mask.sum()

    def is_wrong(self, column: str, scores: Tensor) -> bool:
        """Anywhere in the first sentence."""
        targets = self.targets[column][0]
        return bool(((targets != UNKNOWN) & (scores[0].argmax(-1) != targets)).any())


def rmsprop_step(
    analyser: Analyser, loss: Tensor, rate: float, moments: Weights, decay: float = 1
) -> set[str]:
    """Returns the names of the weights that it moved. With a `decay` of 1, the moments are only read.

    torch's optimisers cannot grow their moments when a label is added.
    """
    names, weights = zip(*analyser.named_parameters(), strict=True)
    gradients = torch.autograd.grad(loss, weights, allow_unused=True)
    with torch.no_grad():
        for name, weight, gradient in zip(names, weights, gradients, strict=True):
            if gradient is not None:
                if decay < 1:
                    moment = moments.setdefault(name, gradient.square())
                    moment.mul_(decay).addcmul_(gradient, gradient, value=1 - decay)
                step = gradient / moments[name].sqrt().add_(1e-6)
                speed = _LSTM_TAG_SPEED if name.startswith("tagger.columns") else 1
                weight.add_(step.clamp_(-_LARGEST_STEP, _LARGEST_STEP), alpha=-rate * speed)
    return {name for name, gradient in zip(names, gradients, strict=True) if gradient is not None}
