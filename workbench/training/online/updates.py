"""The learner's loss, and its optimiser."""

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


def loss_on(
    analyser: Analyser, vectors: list[Tensor], targets: Targets, noise: torch.Generator | None = None
) -> tuple[Tensor, bool]:
    """The loss per word, and whether the first sentence came out right. `noise` turns input dropout on."""
    words = nn.utils.rnn.pad_sequence(vectors, batch_first=True)
    mask = mask_of(range(len(sentence)) for sentence in vectors)
    if noise:
        kept = torch.rand(words.shape, generator=noise, device="cpu") > INPUT_DROPOUT
        words = words * kept.to(words.device) / (1 - INPUT_DROPOUT)
    analysis = analyser(words, mask, Pins.none(mask))
    relations = analyser.relations(analysis.words, targets["head"].clamp(min=0).unsqueeze(-1)).squeeze(2)
    scores = {"head": analysis.arcs, "deprel": relations, **analyser.trainable_tags(words, analysis)}
    losses = [
        (_TAG_WEIGHT if column in TAG_COLUMNS else 1) * summed_loss(values, targets[column])
        for column, values in scores.items()
    ]
    is_right = all(
        ((targets[column][0] == UNKNOWN) | (scores[column][0].argmax(-1) == targets[column][0])).all()
        for column in ("head", "deprel", "upos", "xpos", "feats")
    )
    return torch.stack(losses).sum() / mask.sum(), is_right


def rmsprop_step(analyser: Analyser, loss: Tensor, rate: float, moments: Weights, decay: float = 1) -> None:
    """By hand, because the moments must grow with the labels. With a `decay` of 1 they are only read."""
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
