"""A model that has every stage, in memory and as a folder."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import torch
from tokenizers import Tokenizer

from workbench.neural.encoder import EncoderShape
from workbench.neural.network import Network
from workbench.neural.pieces import PieceCutter, PieceRules
from workbench.neural.precision import uses_bfloat16
from workbench.pipeline.catalog import FORMAT_VERSION, Kind, find_model
from workbench.pipeline.storage import load_manifest, load_network, load_vocabulary, reading, save_model
from workbench.pipeline.vocabulary import Vocabulary
from workbench.treebank.atomic import write_atomically

TOKENIZER = "tokenizer.json"


@dataclass(frozen=True)
class Temperatures:
    """Scores are divided by these before they become probabilities, to undo the network's overconfidence."""

    arcs: float = 1.0
    relations: float = 1.0
    tags: float = 1.0


@dataclass(frozen=True)
class Origin:
    """The model or encoder that retraining started from, and from which the next round starts too."""

    name: str
    keeps_labels: bool
    learnt: tuple[int, ...] = ()
    """For a new language, the hash of each sentence that it learnt."""


@dataclass(frozen=True)
class Manifest:
    language: str
    description: str
    encoder: EncoderShape
    pieces: PieceRules
    temperatures: Temperatures = Temperatures()
    scores: dict[str, dict[str, float]] = field(default_factory=dict)
    origin: Origin | None = None
    scorer: Literal["biaffine", "mlp"] = "biaffine"
    bits: Literal[8, 16] = 8
    """Of each stored weight. Adapting a model moves its weights so little that 8 would round it back."""
    kind: Kind = Kind.PARSER
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class Model:
    name: str
    manifest: Manifest
    vocabulary: Vocabulary
    cutter: PieceCutter
    network: Network

    @classmethod
    def load(cls, name: str | Path) -> "Model":
        folder = find_model(name, Kind.PARSER)
        manifest, vocabulary = load_manifest(folder, Manifest), load_vocabulary(folder, Vocabulary)
        with reading(folder / TOKENIZER) as path:
            cutter = PieceCutter(Tokenizer.from_buffer(path.read_bytes()), manifest.pieces)
        network = load_network(folder, lambda: new_network(manifest, vocabulary))
        return cls(folder.resolve().name, manifest, vocabulary, cutter, network)

    def save(self, folder: Path) -> None:
        write_atomically(folder / TOKENIZER, self.cutter.tokenizer.to_str().encode())
        save_model(folder, self.manifest, self.vocabulary, self.network, self.manifest.bits)

    def ready_for_inference(self) -> "Model":
        """Narrows the weights once instead of at every call. The model can then no longer be trained."""
        if uses_bfloat16():
            for layer in self.network.encoder.modules():
                if isinstance(layer, torch.nn.Linear):
                    layer.to(torch.bfloat16)
        self.network.requires_grad_(False)
        return self


def new_network(manifest: Manifest, vocabulary: Vocabulary) -> Network:
    return Network(manifest.encoder, vocabulary.sizes, manifest.pieces.by_atom, manifest.scorer)
