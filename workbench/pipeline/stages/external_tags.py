"""The stage that takes tags and lemmas from a model other than the parser."""

from collections.abc import Iterable, Iterator, Sequence

import torch

from workbench.algorithms.scores import Scores
from workbench.neural.batches import WordBatch
from workbench.neural.device import running
from workbench.neural.lstm.lexicon import CharacterTokenizer, SpeltBatch
from workbench.neural.lstm.tagger import CrfTagger
from workbench.pipeline.models.lemmatizer import Lemmatizer
from workbench.pipeline.models.parser import ParserModel
from workbench.pipeline.models.tagger import TaggerModel
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.stages.lemmas import LemmaStage
from workbench.pipeline.stages.scoring import ExternalTags, batches, pins_in, score
from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.pipeline.stages.tags import TagStage
from workbench.treebank.partial import Partial
from workbench.treebank.review import Pin
from workbench.treebank.sentence import Sentence


class ExternalTagStage(Stage):
    needs, gives = Layer.WORDS, Layer.EXTERNAL_TAGS

    def __init__(self, model: TaggerModel | ParserModel) -> None:
        vocabulary = model.vocabulary
        self._model = model
        self._tags, self._lemmas = TagStage(vocabulary), LemmaStage(vocabulary, model.lemmatizer)
        self._columns = [column for column in ("upos", "xpos", "feats") if vocabulary.labels[column] != ["_"]]
        if vocabulary.lemmas:
            self._columns.append("lemma")

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        parses = list(parses)
        for index, scores in self._scores([parse.partial for parse in parses]):
            parses[index].external = self._decoded(parses[index].partial, scores)
        return iter(parses)

    def _decoded(self, partial: Partial, scores: dict[str, Scores]) -> ExternalTags:
        """Every column that this model knows is filled in, and counts as decided."""
        model = self._model
        words = self._lemmas.lemmatize(partial, self._tags.tag(partial, scores), scores["lemma"])
        pins = {Pin(word.id.word, column) for word in words for column in self._columns}
        temperature = model.manifest.temperatures.tags if isinstance(model, ParserModel) else 1.0
        upos = (model.vocabulary.labels["upos"], scores["upos"][1:] / temperature)
        tagged = Partial(partial.sentence.replace(words=words), partial.decided | pins)
        return ExternalTags(tagged, upos if "upos" in self._columns else None)

    def _scores(self, partials: Sequence[Partial]) -> Iterator[tuple[int, dict[str, Scores]]]:
        model = self._model
        if isinstance(model, TaggerModel):
            return tag_scores(model.network, model.vocabulary, model.tokenizer, partials)
        return ((index, scored.tags) for index, scored in score(model, partials))


def tag_with(
    network: CrfTagger,
    vocabulary: Vocabulary,
    tokenizer: CharacterTokenizer,
    partials: Sequence[Partial],
    lemmatizer: Lemmatizer | None = None,
) -> list[Sentence]:
    results = [partial.sentence for partial in partials]
    tags, lemmas = TagStage(vocabulary), LemmaStage(vocabulary, lemmatizer)
    for index, scores in tag_scores(network, vocabulary, tokenizer, partials):
        words = lemmas.lemmatize(partials[index], tags.tag(partials[index], scores), scores["lemma"])
        results[index] = results[index].replace(words=words)
    return results


def tag_scores(
    network: CrfTagger, vocabulary: Vocabulary, tokenizer: CharacterTokenizer, partials: Sequence[Partial]
) -> Iterator[tuple[int, dict[str, Scores]]]:
    """Each sentence's index and its scores by column, in the order that batches best."""
    for group, tokenized in batches(partials, tokenizer):
        with torch.inference_mode(), running(network):
            batch, pins = WordBatch.of(tokenized), pins_in([partials[index] for index in group], vocabulary)
            scores = network(network.read(SpeltBatch.of(batch), batch.mask), batch.mask, pins)
        arrays = {column: values.numpy(force=True) for column, values in scores.items()}
        for row, index in enumerate(group):
            yield (
                index,
                {column: values[row, : len(tokenized[row].first)] for column, values in arrays.items()},
            )
