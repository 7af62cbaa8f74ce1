"""Cai and Zhao's segmenter, which scores whole words and is trained to a margin."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from workbench.neural.batches import pad
from workbench.neural.precision import exact_arithmetic
from workbench.neural.segmenters.alphabet import Alphabet, ClauseBatch
from workbench.neural.segmenters.beam import Beams, beam_search
from workbench.neural.segmenters.shapes import WordShape
from workbench.neural.segmenters.word_scorer import GatedCombination, WordScorer


class WordSegmenter(nn.Module):
    def __init__(self, shape: WordShape, alphabet: Alphabet) -> None:
        super().__init__()
        self.shape = shape
        self.beam = shape.beam
        self.signs = nn.Embedding(len(alphabet.signs) + 1, shape.width)
        self.dropout = nn.Dropout(shape.dropout)
        self.combinations = nn.ModuleList(
            GatedCombination(length, shape.width, shape.gates) for length in range(1, shape.longest_word + 1)
        )
        self.scorer = WordScorer(shape)

    def decode(self, batch: ClauseBatch) -> list[list[int]]:
        characters = self.characters(batch)
        return self._search(
            characters, batch, characters.new_zeros(*characters.shape[:2], self.shape.longest_word)
        )

    def loss(self, batch: ClauseBatch, word_lengths: Sequence[Sequence[int]]) -> Tensor:
        """The structured hinge loss, with a margin for each character that is in a wrong word."""
        characters = self.characters(batch)
        gold = [_no_longer_than(self.shape.longest_word, lengths) for lengths in word_lengths]
        margins = self._margins(pad(gold), characters.size(1))
        rivals = self._search(characters, batch, margins)
        scores = self.score(characters.repeat(2, 1, 1), pad(rivals + gold), margins.repeat(2, 1, 1))
        of_rivals, of_gold = scores.chunk(2)
        return (of_rivals - of_gold).relu().sum()

    def characters(self, batch: ClauseBatch) -> Tensor:
        """[B, N, D]."""
        return self.dropout(self.signs(batch.signs[batch.positions[:, 1:-1]]))

    def score(self, characters: Tensor, lengths: Tensor, bonuses: Tensor) -> Tensor:
        """Of one segmentation of each clause, given as word lengths [B, W] that are padded with 0."""
        lasts = lengths.cumsum(1) - 1
        words = characters.new_zeros(*lengths.shape, self.shape.width)
        for length, combination in enumerate(self.combinations, 1):
            clauses, places = (lengths == length).nonzero(as_tuple=True)
            spans = lasts[clauses, places].unsqueeze(1) + torch.arange(1 - length, 1)
            words[clauses, places] = combination(characters[clauses.unsqueeze(1), spans])
        extra = bonuses[torch.arange(len(lengths)).unsqueeze(1), lasts, -lengths]
        with exact_arithmetic():
            return ((self.scorer(words) + extra) * (lengths > 0)).sum(1)

    @torch.no_grad()
    def candidates(self, characters: Tensor) -> Tensor:
        """The vectors [B, N, L, D] of the words that could end at each character, the longest first."""
        longest = self.shape.longest_word
        windows = nn.functional.pad(characters, (0, 0, longest - 1, 0)).unfold(1, longest, 1).transpose(2, 3)
        words = [combine(windows[:, :, -length:]) for length, combine in enumerate(self.combinations, 1)]
        return torch.stack(words[::-1], 2)

    def _search(self, characters: Tensor, batch: ClauseBatch, bonuses: Tensor) -> list[list[int]]:
        words = self.candidates(characters)
        with exact_arithmetic():
            found = beam_search(self.scorer, words, bonuses, self.beam)
        return list(map(Beams.word_lengths, found, batch.inner_mask.sum(1).tolist()))

    def _margins(self, gold: Tensor, characters: int) -> Tensor:
        """For each candidate [B, N, L], the longest first."""
        margins = (self.shape.margin * torch.arange(self.shape.longest_word, 0, -1)).repeat(
            len(gold), characters, 1
        )
        clauses, places = gold.nonzero(as_tuple=True)
        margins[clauses, gold.cumsum(1)[clauses, places] - 1, -gold[clauses, places]] = 0
        return margins


def _no_longer_than(longest: int, lengths: Sequence[int]) -> list[int]:
    return [min(longest, length - start) for length in lengths for start in range(0, length, longest)]
