"""Reading segmented text: a treebank's approved sentences, or lines with spaces between the words."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.neural.atoms import atoms_of
from workbench.neural.segmenters.alphabet import Clause
from workbench.neural.segmenters.signs import clause_spans, signs_of
from workbench.training.segmenters.config import Criterion
from workbench.treebank.conllu import TREEBANK_SUFFIXES, read_treebank
from workbench.treebank.extraction import read_text
from workbench.treebank.review import is_reviewed

Words = Sequence[str]

# Chinese words average under two characters. Far more means that the text was never segmented.
_LONGEST_MEAN_WORD = 5
_LONGEST_CLAUSE = 200


@dataclass(frozen=True)
class Corpus:
    criterion: str
    train: Sequence[Words]
    dev: Sequence[Words] = ()
    repeat: int = 1

    @classmethod
    def of(cls, criterion: str, files: Criterion, data: Path) -> "Corpus":
        train, dev = (read_segmented(data / path for path in paths) for paths in (files.train, files.dev))
        return cls(criterion, train, dev, files.repeat)

    def clauses(self, simplify: bool) -> list[Clause]:
        return [clause for words in self.train for clause in _clauses(words, self.criterion, simplify)]


def read_segmented(paths: Iterable[Path]) -> list[Words]:
    paths = list(paths)
    sentences: list[Words] = []
    for path in paths:
        found = _read_words(path, approved_only=True)
        atoms = [len(atoms_of(word)) for words in found[:200] for word in words]
        if sum(atoms) > _LONGEST_MEAN_WORD * len(atoms):
            raise WorkbenchError(f"{path}: this text is not segmented. Put spaces between its words.")
        sentences += found
    if paths and not sentences:
        raise WorkbenchError(f"{', '.join(map(str, paths))}: there is no segmented or approved sentence.")
    return sentences


def read_raw(paths: Iterable[Path]) -> list[str]:
    """Lines of text. Any segmentation in them is ignored."""
    return ["".join(words) for path in paths for words in _read_words(path, approved_only=False)]


def _read_words(path: Path, *, approved_only: bool) -> list[Words]:
    if path.suffix.lower() in TREEBANK_SUFFIXES:
        readable = (sentence for sentence in read_treebank(path).sentences if not sentence.problem)
        lines = [
            " ".join(token.form for token in sentence.tokens()) if approved_only else sentence.text
            for sentence in readable
            if not approved_only or is_reviewed(sentence)
        ]
    else:
        lines = unicodedata.normalize("NFC", read_text(path).text).splitlines()
    return [words for line in lines if (words := line.split())]


def _clauses(words: Words, criterion: str, simplify: bool) -> Iterator[Clause]:
    written = [signs_of(atoms_of(word), simplify) for word in words]
    signs, ends = "".join(written), set(accumulate(map(len, written)))
    for first, last in clause_spans(signs):
        for start, end in pairwise([*range(first, last, _LONGEST_CLAUSE), last]):
            cuts = [start, *(cut for cut in range(start + 1, end) if cut in ends), end]
            yield Clause(signs[start:end], criterion, [after - before for before, after in pairwise(cuts)])
