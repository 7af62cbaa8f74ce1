"""The interface that the transformer and the LSTM networks share."""

import copy
from dataclasses import dataclass

from torch import Tensor, nn

from workbench.neural.batches import WordBatch
from workbench.neural.biaffine import ARC_SCORERS, RelationScorer
from workbench.neural.pins import Pins
from workbench.neural.splitter import AtomBatch, SplitScores, Splitter

TAG_COLUMNS = ("upos", "xpos", "feats", "lemma")


@dataclass(frozen=True)
class Analysis:
    words: Tensor  # [B, N, D], from which relations are scored once heads are chosen
    arcs: Tensor  # [B, dependent, head]
    tags: dict[str, Tensor]  # [B, N, values] for each of TAG_COLUMNS


class Analyser(nn.Module):
    """Scores tags and arcs from the word vectors and the pins."""

    def __init__(self, width: int, relations: int, scorer: str, dropout: float) -> None:
        super().__init__()
        self.arcs = ARC_SCORERS[scorer](width, dropout)
        self.relations = RelationScorer(width, relations, dropout)

    def read(self, words: Tensor, mask: Tensor, pins: Pins) -> tuple[Tensor, dict[str, Tensor]]:
        """The vectors that the biaffine heads take, and the tags' scores."""
        raise NotImplementedError

    def tag_scores(self, words: Tensor, hidden: Tensor) -> dict[str, Tensor]:
        """Each word's own scores, with gradients, from what `read` took and the vectors that it gave."""
        raise NotImplementedError

    def forward(self, words: Tensor, mask: Tensor, pins: Pins) -> Analysis:
        words, tags = self.read(words, mask, pins)
        return Analysis(words, self.arcs(words, mask, pins), tags)


class Network(nn.Module):
    """All of one model's weights."""

    analyser: Analyser
    splitter: Splitter

    def piece_vectors(self, pieces: Tensor) -> Tensor:
        """An atom's first and last piece [..., 2] -> [..., 2, D], for the splitter."""
        raise NotImplementedError

    def word_vectors(self, batch: WordBatch) -> Tensor:
        """[B, N, D]: the part of the work that no pin changes."""
        raise NotImplementedError

    def word_end_scores(self, batch: WordBatch) -> tuple[Tensor, Tensor]:
        """The encoder's output [B, P, D], and whether a word ends after each piece [B, P, 2]."""
        raise NotImplementedError

    def with_analyser(self, analyser: Analyser) -> "Network":
        """A network that shares every other part with this one."""
        shared: dict[int, object] = {id(part): part for part in self.children()}
        return copy.deepcopy(self, shared | {id(self.analyser): analyser})

    def split(self, batch: AtomBatch) -> SplitScores:
        return self.splitter(batch, self.piece_vectors)
