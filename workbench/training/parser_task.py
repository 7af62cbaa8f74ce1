"""Training the encoder, the tagger and the parser together."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor, nn

from workbench.neural.batches import UNKNOWN, CutSentence, WordBatch, group_by_length, pad
from workbench.neural.network import TAG_COLUMNS
from workbench.neural.pin_reader import Pins
from workbench.pipeline.lemmas import LemmaRule
from workbench.pipeline.model import Model
from workbench.pipeline.scorer import head_indices, label_indices
from workbench.pipeline.vocabulary import LABELLED_COLUMNS
from workbench.training.config import ParserSchedule
from workbench.training.evaluation import scores_on_gold_words
from workbench.training.losses import summed_loss, tree_hinge
from workbench.training.practice_pins import practice_pins
from workbench.treebank.partial import Partial
from workbench.treebank.review import takes_pins
from workbench.treebank.sentence import Sentence

_TAG_WEIGHT = 0.5
_PINNED_PASS_WEIGHT = 0.7
_FEWEST_REHEARSED = 20

Targets = dict[str, Tensor]


@dataclass(frozen=True)
class Example:
    cut: CutSentence
    targets: dict[str, list[int]]
    """By column, a value for ROOT and then for each word."""
    word_ends: list[int]
    """For each piece."""

    @classmethod
    def of(cls, partial: Partial, model: Model) -> "Example":
        words, vocabulary = partial.sentence.words, model.vocabulary
        cut = CutSentence.of((word.form for word in words), model.cutter)
        targets = {column: label_indices(partial, column, vocabulary) for column in LABELLED_COLUMNS}
        targets["head"] = head_indices(partial)
        targets["lemma"] = [UNKNOWN] + [
            vocabulary.rule_indices.get(LemmaRule.between(word.form, lemma), UNKNOWN)
            if (lemma := partial.given(word, "lemma"))
            else UNKNOWN
            for word in words
        ]
        return cls(cut, targets, _word_ends(partial, cut))


def _word_ends(partial: Partial, cut: CutSentence) -> list[int]:
    ends, could_end = [UNKNOWN] * len(cut.pieces), set(cut.part_ends)
    all_decided = not takes_pins(partial.sentence)
    for word, first, last in zip(partial.sentence.words, cut.first[1:], cut.last[1:], strict=True):
        if all_decided or partial.given(word, "form"):
            for piece in could_end.intersection(range(first - 1, last + 1)):
                ends[piece] = int(piece in (first - 1, last))
    return ends


class ParserTask:
    name = "parser"

    def __init__(
        self,
        model: Model,
        train: Sequence[Partial],
        dev: Sequence[Sentence],
        schedule: ParserSchedule,
        rehearsal: Sequence[Partial] = (),
    ) -> None:
        self.network: nn.Module = model.network
        self._model = model
        self._examples = [Example.of(partial, model) for partial in train]
        self._rehearsal = [Example.of(partial, model) for partial in rehearsal]
        self._dev = dev
        self._schedule = schedule

    def parameter_groups(self) -> list[dict[str, Any]]:
        network = self._model.network
        encoder = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
        heads = [
            *network.analyser.parameters(),
            *(network.word_ends.parameters() if network.word_ends else ()),
        ]
        return [
            {"params": encoder, "lr": self._schedule.encoder_learning_rate},
            {"params": heads, "lr": self._schedule.learning_rate},
        ]

    def batches(self, chance: random.Random) -> list[list[Example]]:
        rehearsed = min(len(self._rehearsal), max(len(self._examples), _FEWEST_REHEARSED))
        examples = self._examples + chance.sample(self._rehearsal, rehearsed)
        lengths = [len(example.cut.pieces) + 2 * chance.random() for example in examples]
        groups = group_by_length(lengths, self._schedule.batch_size)
        chance.shuffle(groups)
        return [[examples[index] for index in group] for group in groups]

    def loss(self, batch: Sequence[Example], chance: random.Random) -> Tensor:
        """Each sentence is analysed with no pins, and then again with some of its errors corrected."""
        network = self._model.network
        inputs = WordBatch.of([self._masked(example.cut, chance) for example in batch])
        targets = {column: pad((e.targets[column] for e in batch), UNKNOWN) for column in batch[0].targets}
        pieces = network.encoder(inputs.pieces, inputs.piece_mask)
        words = network.analyser.word_vectors(pieces, inputs)
        loss, wrong_arcs, wrong_tags = self._analyse(words, inputs.mask, Pins.none(inputs.mask), targets)
        if network.word_ends:
            loss = loss + summed_loss(network.word_ends(pieces), pad((e.word_ends for e in batch), UNKNOWN))

        pins = practice_pins(
            Pins(targets["head"], targets["deprel"], targets["upos"]), wrong_arcs, wrong_tags, chance
        )
        rows = ((pins.heads != UNKNOWN) | (pins.relations != UNKNOWN) | (pins.upos != UNKNOWN)).any(1)
        if rows.any():
            pins = Pins(pins.heads[rows], pins.relations[rows], pins.upos[rows])
            targets = {column: values[rows] for column, values in targets.items()}
            loss = (
                loss + _PINNED_PASS_WEIGHT * self._analyse(words[rows], inputs.mask[rows], pins, targets)[0]
            )
        return loss / inputs.mask.sum()

    def evaluate(self) -> dict[str, float]:
        return scores_on_gold_words(self._model, self._dev) if self._dev else {}

    def _analyse(
        self, words: Tensor, mask: Tensor, pins: Pins, targets: Targets
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The loss on whatever is not pinned, and which words have a wrong arc or a wrong UPOS."""
        analyser = self._model.network.analyser
        analysis = analyser(words, mask, pins)
        guessed_heads = analysis.arcs.argmax(-1)
        # A relation that was pinned without its head is learnt on the likeliest head.
        heads = torch.where(targets["head"] == UNKNOWN, guessed_heads, targets["head"])
        relations = analyser.relations(analysis.words, heads.unsqueeze(-1)).squeeze(2)
        scores = {"head": analysis.arcs, "deprel": relations, **analysis.tags}
        pinned = {"head": pins.heads, "deprel": pins.relations, "upos": pins.upos}
        asked = targets | {c: targets[c].masked_fill(pin != UNKNOWN, UNKNOWN) for c, pin in pinned.items()}
        losses = {
            c: (_TAG_WEIGHT if c in TAG_COLUMNS else 1) * summed_loss(scores[c], asked[c]) for c in scores
        }
        if self._schedule.loss == "hinge":
            losses["head"] = tree_hinge(analysis.arcs, asked["head"], mask)
        wrong = {c: (targets[c] != UNKNOWN) & (scores[c].argmax(-1) != targets[c]) for c in pinned}
        return torch.stack([*losses.values()]).sum(), wrong["head"] | wrong["deprel"], wrong["upos"]

    def _masked(self, cut: CutSentence, chance: random.Random) -> CutSentence:
        """Hiding words keeps the parser making errors on its training data, for pins to correct."""
        pieces = list(cut.pieces)
        for first, last in zip(cut.first[1:], cut.last[1:], strict=True):
            if chance.random() < self._schedule.masked_words:
                pieces[chance.randint(first, last)] = self._model.cutter.rules.masked
        return replace(cut, pieces=pieces)
