"""A model in memory, and as a folder. Loading one reads only JSON and safetensors, so it runs no code."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

import safetensors.torch
import torch
from pydantic import TypeAdapter
from tokenizers import Tokenizer

from workbench.neural.compact import compress, expand
from workbench.neural.encoder import EncoderShape
from workbench.neural.network import Network
from workbench.neural.pieces import PieceCutter, PieceRules
from workbench.neural.precision import uses_bfloat16
from workbench.pipeline.catalog import FORMAT_VERSION, MANIFEST, damaged, find_model, read_manifest
from workbench.pipeline.vocabulary import Vocabulary
from workbench.treebank.atomic import write_atomically

WEIGHTS = "weights.safetensors"
VOCABULARY = "vocab.json"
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
        folder = find_model(name)
        fields = read_manifest(folder)
        with _reading(folder / MANIFEST):
            manifest = TypeAdapter(Manifest).validate_python(fields)
        with _reading(folder / VOCABULARY) as path:
            vocabulary = TypeAdapter(Vocabulary).validate_json(path.read_bytes())
        with _reading(folder / TOKENIZER) as path:
            cutter = PieceCutter(Tokenizer.from_buffer(path.read_bytes()), manifest.pieces)
        with _reading(folder / WEIGHTS) as path:
            with torch.device("meta"):
                network = new_network(manifest, vocabulary)
            network.load_state_dict(expand(safetensors.torch.load(path.read_bytes())), assign=True)
        return cls(folder.resolve().name, manifest, vocabulary, cutter, network.eval())

    def save(self, folder: Path) -> None:
        """The manifest goes last: a folder without one is not yet a model."""
        vocabulary = json.dumps(asdict(self.vocabulary), ensure_ascii=False, separators=(",", ":"))
        write_atomically(folder / WEIGHTS, safetensors.torch.save(compress(self.network.state_dict())))
        write_atomically(folder / VOCABULARY, vocabulary.encode())
        write_atomically(folder / TOKENIZER, self.cutter.tokenizer.to_str().encode())
        manifest = json.dumps(asdict(self.manifest), ensure_ascii=False, indent=2)
        write_atomically(folder / MANIFEST, f"{manifest}\n".encode())

    def ready_for_inference(self) -> "Model":
        """Narrows the weights once instead of at every call. The model can then no longer be trained."""
        if uses_bfloat16():
            for layer in self.network.encoder.modules():
                if isinstance(layer, torch.nn.Linear):
                    layer.to(torch.bfloat16)
        self.network.requires_grad_(False)
        return self

    def round_as_stored(self) -> None:
        """Gives the network exactly the weights that `load` will find."""
        self.network.load_state_dict(expand(compress(self.network.state_dict())))


def new_network(manifest: Manifest, vocabulary: Vocabulary) -> Network:
    return Network(manifest.encoder, vocabulary.sizes, finds_word_ends=manifest.pieces.by_atom)


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except Exception as error:  # `tokenizers` raises nothing more specific.
        raise damaged(path, error) from error
