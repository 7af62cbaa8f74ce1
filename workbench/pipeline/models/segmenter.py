"""A model that only finds Chinese words, in memory and as a folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from workbench.neural.atoms import atom_spans
from workbench.neural.batches import group_by_length
from workbench.neural.device import running
from workbench.neural.segmenters.alphabet import Alphabet, Clause
from workbench.neural.segmenters.character_based import CharacterSegmenter
from workbench.neural.segmenters.shapes import CharacterShape, Shape
from workbench.neural.segmenters.signs import ALONE, clause_spans, signs_of
from workbench.neural.segmenters.word_based import WordSegmenter
from workbench.pipeline.models.files import load_manifest, load_network, load_vocabulary, save_model
from workbench.store.catalog import Kind, find_model
from workbench.store.manifests import FORMAT_VERSION
from workbench.store.standards import check_criterion

_SIGNS_PER_BATCH = 6000
SegmenterNetwork = CharacterSegmenter | WordSegmenter


@dataclass(frozen=True)
class SegmenterManifest:
    language: str
    description: str
    shape: Shape
    criteria: tuple[str, ...]
    """The first is the default."""
    scores: dict[str, dict[str, float]]
    kind: Kind = Kind.SEGMENTER
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class SegmenterModel:
    name: str
    manifest: SegmenterManifest
    alphabet: Alphabet
    network: SegmenterNetwork

    @classmethod
    def load(cls, name: str | Path) -> "SegmenterModel":
        folder = find_model(name, Kind.SEGMENTER)
        manifest, alphabet = load_manifest(folder, SegmenterManifest), load_vocabulary(folder, Alphabet)
        network = load_network(folder, lambda: new_segmenter_network(manifest.shape, alphabet))
        return cls(folder.resolve().name, manifest, alphabet, network)

    def save(self, folder: Path) -> None:
        save_model(folder, self.manifest, self.alphabet, self.network)

    def set_beam(self, beam: int) -> bool:
        """Sets the beam's width. Returns False for a model that has no beam."""
        if isinstance(self.network, WordSegmenter):
            self.network.beam = beam
        return isinstance(self.network, WordSegmenter)

    def word_ends(
        self, texts: Sequence[Sequence[str]], criterion: str | None = None
    ) -> list[NDArray[np.bool_]]:
        """Whether a word ends after each atom of each text."""
        criterion = check_criterion(self.name, self.manifest.criteria, criterion)
        shape = self.manifest.shape
        rows = [signs_of(atoms, shape.simplify) for atoms in texts]
        ends = [np.array([ALONE in row[i : i + 2] for i in range(len(row))], dtype=bool) for row in rows]
        places = [(index, start, end) for index, row in enumerate(rows) for start, end in clause_spans(row)]
        for group in group_by_length([end - start for _, start, end in places], _SIGNS_PER_BATCH):
            chosen = [places[index] for index in group]
            clauses = [Clause(rows[index][start:end], criterion) for index, start, end in chosen]
            with torch.inference_mode(), running(self.network):
                found = self.network.decode(self.alphabet.batch(shape, clauses))
            for (index, start, _), lengths in zip(chosen, found, strict=True):
                ends[index][[start + end - 1 for end in accumulate(lengths)]] = True
        return ends

    def words(self, texts: Sequence[str], criterion: str | None = None) -> list[list[str]]:
        """The words of each text. White space always ends a word, and is all that is dropped."""
        spans = list(map(atom_spans, texts))
        atoms = [[text[start:end] for start, end in row] for text, row in zip(texts, spans, strict=True)]
        return [
            "".join(_spaced(text, row, ends)).split()
            for text, row, ends in zip(texts, spans, self.word_ends(atoms, criterion), strict=True)
        ]


def new_segmenter_network(shape: Shape, alphabet: Alphabet) -> SegmenterNetwork:
    return (
        CharacterSegmenter(shape, alphabet)
        if isinstance(shape, CharacterShape)
        else WordSegmenter(shape, alphabet)
    )


def _spaced(text: str, spans: Sequence[tuple[int, int]], ends: NDArray[np.bool_]) -> list[str]:
    starts = [0, *(end for _, end in spans)]
    return [
        text[start:end] + (" " if cut else "")
        for start, (_, end), cut in zip(starts, spans, ends, strict=False)
    ]
