"""A model that only tags, in memory and as a folder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch

from workbench.algorithms.scores import Scores
from workbench.neural.batches import WordBatch
from workbench.neural.device import chosen_device, move, running
from workbench.neural.lstm.lexicon import Speller, SpeltBatch
from workbench.neural.lstm.shapes import TaggerShape
from workbench.neural.lstm.tagger import CrfTagger
from workbench.pipeline.catalog import FORMAT_VERSION, Kind, find_model
from workbench.pipeline.scorer import batches, pins_in
from workbench.pipeline.storage import load_manifest, load_network, load_vocabulary, save_model
from workbench.pipeline.tagger import Tagger
from workbench.pipeline.vocabulary import Vocabulary
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Sentence


@dataclass(frozen=True)
class TagManifest:
    language: str
    description: str
    shape: TaggerShape
    scores: dict[str, dict[str, float]]
    kind: Kind = Kind.TAGGER
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class TagModel:
    name: str
    manifest: TagManifest
    vocabulary: Vocabulary
    network: CrfTagger

    @classmethod
    def load(cls, name: str | Path) -> "TagModel":
        folder = find_model(name, Kind.TAGGER)
        manifest, vocabulary = load_manifest(folder, TagManifest), load_vocabulary(folder, Vocabulary)
        network = load_network(
            folder, lambda: CrfTagger(manifest.shape, vocabulary.needed_lexicon, vocabulary.sizes)
        )
        move(network, chosen_device())
        return cls(folder.resolve().name, manifest, vocabulary, network)

    def save(self, folder: Path) -> None:
        save_model(folder, self.manifest, self.vocabulary, self.network)

    @cached_property
    def cutter(self) -> Speller:
        return Speller(self.vocabulary.needed_lexicon)

    def tag(self, partials: Sequence[Partial]) -> list[Sentence]:
        """Whichever of lemmas, tags and features its corpus had, wherever they are not decided."""
        return tag_with(self.network, self.vocabulary, self.cutter, partials)


def tag_with(
    network: CrfTagger, vocabulary: Vocabulary, cutter: Speller, partials: Sequence[Partial]
) -> list[Sentence]:
    results, tagger = [partial.sentence for partial in partials], Tagger(vocabulary)
    for index, scores in tag_scores(network, vocabulary, cutter, partials):
        results[index] = results[index].replace(words=tagger.tag(partials[index], scores))
    return results


def tag_scores(
    network: CrfTagger, vocabulary: Vocabulary, cutter: Speller, partials: Sequence[Partial]
) -> Iterator[tuple[int, dict[str, Scores]]]:
    """Each sentence's index and its scores by column, in the order that batches best."""
    for group, cut in batches(partials, cutter):
        with torch.inference_mode(), running(network):
            batch, pins = WordBatch.of(cut), pins_in([partials[index] for index in group], vocabulary)
            scores = network(network.read(SpeltBatch.of(batch), batch.mask), batch.mask, pins)
        arrays = {column: values.numpy(force=True) for column, values in scores.items()}
        for row, index in enumerate(group):
            yield index, {column: values[row, : len(cut[row].first)] for column, values in arrays.items()}
