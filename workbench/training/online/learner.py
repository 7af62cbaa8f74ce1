"""Fine-tunes the layers above a parser's frozen encoder on one sentence at a time, with replay.

Slow weights, trained with heavy dropout and averaged, generalise but learn little from any one sentence. So
fast weights are added to them, which fit the latest sentences and then fade (Hinton and Plaut 1987).
"""

import copy
import random
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import torch
from torch import Tensor

from workbench.neural.device import device_of, running
from workbench.neural.network import Analyser
from workbench.pipeline.models.parser import ParserModel, new_analyser
from workbench.pipeline.models.vocabulary import LABELLED_COLUMNS, Vocabulary
from workbench.pipeline.pipeline import Pipeline
from workbench.pipeline.stages.encoder_cache import cached_word_vectors
from workbench.training.examples import Example, Targets, targets_of
from workbench.training.online.corrections import Corrections
from workbench.training.online.guard import SHARES, Guard, Trial, try_on
from workbench.training.online.memory import remember_words
from workbench.training.online.new_labels import with_combinations, with_label
from workbench.training.online.selection import key_of
from workbench.training.online.state import State, Weights
from workbench.training.online.updates import Batch, rmsprop_step
from workbench.training.rehearsal import rehearsal_for
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Sentence

SLOW_RATE, FAST_RATE = 3e-4, 1e-3
SLOW_STEPS, MOST_FAST_STEPS = 2, 6
SLOW_REPLAY_WORDS, FAST_REPLAY_WORDS = 60, 100
REPLAY_SENTENCES = 500
AVERAGING = 0.95
FADING = 0.85
# Annotators are least consistent about relations, and following each of their whims costs accuracy.
RELATION_FADING = 0.5
_REHEARSED_PARAGRAPHS = 10


class Learner:
    """A state depends only on the sentences learnt and their order. The base model is never changed."""

    def __init__(self, base: Pipeline) -> None:
        self.base = model = base.model
        weights = dict(model.network.analyser.state_dict())
        guard = Guard.starting_from(model.manifest.temperatures)
        self.blank = State(model.vocabulary, guard, weights, weights, weights)
        self._words = base.words
        self._rehearsal = rehearsal_for(base, _REHEARSED_PARAGRAPHS)
        self._word_vectors = cached_word_vectors(model, REPLAY_SENTENCES)
        self._template = lru_cache(1)(self._new_analyser)

    def learn(self, state: State, sentence: Sentence) -> State:
        with running(self.base.network, exact=True):
            partial = Partial.of(sentence)
            state = self._with_labels_of(partial, state)
            trials = [self._try(state, share, partial) for share in SHARES]
            words = len(sentence.words)
            corrections = Corrections(words, trials[state.guard.best].wrong_words, trials[0].wrong_words)
            state = replace(state, guard=state.guard.after(trials, words))
            state = self._with_fast_weights(partial, self._with_slow_weights(partial, state))
            predicted = self._words.sentence(sentence.surface_text())
        return replace(
            state,
            vocabulary=remember_words(state.vocabulary, sentence, predicted),
            sentences=state.sentences | {key_of(sentence): sentence},
            corrections=(*state.corrections, corrections),
        )

    def model(self, state: State) -> ParserModel:
        """The candidate that has lately been best, with the remembered words."""
        base = self.base
        analyser = copy.deepcopy(self._analyser(state.vocabulary, state.blend(SHARES[state.guard.best])))
        return replace(
            base,
            manifest=replace(base.manifest, temperatures=state.guard.temperatures),
            vocabulary=state.vocabulary,
            network=base.network.with_analyser(analyser.requires_grad_(False)),
        )

    def _with_slow_weights(self, partial: Partial, state: State) -> State:
        count = len(state.sentences)
        chance, noise = random.Random(count), torch.Generator("cpu").manual_seed(count)
        analyser, moments = self._analyser(state.vocabulary, _copy_of(state.slow)), _copy_of(state.moments)
        for step in range(SLOW_STEPS):
            inputs = self._inputs(state, self._with_replay(partial, state, SLOW_REPLAY_WORDS, chance))
            batch = Batch.read(analyser, *inputs, noise)
            loss = batch.loss(batch.scores(analyser, batch.targets))
            decay = min(0.99, 1 - 1 / (SLOW_STEPS * count + step + 1))
            rmsprop_step(analyser, loss, SLOW_RATE, moments, decay)
        slow = dict(analyser.state_dict())
        share = max(1 - AVERAGING, 5 / (5 + count))  # At first, the average follows closely.
        averaged = {name: state.averaged[name].lerp(slow[name], share) for name in moments}
        return replace(state, slow=slow, averaged=state.start | averaged, moments=moments)

    def _with_fast_weights(self, partial: Partial, state: State) -> State:
        """Steps in the scorers alone, and without dropout, until this sentence is right."""
        fast = {
            name: (RELATION_FADING if name.startswith("relations.") else FADING) * change
            for name, change in state.fast.items()
        }
        before = replace(state, fast=fast).blend(SHARES[max(state.guard.best, 1)])
        analyser = self._analyser(state.vocabulary, _copy_of(before))
        sentences = self._with_replay(partial, state, FAST_REPLAY_WORDS, random.Random(-len(state.sentences)))
        with torch.no_grad():
            batch = Batch.read(analyser, *self._inputs(state, sentences))
        wrong, moved = {"head", *LABELLED_COLUMNS}, set()
        for _ in range(MOST_FAST_STEPS):
            scores = {c: each for c, each in batch.scores(analyser, wrong).items() if batch.is_wrong(c, each)}
            if not (wrong := set(scores)):
                break
            moved |= rmsprop_step(analyser, batch.loss(scores), FAST_RATE, state.moments)
        after = analyser.state_dict()
        return replace(
            state, fast=fast | {name: after[name] - before[name] + fast.get(name, 0) for name in moved}
        )

    def _with_replay(self, new: Partial, state: State, words: int, chance: random.Random) -> list[Partial]:
        """Adds earlier sentences. While they are few, rehearsal keeps a correction from spreading too far."""
        recent = list(state.sentences.values())[-REPLAY_SENTENCES:]
        own = map(Partial.of, chance.sample(recent, min(len(recent), 30)))
        rehearsal = chance.sample(self._rehearsal, len(self._rehearsal))
        batch = [new]
        for partial in chain(own, (_apart_from([new.sentence, *recent], each) for each in rehearsal)):
            batch.append(partial)
            if (words := words - len(partial.sentence.words)) <= 0:
                break
        return batch

    def _with_labels_of(self, partial: Partial, state: State) -> State:
        """Each new label starts as a copy of the one that the learner gives its word."""
        guesses = None
        for word in partial.sentence.words:
            for column in LABELLED_COLUMNS:
                label, labels = partial.given(word, column), state.vocabulary.labels
                if label is not None and label not in labels[column]:
                    guesses = guesses or self._try(state, SHARES[-1], partial).guesses
                    grown = replace(state.vocabulary, labels=labels | {column: [*labels[column], label]})
                    shapes = self._template(_sizes(grown)).state_dict()
                    state = with_label(state, grown, shapes, column, like=guesses[column][word.id.word])
        return replace(state, vocabulary=with_combinations(state.vocabulary, partial))

    def _try(self, state: State, share: float, partial: Partial) -> Trial:
        (words,), targets = self._inputs(state, [partial])
        return try_on(self._analyser(state.vocabulary, state.blend(share)), words[None], targets)

    def _inputs(self, state: State, batch: list[Partial]) -> tuple[list[Tensor], Targets]:
        vectors = [self._word_vectors(partial.sentence.forms)[0][0].float() for partial in batch]
        examples = [Example.of(partial, state.vocabulary, self.base.tokenizer) for partial in batch]
        return vectors, targets_of(examples)

    def _analyser(self, vocabulary: Vocabulary, weights: Weights) -> Analyser:
        """One module serves for all the weights in turn, since making one takes longer than a step."""
        analyser = self._template(_sizes(vocabulary))
        analyser.load_state_dict(weights, assign=True)
        return analyser

    def _new_analyser(self, sizes: tuple[int, ...]) -> Analyser:
        labels = {column: [""] * size for column, size in zip(LABELLED_COLUMNS, sizes, strict=True)}
        analyser = new_analyser(self.base.manifest, replace(self.base.vocabulary, labels=labels))
        return analyser.to(device_of(self.base.network)).eval()


def _sizes(vocabulary: Vocabulary) -> tuple[int, ...]:
    return tuple(len(vocabulary.labels[column]) for column in LABELLED_COLUMNS)


def _apart_from(taught: list[Sentence], rehearsed: Partial) -> Partial:
    """The base model must not contradict a person: on their words, or on the heads that those words mark."""
    forms = {form.lower() for sentence in taught for form in sentence.forms}
    shared = [word for word in rehearsed.sentence.words if word.form.lower() in forms]
    left_out = {word.id.word for word in shared} | {w.head for w in shared if w.deprel in ("case", "mark")}
    return replace(rehearsed, decided=frozenset(pin for pin in rehearsed.decided if pin.word not in left_out))


def _copy_of(weights: Weights) -> Weights:
    return {name: weight.clone() for name, weight in weights.items()}
