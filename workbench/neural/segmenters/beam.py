"""The slides' beam search, for many clauses at once. It keeps the K best segmentations of each prefix."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from workbench.neural.layers import pick
from workbench.neural.segmenters.word_scorer import WordScorer


class Beams(NamedTuple):
    choices: Sequence[Sequence[int]]
    """For each character and rank: which last word and which segmentation before it; -1 for none."""
    longest: int

    def size(self, end: int) -> int:
        return sum(choice >= 0 for choice in self.choices[end - 1])

    def word_lengths(self, end: int, rank: int = 0) -> list[int]:
        """Of a segmentation of the first `end` characters."""
        lengths = []
        while end:
            candidate, rank = divmod(self.choices[end - 1][rank], len(self.choices[0]))
            lengths.append(self.longest - candidate)
            end -= lengths[-1]
        return lengths[::-1]


@torch.no_grad()
def beam_search(scorer: WordScorer, words: Tensor, bonuses: Tensor, beam: int) -> list[Beams]:
    """The beams of each clause.

    `words` [B, N, L, D] holds the vectors of the candidates that end at each character, the longest first.
    `bonuses` [B, N, L] is added to their scores.
    """
    clauses, characters, longest, _ = words.shape
    hidden = scorer.shape.hidden
    # The empty prefix is at index L - 1, so that words which would start before the clause meet -inf.
    scores = words.new_full((clauses, characters + longest, beam), -torch.inf)
    scores[:, longest - 1, 0] = 0
    states = words.new_zeros(*scores.shape, 2 * hidden)
    expectations = scorer.expectation(words.new_zeros(hidden)).repeat(*scores.shape, 1)
    choices = []
    for last in range(characters):
        earlier, now = slice(last, last + longest), last + longest
        gains = (expectations[:, earlier] * words[:, last, :, None]).sum(-1) + bonuses[:, last, :, None]
        scores[:, now], chosen = (scores[:, earlier] + gains).flatten(1).topk(beam)
        word, state = pick(words[:, last], chosen // beam), pick(states[:, earlier].flatten(1, 2), chosen)
        states[:, now] = scorer.advance(word.flatten(0, 1), state.flatten(0, 1)).view_as(state)
        expectations[:, now] = scorer.expectation(states[:, now, :, :hidden])
        choices.append(chosen)
    rows = torch.stack(choices, 1).masked_fill(scores[:, longest:].isneginf(), -1).tolist()
    return [Beams(row, longest) for row in rows]
