"""The stage that gives each word its lemma: from the training lexicon, or else by an edit rule."""

from collections.abc import Iterable, Iterator

import numpy as np

from workbench.algorithms.scores import Scores
from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Word


class LemmaStage(Stage):
    needs, gives = Layer.SCORES | Layer.TAGS, Layer.LEMMAS

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            parse.words = self.lemmatize(parse.scored.for_tagging, parse.words, parse.scored.tags["lemma"])
            yield parse

    def lemmatize(self, partial: Partial, words: Iterable[Word], rule_scores: Scores) -> list[Word]:
        """`rule_scores` is [word, rule], after a row for ROOT."""
        lemmatized = []
        for word in words:
            lemma = partial.given(word, "lemma") or self._lemma(
                word.form, word.upos, rule_scores[word.id.word]
            )
            lemmatized.append(word.with_tags(lemma, word.upos, word.xpos, word.feats))
        return lemmatized

    def _lemma(self, form: str, upos: str, rule_scores: Scores) -> str:
        vocabulary = self._vocabulary
        if not vocabulary.lemmas:
            return "_"
        seen = vocabulary.lemmas.get(upos, {}).get(form)
        if seen is None:
            lemmas = (vocabulary.lemma_rules[index].apply(form) for index in np.argsort(-rule_scores))
            return next(filter(None, lemmas), form)
        if len(seen) <= 1:
            return seen[0] if seen else form
        rules = [vocabulary.rule_indices.get(LemmaRule.between(form, lemma)) for lemma in seen]
        if rules[0] is None:
            return seen[0]
        return seen[int(np.argmax([-np.inf if rule is None else rule_scores[rule] for rule in rules]))]
