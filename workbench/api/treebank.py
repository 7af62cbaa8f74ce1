"""A treebank, as programs see it."""

import os
from collections.abc import Iterable, MutableSequence
from pathlib import Path
from typing import Any, overload

from workbench.api.sentence import Sentence, unwrap, wrap
from workbench.treebank.atomic import write_atomically
from workbench.treebank.conllu import TreebankFile, parse_treebank, read_treebank

FilePath = str | os.PathLike[str]
_DRAWN = 10


class Treebank(MutableSequence[Sentence]):
    """A list of sentences. One that was read from a file writes back every line that was not edited."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self._file = TreebankFile()
        self._sentences = list(map(unwrap, sentences))

    @classmethod
    def read(cls, path: FilePath) -> "Treebank":
        """CoNLL-U, CoNLL-U Plus or CoNLL-X."""
        return cls._of(read_treebank(Path(path)))

    @classmethod
    def from_string(cls, conllu: str) -> "Treebank":
        return cls._of(parse_treebank(conllu))

    def write(self, path: FilePath) -> None:
        """The file is replaced whole, or not at all."""
        write_atomically(Path(path), self._file.to_bytes(self._sentences))

    def insert(self, index: int, value: Sentence) -> None:
        self._sentences.insert(index, unwrap(value))

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> "Treebank": ...
    def __getitem__(self, index: int | slice) -> "Sentence | Treebank":
        if isinstance(index, slice):
            return self._with(map(wrap, self._sentences[index]))
        return wrap(self._sentences[index])

    @overload
    def __setitem__(self, index: int, value: Sentence) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Iterable[Sentence]) -> None: ...
    def __setitem__(self, index: Any, value: Any) -> None:
        self._sentences[index] = list(map(unwrap, value)) if isinstance(index, slice) else unwrap(value)

    def __delitem__(self, index: int | slice) -> None:
        del self._sentences[index]

    def __len__(self) -> int:
        return len(self._sentences)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Treebank) and self._sentences == other._sentences

    def __str__(self) -> str:
        """CoNLL-U. `print` adds the blank line that ends the last sentence."""
        return "\n".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Treebank of {len(self):,} sentence{'' if len(self) == 1 else 's'}>"

    def _repr_html_(self) -> str:
        trees = (f'<div style="overflow-x: auto">{sentence.to_svg()}</div>' for sentence in self[:_DRAWN])
        more = f"<p>and {len(self) - _DRAWN:,} more</p>" if len(self) > _DRAWN else ""
        return "".join(trees) + more

    @classmethod
    def _of(cls, file: TreebankFile) -> "Treebank":
        treebank = cls()
        treebank._file, treebank._sentences = file, list(file.sentences)
        return treebank

    def _with(self, sentences: Iterable[Sentence]) -> "Treebank":
        """Other sentences, in this file's layout."""
        treebank = Treebank(sentences)
        treebank._file = self._file
        return treebank
