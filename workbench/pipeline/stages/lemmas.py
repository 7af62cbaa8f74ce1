"""The stage that gives each word its lemma: from the training lexicon, or else by the lemmatizer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

import numpy as np

from workbench.algorithms.scores import Scores
from workbench.pipeline.models.lemma_features import TaggedForm
from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.pipeline.models.lemmatizer import Lemmatizer
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Word

_CACHED_WORDS = 20_000


class LemmaStage(Stage):
    needs, gives = Layer.SCORES | Layer.TAGS, Layer.LEMMAS

    def __init__(self, vocabulary: Vocabulary, lemmatizer: Lemmatizer | None) -> None:
        self._vocabulary, self._lemmatizer = vocabulary, lemmatizer
        self._new_lemma = lemmatizer and lru_cache(_CACHED_WORDS)(partial(lemmatizer.lemma, vocabulary))

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            parse.words = self.lemmatize(parse.scored.for_tagging, parse.words, parse.scored.tags["lemma"])
            yield parse

    def lemmatize(self, partial: Partial, words: Iterable[Word], rule_scores: Scores) -> list[Word]:
        """`rule_scores` is the network's [word, rule], after a row for ROOT."""
        lemmatized = []
        for word in words:
            lemma = partial.given(word, "lemma") or self._lemma(word, rule_scores[word.id.word])
            lemmatized.append(word.with_tags(lemma, word.upos, word.xpos, word.feats))
        return lemmatized

    def _lemma(self, word: Word, rule_scores: Scores) -> str:
        vocabulary, form = self._vocabulary, word.form
        if not vocabulary.lemmas:
            return "_"
        seen = vocabulary.lemmas.get(word.upos, {}).get(form)
        if seen is not None and len(seen) <= 1:
            return seen[0] if seen else form
        if seen:
            return self._one_of(seen, word, rule_scores)
        if self._new_lemma:
            return self._new_lemma(TaggedForm.of(word))
        # A model without a lemmatizer has only its network's choice of rule.
        lemmas = (vocabulary.lemma_rules[index].apply(form) for index in np.argsort(-rule_scores))
        return next(filter(None, lemmas), form)

    def _one_of(self, lemmas: list[str], word: Word, rule_scores: Scores) -> str:
        """The tags tell `found` from `find`. Only the context tells whether `'s` is `be` or `have`."""
        vocabulary, lemmatizer = self._vocabulary, self._lemmatizer
        if lemmatizer and word.upos == "VERB" and lemmatizer.word_list.is_homograph(word.form, word.upos):
            return lemmatizer.lemma(vocabulary, TaggedForm.of(word), among=lemmas)
        rules = [vocabulary.rule_indices.get(LemmaRule.between(word.form, lemma)) for lemma in lemmas]
        if rules[0] is None:
            return lemmas[0]
        return lemmas[int(np.argmax([-np.inf if rule is None else rule_scores[rule] for rule in rules]))]
