"""The parts of a word's embedding."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pad_packed_sequence

from workbench.neural.lstm.lexicon import UNSEEN, Lexicon, SpeltBatch


class TrainableWords(nn.Embedding):
    def __init__(self, lexicon: Lexicon, width: int) -> None:
        super().__init__(lexicon.trainable_rows, width)
        nn.init.normal_(self.weight, std=0.15)

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input.masked_fill(input >= self.num_embeddings, UNSEEN))


class WordDropout(nn.Dropout):
    """Drops whole words of [B, N, D]."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[..., :1])) if self.training else input


class LastStates(nn.Module):
    """The tagger's character model (§4.4.1): the last states of a BiLSTM over a word's characters."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.recurrent = nn.LSTM(width, size // 2, batch_first=True, bidirectional=True)

    def forward(self, characters: nn.Embedding, batch: SpeltBatch) -> Tensor:
        _, (last, _) = self.recurrent(_packed(characters, batch))
        return nn.functional.embedding(batch.spelling_of, torch.cat(last.unbind(), -1).float())


class AttendedCharacters(nn.Module):
    """The parser's character model (§4.5.1.1): attention over an LSTM's states, joined with its last cell."""

    def __init__(self, lexicon: Lexicon, outputs: int, width: int = 48, size: int = 96) -> None:
        super().__init__()
        self.characters = nn.Embedding(lexicon.character_rows, width)
        self.recurrent = nn.LSTM(width, size, batch_first=True)
        self.attention = nn.Linear(size, 1, bias=False)
        self.output = nn.Linear(2 * size, outputs)

    def forward(self, batch: SpeltBatch) -> Tensor:
        packed, (_, cell) = self.recurrent(_packed(self.characters, batch))
        states, _ = pad_packed_sequence(packed, batch_first=True, total_length=batch.spellings.size(1))
        weights = (
            self.attention(states).masked_fill(batch.spellings.unsqueeze(-1) == 0, -torch.inf).softmax(1)
        )
        summary = self.output(torch.cat([(weights * states).sum(1), cell[0]], -1))
        return nn.functional.embedding(batch.spelling_of, summary.float())


def _packed(characters: nn.Embedding, batch: SpeltBatch) -> PackedSequence:
    lengths = (batch.spellings != 0).sum(1).cpu()
    return pack_padded_sequence(characters(batch.spellings), lengths, batch_first=True, enforce_sorted=False)
