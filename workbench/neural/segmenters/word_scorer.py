"""Cai and Zhao's scores: how likely a word is by itself, and after the words before it."""

import torch
from torch import Tensor, nn

from workbench.neural.segmenters.shapes import WordShape


class GatedCombination(nn.Module):
    """Makes the vector of a word of one length from its characters [..., L, D]."""

    def __init__(self, length: int, width: int, gates: bool) -> None:
        super().__init__()
        self.combine = nn.Linear(length * width, width)
        self.gates = gates
        if gates:
            self.reset = nn.Linear(length * width, length * width)
            self.update = nn.Linear((length + 1) * width, (length + 1) * width)

    def forward(self, characters: Tensor) -> Tensor:
        joined = characters.flatten(-2)
        if not self.gates:
            return self.combine(joined).tanh().float()
        combined = self.combine(self.reset(joined).sigmoid() * joined).tanh()
        parts = torch.cat([combined.unsqueeze(-2), characters], -2)
        shares = self.update(parts.flatten(-2)).view_as(parts).float().softmax(-2)
        return (shares * parts).sum(-2)


class WordScorer(nn.Module):
    """A word y after a history h scores u·y + p(h)·y, which is y times the `expectation` u + p(h)."""

    def __init__(self, shape: WordShape) -> None:
        super().__init__()
        self.shape = shape
        self.legality = nn.Parameter(torch.zeros(shape.width))
        self.history = nn.LSTM(shape.width, shape.hidden, batch_first=True)
        self.prediction = nn.Linear(shape.hidden, shape.width)

    def expectation(self, history: Tensor) -> Tensor:
        """[..., H] -> [..., D]. Before the first word the history is zero."""
        return self.shape.word_score * self.legality + self.shape.link_score * self.prediction(history).tanh()

    def advance(self, words: Tensor, state: Tensor) -> Tensor:
        """One step of the LSTM. A state [M, 2H] is its output beside its memory."""
        weights = self.history.all_weights[0]
        return torch.cat(torch.lstm_cell(words, state.chunk(2, -1), *weights), -1)

    def forward(self, words: Tensor) -> Tensor:
        """The score of each word of whole segmentations: [B, W, D] -> [B, W]."""
        before = nn.functional.pad(self.history(words)[0][:, :-1], (0, 0, 1, 0))
        return (self.expectation(before) * words).sum(-1)
