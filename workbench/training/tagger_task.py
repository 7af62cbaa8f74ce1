"""Training the BiLSTM-CRF tagger."""

import functools
import random
from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn

from workbench.neural.batches import WordBatch
from workbench.neural.lstm.lexicon import CharacterTokenizer, SpeltBatch
from workbench.neural.lstm.tagger import CrfTagger
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.stages.external_tags import tag_with
from workbench.training.config import Schedule
from workbench.training.evaluation import tagging_scores
from workbench.training.examples import Example, Examples, targets_of
from workbench.training.losses import summed_loss
from workbench.treebank.sentence import Sentence

_UNCHAINED_WEIGHT = 0.5


class TaggerTask:
    name = "tagger"

    def __init__(
        self,
        tagger: CrfTagger,
        vocabulary: Vocabulary,
        examples: Examples,
        dev: Sequence[Sentence],
        schedule: Schedule,
    ) -> None:
        self.network: nn.Module = tagger
        self._tagger = tagger
        self._examples = examples
        self._schedule = schedule
        self._dev = dev
        self._tag = functools.partial(
            tag_with, tagger, vocabulary, CharacterTokenizer(vocabulary.needed_lexicon)
        )

    def parameter_groups(self) -> list[dict[str, Any]]:
        trainable = [parameter for parameter in self._tagger.parameters() if parameter.requires_grad]
        return [{"params": trainable, "lr": self._schedule.learning_rate}]

    def batches(self, chance: random.Random) -> list[list[Example]]:
        return self._examples.batches(self._schedule.batch_size, chance)

    def loss(self, batch: Sequence[Example], chance: random.Random) -> Tensor:
        tagger, inputs, targets = self._tagger, WordBatch.of([e.tokenized for e in batch]), targets_of(batch)
        scores = tagger.emissions(tagger.read(SpeltBatch.of(inputs), inputs.mask))
        without_root = (
            part[:, 1:] for part in (scores.pop(tagger.chained), inputs.mask, targets[tagger.chained])
        )
        loss = tagger.crf.partial_loss(*without_root).sum()
        for column, values in scores.items():
            loss = loss + _UNCHAINED_WEIGHT * summed_loss(values, targets[column])
        return loss / inputs.mask.sum()

    def evaluate(self) -> dict[str, float]:
        return tagging_scores(self._tag, self._dev)
