"""Reading pretrained word vectors in the text format of GloVe, or of word2vec, which adds a first line."""

from collections.abc import Iterator, Set
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.errors import WorkbenchError
from workbench.neural.lstm.lexicon import word_key

Vectors = dict[str, NDArray[np.float32]]
_WIDEST = 2048


def read_vectors(path: Path, most_words: int, wanted: Set[str]) -> Vectors:
    """The first `most_words`, which are the commonest, and any later ones that are `wanted`."""
    vectors: Vectors = {}
    width = 0
    for number, line in _lines(path):
        if not width:
            fields = line.split()
            is_header = len(fields) == 2 and all(map(str.isdecimal, fields))
            width = int(fields[1]) if is_header else len(fields) - 1
            if not 2 <= width <= _WIDEST:
                raise WorkbenchError(f"{path}, line {number}: expected a word and 2 to {_WIDEST} numbers.")
            if is_header:
                continue
        # Some published files have words with spaces in them.
        word, *numbers = line.rsplit(None, width)
        if (key := word_key(word)) not in vectors and (len(vectors) < most_words or key in wanted):
            vectors[key] = _row(numbers, width, f"{path}, line {number}")
    if not vectors:
        raise WorkbenchError(f"{path}: there are no word vectors in this file.")
    return vectors


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open(encoding="utf-8-sig") as lines:
            # A word may be a kind of space, such as U+00A0, and then has no use here.
            yield from ((number, line) for number, line in enumerate(lines, 1) if not line[0].isspace())
    except UnicodeDecodeError as error:
        raise WorkbenchError(
            f"{path}: this is not UTF-8 text. Save binary vectors in word2vec's text format first."
        ) from error


def _row(numbers: list[str], width: int, place: str) -> NDArray[np.float32]:
    try:
        row = np.array(numbers, dtype=np.float32).reshape(width)
        return np.asarray_chkfinite(row)
    except ValueError as error:
        raise WorkbenchError(
            f"{place}: expected a word and {width} numbers, as on the first line."
        ) from error
