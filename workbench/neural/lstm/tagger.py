"""The BiLSTM-CRF tagger with a character LSTM (§4.4 of the thesis)."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from workbench.neural.batches import UNKNOWN
from workbench.neural.crf import Crf, only
from workbench.neural.layers import StackedBiLstm
from workbench.neural.lstm.embeddings import LastStates, TrainableWords, WordDropout
from workbench.neural.lstm.lexicon import Lexicon, SpeltBatch
from workbench.neural.lstm.shapes import TaggerShape
from workbench.neural.network import TAG_COLUMNS
from workbench.neural.pins import Pins

_SPELLING = 160


class CrfTagger(nn.Module):
    """The CRF chains one column: UPOS, or XPOS in a corpus without it. The others are scored word by word."""

    def __init__(self, shape: TaggerShape, lexicon: Lexicon, sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.chained = "upos" if sizes["upos"] > 1 else "xpos"
        self.pretrained = (
            nn.Embedding.from_pretrained(torch.zeros(lexicon.pretrained_rows, lexicon.vector_width))
            if lexicon.vector_width
            else None
        )
        self.words = TrainableWords(lexicon, shape.word_width)
        self.characters = nn.Embedding(lexicon.character_rows, shape.word_width)
        self.spelling = LastStates(_SPELLING, shape.word_width) if shape.characters else None
        self.word_dropout = WordDropout(shape.dropout)
        inputs = shape.word_width + lexicon.vector_width + _SPELLING * shape.characters
        self.context = StackedBiLstm(inputs, shape.hidden, shape.layers, shape.dropout)
        self.columns = nn.ModuleDict(
            {column: nn.Linear(shape.hidden, sizes[column]) for column in TAG_COLUMNS}
        )
        self.crf = Crf(torch.ones(sizes[self.chained] + 1, sizes[self.chained] + 1, dtype=torch.bool))

    def read(self, batch: SpeltBatch, mask: Tensor) -> Tensor:
        """Each word in its context, [B, N, hidden]."""
        parts = [self.word_dropout(self.words(batch.words))]
        if self.pretrained:
            parts.append(self.word_dropout(self.pretrained(batch.words)))
        if self.spelling:
            parts.append(self.spelling(self.characters, batch))
        return self.context(torch.cat(parts, -1), mask)

    def emissions(self, states: Tensor) -> dict[str, Tensor]:
        return {column: scorer(states).float() for column, scorer in self.columns.items()}

    def forward(self, states: Tensor, mask: Tensor, pins: Pins) -> dict[str, Tensor]:
        """Scores [B, N, values] by column. In the chained one, the best at each word form Viterbi's path."""
        scores = self.emissions(states)
        for column, pinned in (("upos", pins.upos), ("xpos", pins.xpos)):
            if pinned is not None and (pinned != UNKNOWN).any():
                scores[column] = only(scores[column], pinned)
        words = self.crf.max_marginals(scores[self.chained][:, 1:], mask[:, 1:])
        return scores | {self.chained: nn.functional.pad(words, (0, 0, 1, 0))}
