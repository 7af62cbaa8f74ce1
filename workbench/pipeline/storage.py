"""The files that every model folder has. They are JSON and safetensors, so loading them runs no code."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import safetensors.torch
import torch
from pydantic import TypeAdapter
from torch import nn

from workbench.neural.compact import compress, expand
from workbench.pipeline.catalog import MANIFEST, damaged, read_manifest
from workbench.treebank.atomic import write_atomically

WEIGHTS = "weights.safetensors"
VOCABULARY = "vocab.json"

Value = TypeVar("Value")
Network = TypeVar("Network", bound=nn.Module)


def load_manifest(folder: Path, kind: type[Value]) -> Value:
    fields = read_manifest(folder)
    with reading(folder / MANIFEST):
        return TypeAdapter(kind).validate_python(fields)


def load_vocabulary(folder: Path, kind: type[Value]) -> Value:
    with reading(folder / VOCABULARY) as path:
        return TypeAdapter(kind).validate_json(path.read_bytes())


def load_network(folder: Path, build: Callable[[], Network]) -> Network:
    with reading(folder / WEIGHTS) as path:
        with torch.device("meta"):
            network = build()
        network.load_state_dict(expand(safetensors.torch.load(path.read_bytes())), assign=True)
    return network.eval()


def save_model(folder: Path, manifest: object, vocabulary: object, network: nn.Module, bits: int = 8) -> None:
    write_atomically(folder / WEIGHTS, safetensors.torch.save(compress(network.state_dict(), bits)))
    write_atomically(folder / VOCABULARY, TypeAdapter(type(vocabulary)).dump_json(vocabulary))
    save_manifest(folder, manifest)


def save_manifest(folder: Path, manifest: object) -> None:
    """This goes last: a folder without a manifest is not yet a model."""
    write_atomically(folder / MANIFEST, TypeAdapter(type(manifest)).dump_json(manifest, indent=2) + b"\n")


def round_as_stored(network: nn.Module, bits: int = 8) -> None:
    """Gives the network exactly the weights that loading will find."""
    network.load_state_dict(expand(compress(network.state_dict(), bits)))


@contextlib.contextmanager
def reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except Exception as error:  # `tokenizers` raises nothing more specific.
        raise damaged(path, error) from error
