"""Tags from one model for the parser of another."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench.algorithms.scores import Scores
from workbench.pipeline.catalog import Kind, kind_of
from workbench.pipeline.model import Model
from workbench.pipeline.scorer import OutsideTags, score
from workbench.pipeline.tag_model import TagModel, tag_scores
from workbench.pipeline.tagger import Tagger
from workbench.treebank.partial import Partial
from workbench.treebank.review import Pin


class OutsideTagger:
    def __init__(self, name: str | Path) -> None:
        """`name` is that of a tagger, or of a model that has every stage."""
        is_tagger = kind_of(name) is Kind.TAGGER
        self.model = TagModel.load(name) if is_tagger else Model.load(name).ready_for_inference()
        self._tagger = Tagger(self.model.vocabulary)
        vocabulary = self.model.vocabulary
        self._columns = [column for column in ("upos", "xpos", "feats") if vocabulary.labels[column] != ["_"]]
        self._columns += ["lemma"] * bool(vocabulary.lemmas)

    def tag(self, partials: Sequence[Partial]) -> list[OutsideTags]:
        """Each sentence, with every column that this model knows filled in and counted as decided."""
        found = {}
        labels = self.model.vocabulary.labels["upos"]
        temperature = self.model.manifest.temperatures.tags if isinstance(self.model, Model) else 1.0
        for index, scores in self._scores(partials):
            partial = partials[index]
            words = self._tagger.tag(partial, scores)
            pins = {Pin(word.id.word, column) for word in words for column in self._columns}
            upos = (labels, scores["upos"][1:] / temperature) if "upos" in self._columns else None
            found[index] = OutsideTags(
                Partial(partial.sentence.replace(words=words), partial.decided | pins), upos
            )
        return [found.get(index, OutsideTags(partial, None)) for index, partial in enumerate(partials)]

    def _scores(self, partials: Sequence[Partial]) -> Iterator[tuple[int, dict[str, Scores]]]:
        model = self.model
        if isinstance(model, TagModel):
            return tag_scores(model.network, model.vocabulary, model.cutter, partials)
        return ((index, scored.tags) for index, scored in score(model, partials))
