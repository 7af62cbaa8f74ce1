"""Chinese words' readings and short glosses, from CC-CEDICT. resources/characters/README.md credits it."""

import functools
import gzip
import unicodedata
from bisect import bisect_left
from typing import NamedTuple

from workbench.locations import RESOURCES

DICTIONARY = RESOURCES / "characters" / "words.tsv.gz"
ANY_TAG = "*"
"""Any but PROPN, so that a name and a common word never take each other's gloss."""
CLASSIFIER = "CLF"
SUFFIX = "SUFFIX"
"""The last part of a compound, which GSD tags as PART, as it does particles."""
_LONGEST_WORD = 8


class Sense(NamedTuple):
    syllables: tuple[str, ...]
    """One for each character, with its tone mark."""
    tags: tuple[str, ...]
    """UPOS tags, CLASSIFIER, SUFFIX or ANY_TAG."""
    gloss: str

    @classmethod
    def read(cls, text: str) -> "Sense":
        syllables, tags, gloss = text.split("|")
        return cls(tuple(syllables.split()), tuple(tags.split()), gloss)

    def __str__(self) -> str:
        return f"{' '.join(self.syllables)}|{' '.join(self.tags)}|{self.gloss}"


@functools.lru_cache(maxsize=50_000)
def senses_of(word: str) -> tuple[Sense, ...]:
    """The likeliest first. The word may be in either script."""
    rows, key = _sorted_rows(), word.encode(errors="replace") + b"\t"
    index = bisect_left(rows, key)
    if index == len(rows) or not rows[index].startswith(key):
        return ()
    return tuple(map(Sense.read, rows[index].decode().split("\t")[1:]))


def dictionary_words(characters: str) -> list[str]:
    """Splits into the fewest words. Of equal splits it takes the longer first word, as in 任何 人."""
    # From each start: the fewest words, the lone characters among them, and minus the first one's length.
    best = {len(characters): (0, 0, 0)}
    for start in reversed(range(len(characters))):
        ends = range(start + 1, min(start + _LONGEST_WORD, len(characters)) + 1)
        best[start] = min(
            (best[end][0] + 1, best[end][1] + (end == start + 1), start - end)
            for end in ends
            if end == start + 1 or senses_of(characters[start:end])
        )
    words, start = [], 0
    while start < len(characters):
        words.append(characters[start : start - best[start][2]])
        start += len(words[-1])
    return words


def toneless(pinyin: str) -> str:
    marks = dict.fromkeys(map(ord, "\u0304\u0301\u030c\u0300"))
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", pinyin).translate(marks))


@functools.cache
def _sorted_rows() -> list[bytes]:
    """Searched as they are, since making a dict of them would stall the window."""
    return gzip.decompress(DICTIONARY.read_bytes()).splitlines()
