"""The slides' beam search, for many clauses at once. It keeps the K best segmentations of each prefix."""

from collections.abc import Sequence

import torch
from torch import Tensor

from workbench.neural.layers import pick
from workbench.neural.segmenters.word_scorer import WordScorer


@torch.no_grad()
def beam_search(
    scorer: WordScorer, words: Tensor, bonuses: Tensor, lengths: Sequence[int], beam: int
) -> list[list[int]]:
    """The word lengths of each clause's best segmentation.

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
        gains = (expectations[:, earlier] * words[:, last].unsqueeze(2)).sum(-1) + bonuses[:, last].unsqueeze(
            2
        )
        scores[:, now], chosen = (scores[:, earlier] + gains).flatten(1).topk(beam)
        word, state = pick(words[:, last], chosen // beam), pick(states[:, earlier].flatten(1, 2), chosen)
        states[:, now] = scorer.advance(word.flatten(0, 1), state.flatten(0, 1)).view_as(state)
        expectations[:, now] = scorer.expectation(states[:, now, :, :hidden])
        choices.append(chosen)
    rows = torch.stack(choices, 1).tolist()
    return [_traced_back(row, length, longest) for row, length in zip(rows, lengths, strict=True)]


def _traced_back(choices: Sequence[Sequence[int]], end: int, longest: int) -> list[int]:
    lengths, rank = [], 0
    while end:
        candidate, rank = divmod(choices[end - 1][rank], len(choices[0]))
        lengths.append(longest - candidate)
        end -= lengths[-1]
    return lengths[::-1]
