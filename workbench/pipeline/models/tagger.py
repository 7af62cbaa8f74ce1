"""A model that only tags, in memory and as a folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from workbench.neural.device import chosen_device, move
from workbench.neural.lstm.lexicon import CharacterTokenizer
from workbench.neural.lstm.shapes import TaggerShape
from workbench.neural.lstm.tagger import CrfTagger
from workbench.pipeline.models.files import load_manifest, load_network, load_vocabulary, save_model
from workbench.pipeline.models.lemmatizer import Lemmatizer
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.store.catalog import Kind, find_model
from workbench.store.manifests import FORMAT_VERSION


@dataclass(frozen=True)
class TaggerManifest:
    language: str
    description: str
    shape: TaggerShape
    scores: dict[str, dict[str, float]]
    kind: Kind = Kind.TAGGER
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class TaggerModel:
    name: str
    manifest: TaggerManifest
    vocabulary: Vocabulary
    network: CrfTagger
    lemmatizer: Lemmatizer | None = None

    @classmethod
    def load(cls, name: str | Path) -> "TaggerModel":
        folder = find_model(name, Kind.TAGGER)
        manifest, vocabulary = load_manifest(folder, TaggerManifest), load_vocabulary(folder, Vocabulary)
        network = load_network(
            folder, lambda: CrfTagger(manifest.shape, vocabulary.needed_lexicon, vocabulary.sizes)
        )
        move(network, chosen_device())
        return cls(folder.resolve().name, manifest, vocabulary, network, Lemmatizer.load(folder))

    def save(self, folder: Path) -> None:
        if self.lemmatizer:
            self.lemmatizer.save(folder)
        save_model(folder, self.manifest, self.vocabulary, self.network)

    @cached_property
    def tokenizer(self) -> CharacterTokenizer:
        return CharacterTokenizer(self.vocabulary.needed_lexicon)
