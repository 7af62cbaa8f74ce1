"""Training the lemmatizer. It needs no network, and takes seconds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.locations import RESOURCES
from workbench.neural.atoms import straighten
from workbench.pipeline.models.lemma_features import TaggedForm, family_of, rule_between
from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.pipeline.models.lemmatizer import WEIGHT_UNIT, Lemmatizer
from workbench.pipeline.models.parser import ParserModel
from workbench.pipeline.models.tagger import TaggerModel
from workbench.pipeline.models.vocabulary import Vocabulary, has_own_lemma
from workbench.pipeline.models.word_list import WordList
from workbench.treebank.attributes import attribute
from workbench.treebank.extraction import read_text
from workbench.treebank.partial import Partial

WORD_LISTS = RESOURCES / "word-lists"
_EPOCHS = 6
_LEARNING_RATE = 0.2
_DAMPING = 0.1
_SMALLEST_WEIGHT = 0.03
_REGULAR = 8

Model = TypeVar("Model", ParserModel, TaggerModel)
Pair = tuple[TaggedForm, str]
"""A word and its lemma."""


def with_lemmatizer(model: Model, examples: Sequence[Partial], word_list: Path | None) -> Model:
    """Trains the lemmatizer that the model has inherited, or a new one."""
    vocabulary, start = model.vocabulary, model.lemmatizer or Lemmatizer()
    if not vocabulary.lemmas:
        return model
    if word_list is None and not model.lemmatizer:
        word_list = {path.stem: path for path in WORD_LISTS.glob("*.tsv")}.get(model.manifest.language)
    if word_list:
        start = replace(start, word_list=WordList.read(read_text(word_list).text, str(word_list)))
    pairs = lemmatized_words(examples)
    if not model.lemmatizer:
        pairs += _inherited_words(vocabulary, examples)
    return replace(
        model,
        vocabulary=_with_homographs(vocabulary, start.word_list),
        lemmatizer=train_lemmatizer(pairs, vocabulary, start),
    )


def train_lemmatizer(pairs: Sequence[Pair], vocabulary: Vocabulary, start: Lemmatizer) -> Lemmatizer:
    """Goes on from the rules and weights of `start`. Each distinct word counts once, however common."""
    lemmatizer = replace(start, rules=_rules_with(start, pairs))
    examples = []
    for word, lemma in pairs:
        candidates = lemmatizer.candidates(word, held_out=rule_between(word.form, lemma))
        if lemma in candidates and len(candidates) > 1:
            features = lemmatizer.features(word, candidates, vocabulary.attested)
            examples.append((features, list(candidates).index(lemma)))
    weights = start.table * np.float32(WEIGHT_UNIT)
    _fit(weights, examples)
    kept = np.flatnonzero(np.abs(weights) >= _SMALLEST_WEIGHT)
    units = np.round(weights[kept] / WEIGHT_UNIT).astype(int)
    return replace(lemmatizer, gaps=np.diff(kept, prepend=0).tolist(), weights=units.tolist())


def lemmatized_words(examples: Sequence[Partial]) -> list[Pair]:
    """Typos and abbreviations are left out, since their lemmas do not follow from their spelling."""
    pairs = (
        (TaggedForm.of(word), straighten(word.lemma))
        for example in examples
        for word in example.sentence.words
        if has_own_lemma(example, word)
        and not (attribute(word.feats, "Typo") or attribute(word.feats, "Abbr"))
    )
    return list(dict.fromkeys(pairs))


def _inherited_words(vocabulary: Vocabulary, examples: Sequence[Partial]) -> list[Pair]:
    """What a model that has no lemmatizer remembers of its own treebank. It has only their UPOS."""
    at_hand = {(word.upos, word.form) for example in examples for word in example.sentence.words}
    return [
        (TaggedForm(form, upos, "_", "_", False), straighten(lemmas[0] if lemmas else form))
        for upos, forms in vocabulary.lemmas.items()
        for form, lemmas in forms.items()
        if (upos, form) not in at_hand
    ]


def _with_homographs(vocabulary: Vocabulary, word_list: WordList) -> Vocabulary:
    """A treebank that has `found` only as a form of `find` must not rule out the verb `found`."""
    verbs = vocabulary.lemmas.get("VERB", {})
    both = {
        form: [*lemmas, form]
        for form, lemmas in verbs.items()
        if lemmas and word_list.is_homograph(form, "VERB") and lemmas == word_list.lemmas_of(form, "VERB")
    }
    return replace(vocabulary, lemmas=vocabulary.lemmas | {"VERB": verbs | both}) if both else vocabulary


def _rules_with(start: Lemmatizer, pairs: Sequence[Pair]) -> dict[str, list[tuple[LemmaRule, int]]]:
    distinct = sorted({(family_of(word.upos), word.form.lower(), lemma.lower()) for word, lemma in pairs})
    uses = Counter((family, rule_between(form, lemma)) for family, form, lemma in distinct)
    counts = {family: Counter(dict(rules)) for family, rules in start.rules.items()}
    for family, form, lemma in distinct:
        rule = rule_between(form, lemma)
        # `best` and `flown` say nothing about `dumbest` and `shown`, and a word list has such forms anyway.
        is_listed = lemma in start.listed_lemmas(form, family) and not rule.undoubles
        if rule.old_start + rule.old_end != form and (uses[family, rule] >= _REGULAR or not is_listed):
            counts.setdefault(family, Counter())[rule] += 1
    return {family: rules.most_common() for family, rules in counts.items()}


def _fit(weights: NDArray[np.float32], examples: Sequence[tuple[NDArray[np.int32], int]]) -> None:
    """AdaGrad on the cross-entropy of each example's candidates."""
    squares = np.full_like(weights, _DAMPING)
    chance = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for index in chance.permutation(len(examples)):
            features, right = examples[index]
            scores = weights[features].sum(1)
            errors = np.exp(scores - scores.max())
            errors /= errors.sum()
            errors[right] -= 1
            if errors[right] > -0.002:
                continue
            used, places = np.unique(features.ravel(), return_inverse=True)
            gradient = np.bincount(places, np.repeat(errors, features.shape[1]))
            squares[used] += gradient**2
            weights[used] -= _LEARNING_RATE * gradient / np.sqrt(squares[used])
