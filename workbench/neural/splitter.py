"""The BiLSTM tokenizer and sentence splitter."""

import functools
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import torch
from torch import Tensor, nn

from workbench.neural.atoms import SHAPES, shape_of, straighten
from workbench.neural.batches import mask_of
from workbench.neural.layers import BiLstm
from workbench.neural.subwords import WordTokenizer

_BUCKETS = 8192
_LONGEST = 8


class Break(IntEnum):
    """What ends after an atom."""

    NOTHING = 0
    TOKEN = 1
    SENTENCE = 2


@dataclass(frozen=True)
class AtomBatch:
    features: Tensor  # [B, N, 7]: first and last piece, two hashes, shape, length, space after
    mask: Tensor

    @classmethod
    def of(
        cls, texts: Sequence[tuple[str, Sequence[tuple[int, int]]]], tokenizer: WordTokenizer
    ) -> "AtomBatch":
        """From texts and the spans of their atoms."""
        rows = [
            torch.tensor(
                [
                    _describe(text[start:end], not text[end : end + 1].strip(), tokenizer)
                    for start, end in spans
                ]
            )
            for text, spans in texts
        ]
        return cls(nn.utils.rnn.pad_sequence(rows, batch_first=True), mask_of(spans for _, spans in texts))


@functools.lru_cache(50_000)
def _describe(atom: str, space_after: bool, tokenizer: WordTokenizer) -> tuple[int, ...]:
    pieces = tokenizer.piece_ids(atom)
    spelling = straighten(atom).lower().encode(errors="replace")
    whole, ending = zlib.crc32(spelling) % _BUCKETS, zlib.crc32(b"-" + spelling[-3:]) % _BUCKETS
    return pieces[0], pieces[-1], whole, ending, shape_of(atom), min(len(atom), _LONGEST), space_after


@dataclass(frozen=True)
class SplitScores:
    breaks: Tensor  # [B, N, 3]
    multiword: Tensor  # [B, N, 2]: whether the token that ends here holds several words
    upos: Tensor  # [B, N, tags]: only a training signal, which teaches it where clauses are complete


class Splitter(nn.Module):
    """A BiLSTM over atoms. It borrows the encoder's piece vectors but not its layers, so it is fast."""

    def __init__(self, piece_width: int, tags: int, width: int = 256, dropout: float = 0.3) -> None:
        super().__init__()
        inputs = 160
        self.from_pieces = nn.Sequential(nn.LayerNorm(2 * piece_width), nn.Linear(2 * piece_width, inputs))
        self.spellings = nn.Embedding(_BUCKETS, 24)
        self.from_spellings = nn.Linear(48, inputs)
        self.shapes = nn.Embedding(len(SHAPES) * (_LONGEST + 1), inputs)
        self.spaces = nn.Embedding(2, inputs)
        self.lower = BiLstm(inputs, width)
        self.upper = BiLstm(width, width)
        self.dropout = nn.Dropout(dropout)
        self.breaks = nn.Linear(width, len(Break))
        self.multiword = nn.Linear(width, 2)
        self.upos = nn.Linear(width, tags)
        nn.init.normal_(self.spellings.weight, std=0.1)
        nn.init.normal_(self.shapes.weight, std=0.3)
        nn.init.normal_(self.spaces.weight, std=0.5)

    def forward(self, batch: AtomBatch, piece_vectors: Callable[[Tensor], Tensor]) -> SplitScores:
        pieces, spellings, (shape, length, space) = (
            batch.features[..., :2],
            batch.features[..., 2:4],
            batch.features[..., 4:].unbind(-1),
        )
        identity = self.from_pieces(piece_vectors(pieces).flatten(2))
        identity = identity + self.from_spellings(self.spellings(spellings).flatten(2))
        if self.training:
            # Hiding some atoms altogether prepares it for words that it has never seen.
            identity = identity * (torch.rand_like(space, dtype=torch.float) > 0.05).unsqueeze(-1)
        vectors = identity + self.shapes(shape * (_LONGEST + 1) + length) + self.spaces(space)
        lower = self.dropout(self.lower(self.dropout(vectors), batch.mask))
        upper = lower + self.dropout(self.upper(lower, batch.mask))
        return SplitScores(
            self.breaks(upper).float(), self.multiword(upper).float(), self.upos(lower).float()
        )
