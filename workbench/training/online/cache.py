"""A document's learner on disk. It only saves time: a file that is missing, stale or damaged is ignored."""

import contextlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import safetensors.torch
from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open

from workbench.locations import user_data
from workbench.neural.device import device_of
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.store.manifests import MANIFEST
from workbench.training.online.corrections import Corrections
from workbench.training.online.guard import Guard
from workbench.training.online.learner import Learner
from workbench.training.online.state import WEIGHT_FIELDS, State, Weights
from workbench.treebank.sentence import Sentence

MOST_CACHED = 5
# Raise this when a state would mean something else to the learner.
_FORMAT = 1


@dataclass(frozen=True)
class _Header:
    vocabulary: Vocabulary
    guard: Guard
    keys: list[str]
    corrections: tuple[Corrections, ...]
    passed_over: list[str]


def cache_path(document: Path, pipeline: str, model_folder: Path) -> Path:
    """The manifest has the checksums of the weights, so a model that is replaced gets another file."""
    source = f"{_FORMAT} {document} {pipeline}".encode(errors="surrogateescape")
    name = sha256(source + (model_folder / MANIFEST).read_bytes()).hexdigest()[:16]
    return user_data() / "learners" / f"{name}.safetensors"


def write_cache(path: Path, state: State, passed_over: Collection[str]) -> None:
    header = _Header(state.vocabulary, state.guard, [*state.sentences], state.corrections, [*passed_over])
    tensors = {
        f"{field}/{name}": tensor.cpu().clone()
        for field in WEIGHT_FIELDS
        for name, tensor in getattr(state, field).items()
    }
    with contextlib.suppress(OSError, SafetensorError):
        path.parent.mkdir(parents=True, exist_ok=True)
        safetensors.torch.save_file(
            tensors, path, {"header": TypeAdapter(_Header).dump_json(header).decode()}
        )
        for old in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-MOST_CACHED]:
            old.unlink()


def read_cache(path: Path, learner: Learner, approved: Mapping[str, Sentence]) -> tuple[State, list[str]]:
    """The state, and the keys passed over. It is blank unless all that it learnt is still approved."""
    weights: dict[str, Weights] = {field: {} for field in WEIGHT_FIELDS}
    try:
        with safe_open(path, "pt") as file:
            header = TypeAdapter(_Header).validate_json(file.metadata()["header"])
            sentences = {key: approved[key] for key in header.keys}
            for key in file.offset_keys():
                field, name = key.split("/")
                weights[field][name] = file.get_tensor(key).to(device_of(learner.base.network), copy=True)
    except (OSError, SafetensorError, KeyError, ValueError):
        return learner.blank, []
    state = State(
        header.vocabulary, header.guard, **weights, sentences=sentences, corrections=header.corrections
    )
    return state, header.passed_over
