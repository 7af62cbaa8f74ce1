"""Simulated pins for training, placed where an annotator would correct the parser's tree."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor

from workbench.neural.batches import UNKNOWN
from workbench.neural.pins import Pins


def practice_pins(gold: Pins, wrong_arcs: Tensor, wrong_tags: Tensor, chance: random.Random) -> Pins:
    """Reveals part of `gold`, mostly where the first pass went wrong. The masks are [B, N]."""
    heads, relations, tags = (torch.zeros_like(wrong_arcs) for _ in range(3))
    for row in range(len(wrong_arcs)):
        words = _positions(gold.heads[row] != UNKNOWN)
        for word in _corrections(_positions(wrong_arcs[row]), chance) + _confirmations(words, chance):
            # Dragging an arc pins just the head, and retyping a label just the relation.
            route = chance.random()
            heads[row, word], relations[row, word] = route > 0.05, not 0.05 < route < 0.2
        if chance.random() < 0.25:
            tags[row, _positions(wrong_tags[row]) + _confirmations(words, chance)] = True
    return Pins(
        gold.heads.masked_fill(~heads, UNKNOWN),
        gold.relations.masked_fill(~relations, UNKNOWN),
        gold.upos.masked_fill(~tags, UNKNOWN),
    )


def _corrections(errors: Sequence[int], chance: random.Random) -> list[int]:
    count = chance.randint(1, (len(errors) + 1) // 2) if errors else 0
    return list(errors[:count]) if chance.random() < 0.7 else chance.sample(errors, count)


def _confirmations(words: Sequence[int], chance: random.Random) -> list[int]:
    """Pins on arcs that were already right, so that a pin does not always signal an error nearby."""
    share = chance.random() ** 2 if chance.random() < 0.3 else 0
    return [word for word in words if chance.random() < share]


def _positions(mask: Tensor) -> list[int]:
    return mask.nonzero().flatten().tolist()
