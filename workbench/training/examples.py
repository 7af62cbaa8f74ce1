"""Sentences as a tagger or a parser learns from them, and their batches."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from workbench.neural.batches import UNKNOWN, CutSentence, group_by_length, pad
from workbench.neural.pieces import Cutter
from workbench.pipeline.lemmas import LemmaRule
from workbench.pipeline.scorer import head_indices, label_indices
from workbench.pipeline.vocabulary import LABELLED_COLUMNS, Vocabulary
from workbench.treebank.partial import Partial
from workbench.treebank.review import takes_pins

_FEWEST_REHEARSED = 20

Targets = dict[str, Tensor]


@dataclass(frozen=True)
class Example:
    cut: CutSentence
    targets: dict[str, list[int]]
    """By column, a value for ROOT and then for each word."""
    word_ends: list[int]
    """For each piece."""
    size: int
    """What it counts for in a batch."""

    @classmethod
    def of(cls, partial: Partial, vocabulary: Vocabulary, cutter: Cutter) -> "Example":
        words = partial.sentence.words
        cut = CutSentence.of((word.form for word in words), cutter)
        targets = {column: label_indices(partial, column, vocabulary) for column in LABELLED_COLUMNS}
        targets["head"] = head_indices(partial)
        targets["lemma"] = [UNKNOWN] + [
            vocabulary.rule_indices.get(LemmaRule.between(word.form, lemma), UNKNOWN)
            if (lemma := partial.given(word, "lemma"))
            else UNKNOWN
            for word in words
        ]
        return cls(cut, targets, _word_ends(partial, cut), cut.size(cutter))


class Examples:
    """Each epoch has all of `train`, and as many sentences again drawn from `rehearsal`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        cutter: Cutter,
        train: Sequence[Partial],
        rehearsal: Sequence[Partial] = (),
    ) -> None:
        self._train, self._rehearsal = (
            [Example.of(partial, vocabulary, cutter) for partial in partials]
            for partials in (train, rehearsal)
        )

    def batches(self, size: int, chance: random.Random) -> list[list[Example]]:
        rehearsed = min(len(self._rehearsal), max(len(self._train), _FEWEST_REHEARSED))
        examples = self._train + chance.sample(self._rehearsal, rehearsed)
        groups = group_by_length([example.size + 2 * chance.random() for example in examples], size)
        chance.shuffle(groups)
        return [[examples[index] for index in group] for group in groups]


def targets_of(batch: Sequence[Example]) -> Targets:
    return {
        column: pad((example.targets[column] for example in batch), UNKNOWN) for column in batch[0].targets
    }


def _word_ends(partial: Partial, cut: CutSentence) -> list[int]:
    ends, could_end = [UNKNOWN] * len(cut.pieces), set(cut.part_ends)
    all_decided = not takes_pins(partial.sentence)
    for word, first, last in zip(partial.sentence.words, cut.first[1:], cut.last[1:], strict=True):
        if all_decided or partial.given(word, "form"):
            for piece in could_end.intersection(range(first - 1, last + 1)):
                ends[piece] = int(piece in (first - 1, last))
    return ends
