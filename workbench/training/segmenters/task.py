"""Training any of the segmenters on clauses of one or more criteria."""

import random
from collections.abc import Collection, Sequence
from typing import Any

from torch import Tensor, nn

from workbench.neural.batches import group_by_length
from workbench.neural.segmenters.alphabet import Clause
from workbench.pipeline.models.segmenter import SegmenterModel
from workbench.training.config import Schedule
from workbench.training.segmenters.corpus import Corpus, Words
from workbench.treebank.bakeoff import bakeoff_scores


class SegmenterTask:
    name = "segmenter"

    def __init__(
        self, model: SegmenterModel, clauses: Sequence[Clause], corpora: Sequence[Corpus], schedule: Schedule
    ) -> None:
        self.network: nn.Module = model.network
        self._model = model
        self._clauses = clauses
        self._corpora = corpora
        self._schedule = schedule

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": list(self.network.parameters()), "lr": self._schedule.learning_rate}]

    def batches(self, chance: random.Random) -> list[list[Clause]]:
        lengths = [len(clause.signs) + chance.random() for clause in self._clauses]
        groups = group_by_length(lengths, self._schedule.batch_size)
        chance.shuffle(groups)
        return [[self._clauses[index] for index in group] for group in groups]

    def loss(self, batch: Sequence[Clause], chance: random.Random) -> Tensor:
        inputs = self._model.alphabet.batch(self._model.manifest.shape, batch)
        loss = self._model.network.loss(inputs, [clause.word_lengths for clause in batch])
        return loss / inputs.inner_mask.sum()

    def evaluate(self) -> dict[str, float]:
        return {c.criterion: scores_of(self._model, c.criterion, c.dev)["F"] for c in self._corpora if c.dev}


def scores_of(
    model: SegmenterModel,
    criterion: str | None,
    gold: Sequence[Words],
    vocabulary: Collection[str] | None = None,
) -> dict[str, float]:
    return bakeoff_scores(gold, model.words(["".join(words) for words in gold], criterion), vocabulary)
