"""The BiLSTM-CRF of the thesis, with the radicals of chapter 2 and the bigrams of chapter 3."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from workbench.neural.batches import pad
from workbench.neural.crf import Crf
from workbench.neural.layers import BiLstm, SharedDropout, pick
from workbench.neural.precision import exact_arithmetic
from workbench.neural.segmenters.alphabet import UNSEEN, Alphabet, ClauseBatch
from workbench.neural.segmenters.shapes import CharacterShape

BEGIN, MIDDLE, END, SINGLE = range(4)
_ALLOWED = (
    (0, 1, 1, 0, 0),  # After a word's beginning or middle come its middle or end.
    (0, 1, 1, 0, 0),
    (1, 0, 0, 1, 1),
    (1, 0, 0, 1, 1),
    (1, 0, 0, 1, 0),
)
# New text has characters and bigrams that training never met, so training hides these shares.
_HIDDEN_CHARACTERS = 0.02
_HIDDEN_BIGRAMS = 0.25


class CharacterSegmenter(nn.Module):
    def __init__(self, shape: CharacterShape, alphabet: Alphabet) -> None:
        super().__init__()
        self.shape = shape
        self.signs = nn.Embedding(len(alphabet.signs) + 1, shape.width)
        if shape.radicals:
            self.radical_lstm = BiLstm(shape.width, shape.width)
        untied = shape.radicals and shape.characters and not shape.tied
        self.radicals = nn.Embedding(len(alphabet.signs) + 1, shape.width) if untied else None
        if shape.bigrams:
            self.bigrams = nn.Embedding(len(alphabet.bigrams) // 2 + 1, shape.bigram_width)
            nn.init.normal_(self.bigrams.weight, std=0.02)
        bigram_width = 2 * shape.bigram_width * shape.bigrams
        inputs = shape.width * (shape.characters + shape.radicals) + bigram_width
        self.context = nn.ModuleList(
            BiLstm(shape.hidden if layer else inputs, shape.hidden) for layer in range(shape.layers)
        )
        self.dropout = SharedDropout(shape.dropout)
        self.tags = nn.Linear(shape.hidden + bigram_width, 4)
        self.crf = Crf(torch.tensor(_ALLOWED, dtype=torch.bool))

    def forward(self, batch: ClauseBatch) -> Tensor:
        """The score of each tag [B, N, 4]. The tokens at the ends are read, and get no tag."""
        bigrams = []
        if self.shape.bigrams:
            around = self.bigrams(
                batch.bigrams.masked_fill(self._hide(batch.bigrams, _HIDDEN_BIGRAMS), UNSEEN)
            )
            bigrams = [around[:, :-1], around[:, 1:]]
        characters = nn.functional.embedding(batch.positions, self._characters(batch))
        vectors = torch.cat([characters, *bigrams], -1)
        for layer in self.context:
            vectors = layer(self.dropout(vectors), batch.mask)
        return self.tags(self.dropout(torch.cat([vectors, *bigrams], -1)))[:, 1:-1].float()

    def loss(self, batch: ClauseBatch, word_lengths: Sequence[Sequence[int]]) -> Tensor:
        scores = self(batch)
        with exact_arithmetic():
            return self.crf.loss(scores, batch.inner_mask, pad(map(tags_of, word_lengths))).sum()

    def decode(self, batch: ClauseBatch) -> list[list[int]]:
        return list(map(word_lengths_of, self.crf.best_paths(self(batch), batch.inner_mask)))

    def _characters(self, batch: ClauseBatch) -> Tensor:
        """A vector for each distinct sign [U, D]."""
        is_token = torch.isin(torch.arange(len(batch.signs)), _ends(batch))
        signs = batch.signs.masked_fill(self._hide(batch.signs, _HIDDEN_CHARACTERS) & ~is_token, UNSEEN)
        vectors = [self.signs(signs)] if self.shape.characters else []
        if self.shape.radicals:
            radicals = torch.cat([signs.unsqueeze(1), batch.radicals[:, 1:]], 1)
            states = self.radical_lstm((self.radicals or self.signs)(radicals), batch.radical_mask)
            rightward, leftward = states.chunk(2, -1)
            last = batch.radical_mask.sum(1, keepdim=True) - 1
            vectors += [pick(rightward, last).squeeze(1), leftward[:, 0]]
        return torch.cat(vectors, -1)

    def _hide(self, indices: Tensor, share: float) -> Tensor:
        return (
            torch.rand(indices.shape) < share
            if self.training
            else torch.zeros_like(indices, dtype=torch.bool)
        )


def _ends(batch: ClauseBatch) -> Tensor:
    closing = batch.positions.gather(1, batch.mask.sum(1, keepdim=True) - 1)
    return torch.cat([batch.positions[:, :1], closing])


def tags_of(word_lengths: Iterable[int]) -> list[int]:
    words = ([BEGIN, *[MIDDLE] * (length - 2), END] if length > 1 else [SINGLE] for length in word_lengths)
    return [tag for word in words for tag in word]


def word_lengths_of(tags: Sequence[int]) -> list[int]:
    ends = [position for position, tag in enumerate(tags, 1) if tag in (END, SINGLE)]
    return [end - start for start, end in pairwise([0, *ends])]
