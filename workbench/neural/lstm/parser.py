"""The BiLSTM deep biaffine parser with three-part word embeddings (§4.5 of the thesis), and its tagger."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from workbench.neural.batches import WordBatch
from workbench.neural.layers import StackedBiLstm
from workbench.neural.lstm.embeddings import AttendedCharacters, TrainableWords, WordDropout
from workbench.neural.lstm.lexicon import Lexicon, SpeltBatch
from workbench.neural.lstm.shapes import LstmShape
from workbench.neural.lstm.tagger import CrfTagger
from workbench.neural.network import Analyser, Network
from workbench.neural.pins import Pins
from workbench.neural.splitter import Splitter

_TAG_INPUTS = ("upos", "xpos")


class LstmAnalyser(Analyser):
    """The parser's BiLSTM. It takes embeddings and the tagger's states, so that it can use pinned tags."""

    def __init__(self, shape: LstmShape, lexicon: Lexicon, sizes: Mapping[str, int], scorer: str) -> None:
        own = shape.parser
        super().__init__(own.hidden, sizes["deprel"], scorer, own.dropout / 2)
        self._widths = [own.word_width, shape.tagger.hidden]
        self.tagger = CrfTagger(shape.tagger, lexicon, sizes)
        self.tags = nn.ParameterDict({c: torch.randn(sizes[c], own.tag_width) * 0.3 for c in _TAG_INPUTS})
        self.word_dropout = WordDropout(own.dropout / 2)
        self.context = StackedBiLstm(own.word_width + own.tag_width, own.hidden, own.layers, own.dropout)

    def read(self, words: Tensor, mask: Tensor, pins: Pins) -> tuple[Tensor, dict[str, Tensor]]:
        embeddings, states = words.split(self._widths, -1)
        with torch.no_grad():
            scores = self.tagger(states, mask, pins)
        # Weighing each tag's embedding by its probability passes the tagger's doubt on, and not its errors.
        tags = sum(scores[column].softmax(-1) @ table for column, table in self.tags.items())
        return self.context(
            torch.cat([embeddings, self.word_dropout(tags)], -1), mask
        ), scores  # Equation 4.3.

    def tag_scores(self, words: Tensor, hidden: Tensor) -> dict[str, Tensor]:
        return self.tagger.emissions(words.split(self._widths, -1)[1])


class LstmNetwork(Network):
    analyser: LstmAnalyser

    def __init__(self, shape: LstmShape, lexicon: Lexicon, sizes: Mapping[str, int], scorer: str) -> None:
        super().__init__()
        self.analyser = LstmAnalyser(shape, lexicon, sizes, scorer)
        self.splitter = Splitter(shape.tagger.word_width, sizes["upos"])
        self.words = TrainableWords(lexicon, shape.parser.word_width)
        self.word_dropout = WordDropout(shape.parser.dropout)
        self.spelling = (
            AttendedCharacters(lexicon, shape.parser.word_width) if shape.parser.characters else None
        )

    def piece_vectors(self, pieces: Tensor) -> Tensor:
        tagger, (word, last_character) = self.analyser.tagger, pieces.unbind(-1)
        return torch.stack([tagger.words(word), tagger.characters(last_character)], -2).detach()

    def word_vectors(self, batch: WordBatch) -> Tensor:
        """Equation 4.2, with the tagger's states after it."""
        tagger, spelt = self.analyser.tagger, SpeltBatch.of(batch)
        embeddings = self.words(spelt.words)
        if tagger.pretrained:
            embeddings = embeddings + tagger.pretrained(spelt.words)
        embeddings = self.word_dropout(embeddings)
        if self.spelling:
            embeddings = embeddings + self.spelling(spelt)
        with torch.no_grad():
            states = tagger.read(spelt, batch.mask)
        return torch.cat([embeddings, states], -1)
