"""All of one model's weights: an encoder, and the layers that share it."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from workbench.neural.atoms import SHAPES
from workbench.neural.batches import WordBatch
from workbench.neural.biaffine import ARC_SCORERS, RelationScorer
from workbench.neural.encoder import EncoderShape, build_encoder
from workbench.neural.layers import mlp, pick
from workbench.neural.pin_reader import PinReader, Pins
from workbench.neural.splitter import AtomBatch, SplitScores, Splitter

TAG_COLUMNS = ("upos", "xpos", "feats", "lemma")
_WIDTH = 384
_DROPOUT = 0.2


@dataclass(frozen=True)
class Analysis:
    words: Tensor  # [B, N, D], from which relations are scored once heads are chosen
    arcs: Tensor  # [B, dependent, head]
    tags: dict[str, Tensor]  # [B, N, values] for each of TAG_COLUMNS


class Analyser(nn.Module):
    """Scores tags and arcs from the encoder's output and the pins."""

    def __init__(self, encoder_width: int, sizes: Mapping[str, int], scorer: str) -> None:
        super().__init__()
        self.from_pieces = nn.Linear(encoder_width, _WIDTH)
        self.shapes = nn.Embedding(len(SHAPES), _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.dropout = nn.Dropout(_DROPOUT)
        self.pin_reader = PinReader(_WIDTH, sizes["deprel"], sizes["upos"], _DROPOUT)
        self.for_tags = mlp(_WIDTH, _WIDTH, _DROPOUT)
        self.tags = nn.ModuleDict({column: nn.Linear(_WIDTH, sizes[column]) for column in TAG_COLUMNS})
        self.arcs = ARC_SCORERS[scorer](_WIDTH, _DROPOUT)
        self.relations = RelationScorer(_WIDTH, sizes["deprel"], _DROPOUT)
        nn.init.normal_(self.shapes.weight, std=0.1)

    def word_vectors(self, pieces: Tensor, batch: WordBatch) -> Tensor:
        """[B, P, D] -> [B, N, D]: a word is its first and last piece, and its capitalisation."""
        ends = pick(pieces, batch.first) + pick(pieces, batch.last)
        return self.norm(self.from_pieces(ends) + self.shapes(batch.shapes))

    def forward(self, words: Tensor, mask: Tensor, pins: Pins) -> Analysis:
        words = self.pin_reader(self.dropout(words), mask, pins)
        for_tags = self.for_tags(words)
        tags = {column: scorer(for_tags).float() for column, scorer in self.tags.items()}
        return Analysis(words, self.arcs(words, mask, pins), tags)


class WordEnds(nn.Module):
    """Scores where words end, for scripts without spaces, where the splitter alone is not good enough."""

    def __init__(self, encoder_width: int, size: int = 128) -> None:
        super().__init__()
        self.hidden = mlp(2 * encoder_width, size, _DROPOUT)
        self.output = nn.Linear(size, 2)

    def forward(self, pieces: Tensor) -> Tensor:
        """[B, P, D] -> [B, P, 2]: whether a word ends after each piece."""
        return self.output(self.hidden(torch.cat([pieces, pieces.roll(-1, 1)], -1))).float()


class Network(nn.Module):
    def __init__(
        self, shape: EncoderShape, sizes: Mapping[str, int], finds_word_ends: bool, scorer: str = "biaffine"
    ) -> None:
        """`sizes` counts the values of each of TAG_COLUMNS, and of "deprel"."""
        super().__init__()
        self.encoder = build_encoder(shape)
        self.analyser = Analyser(shape.width, sizes, scorer)
        self.word_ends = WordEnds(shape.width) if finds_word_ends else None
        self.splitter = Splitter(shape.piece_width, sizes["upos"])

    def split(self, batch: AtomBatch) -> SplitScores:
        return self.splitter(batch, self.encoder.piece_vectors)

    def word_vectors(self, batch: WordBatch) -> Tensor:
        return self.analyser.word_vectors(self.encoder(batch.pieces, batch.piece_mask), batch)
