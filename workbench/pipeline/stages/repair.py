"""The stage that repairs violations of UD's constraints, by the cheapest changes. It never changes a pin."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from workbench.algorithms.chu_liu_edmonds import is_tree
from workbench.algorithms.scores import Scores
from workbench.neural.atoms import is_emoji
from workbench.pipeline.doubt import softmax
from workbench.pipeline.stages.lemmas import LemmaStage
from workbench.pipeline.stages.scoring import ScoredSentence
from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.pipeline.stages.tags import TagStage
from workbench.pipeline.stages.trees import allowed_relations, steadied_arcs
from workbench.pipeline.stages.ud_constraints import Violation, crossed_words, violations_in
from workbench.treebank.sentence import Word

# In nats. What the network is this sure of stays. A higher limit cost accuracy on the development sets.
_GREATEST_COST = 3.0
_HEADS_TRIED = 6
_CHANGES_TRIED = 25
_LONGEST_REPAIRED = 200

Retag = Callable[[int, str], Word]
"""A word, by number, as it would be tagged with another UPOS."""


class RepairStage(Stage):
    needs, gives = Layer.SCORES | Layer.TREE, Layer.TREE

    def __init__(self, tags: TagStage, lemmas: LemmaStage) -> None:
        self._tags, self._lemmas = tags, lemmas

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            parse.words = repaired(parse.scored, parse.words, partial(self._retag, parse.scored))
            yield parse

    def _retag(self, scored: ScoredSentence, number: int, upos: str) -> Word:
        word = self._tags.retag(scored.for_tagging, scored.tags, number, upos)
        return self._lemmas.lemmatize(scored.for_tagging, [word], scored.tags["lemma"])[0]


def repaired(scored: ScoredSentence, words: list[Word], retag: Retag) -> list[Word]:
    words = [_as_discourse(scored, word) if is_emoji(word.form) else word for word in words]
    if len(words) <= _LONGEST_REPAIRED and (violations := violations_in(words)):
        words = _with_fewer(violations, words, _Changes(scored, words, retag))
    return [_as_a_fragment(scored, word) if word.deprel == "goeswith" else word for word in words]


def _with_fewer(violations: Sequence[Violation], words: list[Word], changes: "_Changes") -> list[Word]:
    while violations:
        crossed = len(crossed_words(words))
        for word in changes.cheapest(words, violations):
            trial = [*words[: word.id.word - 1], word, *words[word.id.word :]]
            left = violations_in(trial)
            if (
                len(left) < len(violations)
                and len(crossed_words(trial)) <= crossed
                and is_tree([w.head or 0 for w in trial])
            ):
                words, violations = trial, left
                break
        else:
            break
    return words


def _as_discourse(scored: ScoredSentence, emoji: Word) -> Word:
    """A treebank without emoticons has taught the network that any such sign is punctuation."""
    is_open = (
        not scored.partial.given(emoji, "deprel") and "discourse" in scored.model.vocabulary.indices["deprel"]
    )
    return (
        replace(emoji, deprel="discourse")
        if is_open and (emoji.upos, emoji.deprel) == ("SYM", "punct")
        else emoji
    )


def _as_a_fragment(scored: ScoredSentence, word: Word) -> Word:
    """The later part of a word that was written with a space has no lemma or features of its own."""
    lemma, feats = (scored.partial.given(word, column) or "_" for column in ("lemma", "feats"))
    return replace(word, lemma=lemma, feats=feats)


class _Changes:
    """Other arcs and tags for each word, with how much less likely they are than its present ones."""

    def __init__(self, scored: ScoredSentence, words: Sequence[Word], retag: Retag) -> None:
        self._scored, self._retag = scored, retag
        self._labels, temperatures = scored.model.vocabulary.labels, scored.model.manifest.temperatures
        arcs = steadied_arcs(scored)[1:] / temperatures.arcs
        self._heads = np.c_[[word.head or 0 for word in words], np.argsort(-arcs, axis=1)[:, :_HEADS_TRIED]]
        relations = _log_softmax(allowed_relations(scored, self._heads) / temperatures.relations)
        self._arcs = np.take_along_axis(arcs, self._heads, 1)[..., None] + relations
        self._tags = scored.tags["upos"][1:] / temperatures.tags

    def cheapest(self, words: Sequence[Word], violations: Sequence[Violation]) -> Iterator[Word]:
        involved = [words[number - 1] for number in sorted(set(chain.from_iterable(violations)))]
        options = chain(*map(self._other_arcs, involved), *map(self._other_tags, involved))
        for _, word, upos in sorted(options, key=lambda option: option[0]):
            yield word if upos is None else self._retag(word.id.word, upos).with_arc(word.head, word.deprel)

    def _other_arcs(self, word: Word) -> Iterator[tuple[float, Word, str | None]]:
        row, pinned = word.id.word - 1, self._scored.partial.given(word, "deprel")
        scores = self._arcs[row]
        present = scores[0].max()
        for place in np.argsort(-scores, axis=None)[:_CHANGES_TRIED].tolist():
            rank, label = divmod(place, scores.shape[1])
            head, relation = int(self._heads[row, rank]), self._labels["deprel"][label]
            if scores[rank, label] > present - _GREATEST_COST and pinned in (None, relation):
                yield float(present - scores[rank, label]), word.with_arc(head, relation), None

    def _other_tags(self, word: Word) -> Iterator[tuple[float, Word, str | None]]:
        given = self._scored.for_tagging.given
        if given(word, "upos") is None and given(word, "xpos") is None:
            costs = self._tags[word.id.word - 1].max() - self._tags[word.id.word - 1]
            for label in np.flatnonzero(costs < _GREATEST_COST).tolist():
                if self._labels["upos"][label] != word.upos:
                    yield float(costs[label]), word, self._labels["upos"][label]


def _log_softmax(scores: Scores) -> Scores:
    return np.log(softmax(scores).clip(min=1e-30))
