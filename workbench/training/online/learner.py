"""Fine-tunes the layers above a parser's frozen encoder on one sentence at a time, with replay."""

import copy
import random
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import torch
from torch import Tensor, nn

from workbench.neural.batches import UNKNOWN, mask_of
from workbench.neural.device import device_of, running
from workbench.neural.network import TAG_COLUMNS, Analyser
from workbench.neural.pins import Pins
from workbench.pipeline.build import assemble
from workbench.pipeline.models.parser import ParserModel, new_analyser
from workbench.pipeline.models.vocabulary import LABELLED_COLUMNS, Vocabulary
from workbench.pipeline.stages.encoder_cache import cached_word_vectors
from workbench.training.examples import Example, targets_of
from workbench.training.losses import summed_loss
from workbench.training.online.guard import SHARES, Guard, Trial, try_on
from workbench.training.online.memory import remember_words
from workbench.training.online.new_labels import Weights, with_label_like
from workbench.treebank.partial import Partial
from workbench.treebank.review import is_approved
from workbench.treebank.sentence import Sentence
from workbench.treebank.trees import has_whole_tree

LONGEST_LESSON = 150
LEARNING_RATE = 3e-4
STEPS = 2
# A sentence that is still wrong after those gets up to this many.
MOST_STEPS = 4
REPLAYED_WORDS = 80
REPLAY_SENTENCES = 500
INPUT_DROPOUT = 0.2
# The drafting weights are a moving average of the trained ones, which is steadier.
AVERAGING = 0.8
_TAG_WEIGHT = 0.5


class Lesson(NamedTuple):
    """How many of a sentence's words needed correcting, before it was learnt."""

    words: int
    wrong: int
    wrong_by_base: int


@dataclass(frozen=True)
class State:
    """All that has been learnt. No tensor in it is ever changed, so an old state can be gone back to."""

    vocabulary: Vocabulary
    guard: Guard
    start: Weights
    """The base model's, with room for the new labels."""
    trained: Weights
    averaged: Weights
    moments: Weights = field(default_factory=dict)
    """RMSprop's mean squared gradients."""
    sentences: tuple[Sentence, ...] = ()
    lessons: tuple[Lesson, ...] = ()


def is_lesson(sentence: Sentence) -> bool:
    return is_approved(sentence) and 0 < len(sentence.words) <= LONGEST_LESSON and has_whole_tree(sentence)


class Learner:
    """The result depends only on the sentences and their order. The base model is never changed."""

    def __init__(self, base: ParserModel) -> None:
        self.base = base
        weights = dict(base.network.analyser.state_dict())
        guard = Guard.starting_from(base.manifest.temperatures)
        self.state = self.blank = State(base.vocabulary, guard, weights, weights, weights)
        self._segment = assemble(base).words
        self._word_vectors = cached_word_vectors(base, REPLAY_SENTENCES)
        self._template = lru_cache(1)(self._new_analyser)

    def learn(self, sentence: Sentence) -> None:
        with running(self.base.network, exact=True):
            partial = Partial.of(sentence)
            state = self._with_labels_of(partial, self.state)
            trials = [self._try(state, share, partial) for share in SHARES]
            lesson = Lesson(len(sentence.words), trials[state.guard.best].wrong_words, trials[0].wrong_words)
            self.state = replace(
                self._trained_on(partial, state),
                vocabulary=remember_words(
                    state.vocabulary, sentence, self._segment.sentence(sentence.surface_text())
                ),
                guard=state.guard.after(trials, len(sentence.words)),
                sentences=(*state.sentences, sentence),
                lessons=(*state.lessons, lesson),
            )

    def model(self) -> ParserModel:
        """The candidate that has lately been best, with the remembered words. Later lessons leave it as it is."""
        state, base = self.state, self.base
        analyser = copy.deepcopy(self._analyser(state, _blend(state, SHARES[state.guard.best])))
        return replace(
            base,
            manifest=replace(base.manifest, temperatures=state.guard.temperatures),
            vocabulary=state.vocabulary,
            network=base.network.with_analyser(analyser.requires_grad_(False)),
        )

    def _new_analyser(self, sizes: tuple[int, ...]) -> Analyser:
        labels = {column: [""] * size for column, size in zip(LABELLED_COLUMNS, sizes, strict=True)}
        analyser = new_analyser(self.base.manifest, replace(self.base.vocabulary, labels=labels))
        return analyser.to(device_of(self.base.network)).eval()

    def _analyser(self, state: State, weights: Weights | None = None) -> Analyser:
        """One module serves for all the weights in turn, since making one takes longer than a step."""
        analyser = self._template(tuple(len(state.vocabulary.labels[column]) for column in LABELLED_COLUMNS))
        if weights:
            analyser.load_state_dict(weights, assign=True)
        return analyser

    def _try(self, state: State, share: float, partial: Partial) -> Trial:
        words, _ = self._word_vectors(partial.sentence.forms)
        targets = targets_of([Example.of(partial, state.vocabulary, self.base.tokenizer)])
        return try_on(self._analyser(state, _blend(state, share)), words.float(), targets)

    def _with_labels_of(self, partial: Partial, state: State) -> State:
        """Each new label starts as a copy of the one that the learner gives its word."""
        guesses = None
        for word in partial.sentence.words:
            for column in LABELLED_COLUMNS:
                label, labels = partial.given(word, column), state.vocabulary.labels
                if label is not None and label not in labels[column]:
                    guesses = guesses or self._try(state, 1.0, partial).guesses
                    vocabulary = replace(state.vocabulary, labels=labels | {column: [*labels[column], label]})
                    state = replace(state, vocabulary=vocabulary)
                    growth = (
                        self._analyser(state).state_dict(),
                        len(labels[column]),
                        guesses[column][word.id.word],
                    )
                    state = replace(
                        state,
                        start=with_label_like(state.start, *growth),
                        trained=with_label_like(state.trained, *growth),
                        averaged=with_label_like(state.averaged, *growth),
                        moments=with_label_like(state.moments, *growth, handicap=False),
                    )
        known = state.vocabulary
        return replace(
            state,
            vocabulary=replace(
                known.extended([partial]),
                lemma_rules=known.lemma_rules,
                lemmas=known.lemmas,
                expansions=known.expansions,
            ),
        )

    def _trained_on(self, partial: Partial, state: State) -> State:
        count = len(state.sentences)
        chance, noise = random.Random(count), torch.Generator("cpu").manual_seed(count)
        analyser = self._analyser(state, {name: weight.clone() for name, weight in state.trained.items()})
        moments = {name: moment.clone() for name, moment in state.moments.items()}
        for step in range(MOST_STEPS):
            batch = [partial, *map(Partial.of, _replayed(state.sentences, chance))]
            loss, is_right = self._loss(analyser, state.vocabulary, batch, noise)
            if step >= STEPS and is_right:
                break
            _step(analyser, loss, moments, STEPS * count + step)
        trained = dict(analyser.state_dict())
        # At first the average follows closely, so that the first corrections show at once.
        share = max(1 - AVERAGING, 10 / (10 + count))
        averaged = {name: _between(state.averaged[name], weight, share) for name, weight in trained.items()}
        return replace(state, trained=trained, averaged=averaged, moments=moments)

    def _loss(
        self, analyser: Analyser, vocabulary: Vocabulary, batch: list[Partial], noise: torch.Generator
    ) -> tuple[Tensor, bool]:
        """And whether the first sentence's arcs and tags came out right."""
        rows = [self._word_vectors(partial.sentence.forms)[0][0].float() for partial in batch]
        words, mask = nn.utils.rnn.pad_sequence(rows, batch_first=True), mask_of(rows)
        kept = torch.rand(words.shape, generator=noise, device="cpu") > INPUT_DROPOUT
        words = words * kept.to(words.device) / (1 - INPUT_DROPOUT)
        targets = targets_of([Example.of(partial, vocabulary, self.base.tokenizer) for partial in batch])
        analysis = analyser(words, mask, Pins.none(mask))
        relations = analyser.relations(analysis.words, targets["head"].clamp(min=0).unsqueeze(-1)).squeeze(2)
        scores = {"head": analysis.arcs, "deprel": relations, **analyser.trainable_tags(words, analysis)}
        losses = [
            (_TAG_WEIGHT if c in TAG_COLUMNS else 1) * summed_loss(scores[c], targets[c]) for c in scores
        ]
        is_right = all(
            ((targets[column][0] == UNKNOWN) | (scores[column][0].argmax(-1) == targets[column][0])).all()
            for column in ("head", "deprel", "upos", "feats")
        )
        return torch.stack(losses).sum() / mask.sum(), is_right


def _replayed(earlier: tuple[Sentence, ...], chance: random.Random) -> list[Sentence]:
    recent, chosen, words = earlier[-REPLAY_SENTENCES:], [], 0
    for sentence in chance.sample(recent, min(len(recent), 12)):
        if words < REPLAYED_WORDS:
            chosen.append(sentence)
            words += len(sentence.words)
    return chosen


def _step(analyser: Analyser, loss: Tensor, moments: Weights, taken: int) -> None:
    """RMSprop, by hand because its state must grow with the labels and be kept with each `State`."""
    names, weights = zip(*analyser.named_parameters(), strict=True)
    decay = min(0.99, taken / (taken + 1))
    gradients = torch.autograd.grad(loss, weights, allow_unused=True)
    with torch.no_grad():
        for name, weight, gradient in zip(names, weights, gradients, strict=True):
            if gradient is not None:
                moment = moments.setdefault(name, gradient.square())
                moment.mul_(decay).addcmul_(gradient, gradient, value=1 - decay)
                weight.addcdiv_(gradient, moment.sqrt().add_(1e-6), value=-LEARNING_RATE)


def _blend(state: State, share: float) -> Weights:
    return {name: _between(weight, state.averaged[name], share) for name, weight in state.start.items()}


def _between(start: Tensor, end: Tensor, share: float) -> Tensor:
    if share in (0, 1) or not start.is_floating_point():
        return end if share else start
    return start.lerp(end, share)
