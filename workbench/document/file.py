"""One file of a document: its current sentences, and its contents when last read or saved."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.treebank.comparison.alignment import Hunk, hunks, patched
from workbench.treebank.conllu import TREEBANK_SUFFIXES, TreebankFile, read_treebank
from workbench.treebank.sentence import Sentence

_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class DocumentFile:
    """An immutable value, so that the journal's thread can hold one. `path` is None before the first save."""

    path: Path | None
    # The file as it was read, which knows how each of its lines is spelt.
    origin: TreebankFile
    saved_data: bytes
    saved: tuple[Sentence, ...]
    sentences: tuple[Sentence, ...]

    @classmethod
    def of(cls, path: Path | None, content: TreebankFile) -> "DocumentFile":
        return cls(path, content, content.data, content.sentences, content.sentences)

    @cached_property
    def is_modified(self) -> bool:
        return self.sentences != self.saved

    @cached_property
    def first_lines(self) -> list[int]:
        """The line on which each sentence starts, once the file is saved."""
        return self.origin.first_lines(self.sentences)

    def to_bytes(self) -> bytes:
        return self.origin.to_bytes(self.sentences) if self.is_modified else self.saved_data

    def changed(self, changes: list[Hunk]) -> "DocumentFile":
        return replace(self, sentences=patched(self.sentences, changes))

    def saved_as(self, path: Path, data: bytes) -> "DocumentFile":
        return replace(self, path=path, saved_data=data, saved=self.sentences)

    def is_stale(self) -> bool:
        """Whether another program has changed the file. Bytes are compared, as timestamps are unreliable."""
        return self.path is not None and self.path.exists() and not holds(self.path, self.saved_data)

    def newer_version(self) -> TreebankFile | None:
        """What another program has written since, if anything."""
        if self.path is None or not self.is_stale():
            return None
        newer = read_treebank(self.path)
        # A file keeps the spelling of a sentence that it knows by identity, so share the unchanged ones.
        return replace(newer, sentences=patched(self.saved, hunks(self.saved, newer.sentences)))

    def based_on(self, newer: TreebankFile) -> "DocumentFile":
        return replace(self, origin=newer, saved_data=newer.data, saved=newer.sentences)


def holds(path: Path, data: bytes) -> bool:
    """Whether a file has exactly these bytes. It is read in blocks, to spare a copy of a large file."""
    with path.open("rb") as stream:
        blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
        return all(stream.read(_BLOCK) == block for block in blocks) and not stream.read(1)


def read_folder(folder: Path) -> tuple[list[DocumentFile], list[str]]:
    """Every treebank under a folder, and why any was left out. One bad file does not lock out the rest."""
    files, refusals = [], []
    for path in treebank_paths(folder):
        try:
            files.append(DocumentFile.of(path, read_treebank(path)))
        except WorkbenchError as error:
            refusals.append(f"Left out {error}")
        except OSError as error:
            refusals.append(f"Left out {path}: {error.strerror}")
    if not files:
        refusal = f"{folder}: this folder has no treebank to open ({', '.join(TREEBANK_SUFFIXES)})."
        raise WorkbenchError(" ".join([refusal, *refusals[:1]]))
    return files, refusals


def treebank_paths(folder: Path) -> list[Path]:
    """In order of name, without hidden files, and with a file that two names lead to listed once."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += (Path(parent, name) for name in names if not name.startswith("."))
    treebanks = [path for path in found if path.suffix.lower() in TREEBANK_SUFFIXES and path.is_file()]
    return sorted({path.resolve(): path for path in sorted(treebanks, reverse=True)}.values())
