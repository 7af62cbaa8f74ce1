"""The stage that scores every arc, relation, tag and lemma rule. Later stages decode these scores."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from workbench.pipeline.models.parser import ParserModel
from workbench.pipeline.stages.encoder_cache import cached_word_vectors
from workbench.pipeline.stages.scoring import ScoredSentence, score, score_vectors
from workbench.pipeline.stages.stage import Layer, Parse, Stage


class ScoreStage(Stage):
    gives = Layer.SCORES

    def __init__(self, model: ParserModel, needs: Layer = Layer.WORDS) -> None:
        self.needs = needs
        self._model = model
        self._word_vectors = cached_word_vectors(model)

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        """Another model's tags reach the network as pins, but are never recorded as a person's."""
        parses = list(parses)
        for index, scored in self._score(parses):
            parse = parses[index]
            if parse.external:
                scored = replace(scored, partial=parse.partial, external=parse.external)
            # A copy, so that the list above does not keep every batch's scores alive.
            parse = Parse(parse.partial, parse.source, external=parse.external)
            parse.scored = scored
            yield parse

    def _score(self, parses: list[Parse]) -> Iterable[tuple[int, ScoredSentence]]:
        partials = [parse.external.partial if parse.external else parse.partial for parse in parses]
        encoded = parses[0].encoded if parses else None
        if len(partials) == 1 and (forms := partials[0].sentence.forms) and not encoded:
            return enumerate(score_vectors(self._model, partials, *self._word_vectors(forms)))
        return score(self._model, partials, encoded)
