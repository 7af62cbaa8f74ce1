"""The segmenters' input: one normalised symbol, or sign, for each atom, divided into clauses."""

import functools
import unicodedata
from collections.abc import Iterable

import regex

from workbench.hanzi.table import CharacterTable

LETTERS = "a"
ALONE = "@"
"""An address or an emoji, which is always a word of its own."""

_NUMBERS = "12345"
_ALONE = regex.compile(r"\w.*[@/.].*|\p{Emoji_Presentation}.*|\p{Emoji}\uFE0F.*")
_CASED = regex.compile(r"\p{LC}")
# Short clauses run together, since each cut costs some context.
_CLAUSE = regex.compile(r".{15,}?[,。;!?](?=\p{Han})|.+")


def signs_of(atoms: Iterable[str], simplify: bool = False) -> str:
    return "".join([_sign_of(atom, simplify) for atom in atoms])


def clause_spans(signs: str) -> list[tuple[int, int]]:
    return [clause.span() for clause in _CLAUSE.finditer(signs)]


@functools.lru_cache(maxsize=50_000)
def _sign_of(atom: str, simplify: bool) -> str:
    if atom.isdecimal():
        return _NUMBERS[min(len(atom), len(_NUMBERS)) - 1]  # The length tells a year from a count.
    if _ALONE.fullmatch(atom):
        return ALONE
    if _CASED.match(atom):
        return LETTERS
    folded = unicodedata.normalize("NFKC", atom[0])
    sign = folded if len(folded) == 1 else atom[0]
    return (simplify and CharacterTable()[sign].simplified) or sign
