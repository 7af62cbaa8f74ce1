"""A transition parser, in memory and as a folder. It reads the words and tags that another model gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from workbench.algorithms.transitions.configuration import Move, Transition
from workbench.algorithms.transitions.systems import SYSTEMS, System, SystemName
from workbench.neural.batches import mask_of
from workbench.neural.transition_network import INPUTS, TransitionNetwork, TransitionShape
from workbench.pipeline.models.files import load_manifest, load_network, load_vocabulary, save_model
from workbench.store.catalog import Kind, find_model
from workbench.store.manifests import FORMAT_VERSION
from workbench.treebank.sentence import Word

UNSEEN, _ROOT, _NOTHING = range(3)


@dataclass(frozen=True)
class TransitionManifest:
    language: str
    description: str
    system: SystemName
    tagger: str
    """The model that gives the words and their tags."""
    shape: TransitionShape
    scores: dict[str, dict[str, float]]
    kind: Kind = Kind.TRANSITIONS
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class TransitionVocabulary:
    inputs: dict[str, tuple[str, ...]]
    relations: tuple[str, ...]

    @cached_property
    def indices(self) -> list[dict[str, int]]:
        return [{value: index for index, value in enumerate(self.inputs[c], _NOTHING + 1)} for c in INPUTS]


@dataclass(frozen=True)
class TransitionModel:
    name: str
    manifest: TransitionManifest
    vocabulary: TransitionVocabulary
    network: TransitionNetwork

    @classmethod
    def load(cls, name: str | Path) -> "TransitionModel":
        folder = find_model(name, Kind.TRANSITIONS)
        manifest = load_manifest(folder, TransitionManifest)
        vocabulary = load_vocabulary(folder, TransitionVocabulary)
        network = load_network(folder, lambda: new_transition_network(manifest, vocabulary))
        return cls(folder.resolve().name, manifest, vocabulary, network)

    def save(self, folder: Path) -> None:
        save_model(folder, self.manifest, self.vocabulary, self.network)

    @property
    def system(self) -> System:
        return SYSTEMS[self.manifest.system]

    @cached_property
    def transitions(self) -> list[Transition]:
        return _transitions(self.system, self.vocabulary.relations)

    def inputs(self, sentences: Sequence[Sequence[Word]]) -> tuple[Tensor, Tensor]:
        """What the network encodes, and its mask."""
        rows = [
            [[_ROOT] * len(INPUTS), *map(self._row, words), [_NOTHING] * len(INPUTS)] for words in sentences
        ]
        return torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), batch_first=True), mask_of(rows)

    def allowing(self, moves: Iterable[Move]) -> NDArray[np.bool_]:
        """Which transitions [T] make one of these moves."""
        key = tuple(moves)
        if key not in self._masks:
            self._masks[key] = np.array([transition.move in key for transition in self.transitions])
        return self._masks[key]

    @cached_property
    def _masks(self) -> dict[tuple[Move, ...], NDArray[np.bool_]]:
        return {}

    def _row(self, word: Word) -> list[int]:
        return [
            known.get(value, UNSEEN)
            for known, value in zip(self.vocabulary.indices, inputs_of(word), strict=True)
        ]


def inputs_of(word: Word) -> tuple[str, str, str]:
    return word.form.lower(), word.upos, word.xpos


def new_transition_network(
    manifest: TransitionManifest, vocabulary: TransitionVocabulary
) -> TransitionNetwork:
    sizes = [len(vocabulary.inputs[column]) + _NOTHING + 1 for column in INPUTS]
    return TransitionNetwork(
        manifest.shape, sizes, len(_transitions(SYSTEMS[manifest.system], vocabulary.relations))
    )


def _transitions(system: System, relations: Sequence[str]) -> list[Transition]:
    arcs = (Move.LEFT_ARC, Move.RIGHT_ARC)
    return [
        Transition(move, label) for move in system.moves for label in (relations if move in arcs else [""])
    ]
