"""Each character's decomposition, radical, pinyin and gloss. resources/characters/README.md credits them."""

import functools
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from workbench.hanzi.description import Arrangement, read_description
from workbench.locations import RESOURCES

TABLE = RESOURCES / "characters" / "characters.tsv"


class Entry(NamedTuple):
    """A row of the table. What is not known is empty."""

    character: str
    description: str = ""
    meaning: str = ""
    sound: str = ""
    radical: str = ""
    """Under which dictionaries list the character, in the shape that it has there."""
    full_form: str = ""
    """What a squeezed shape stands for: 水 for 氵."""
    simplified: str = ""
    pinyin: str = ""
    gloss: str = ""
    listed_under: str = ""
    """The Kangxi radical itself: 肉 for 肝, whose `radical` is 月."""
    stands_for: str = ""
    """Pairs of a part and what it is, where the radical and the position mislead: 月肉 for 有."""
    part_gloss: str = ""
    """What it means as a part of others, if that differs."""
    trained_parts: str = ""
    """The rest of `radical_list` as segmenters have learnt it, if the description has changed since."""

    @property
    def exceptions(self) -> dict[str, str]:
        return dict(zip(self.stands_for[::2], self.stands_for[1::2], strict=True))

    @property
    def arrangement(self) -> Arrangement | None:
        return read_description(self.description)

    @property
    def parts(self) -> str:
        arrangement = self.arrangement
        return arrangement.characters if arrangement else ""


@dataclass(frozen=True)
class Correction:
    """A linguist's own analysis of a character."""

    description: str = ""
    meaning: str = ""
    sound: str = ""


@dataclass(frozen=True)
class CharacterTable:
    corrections: Mapping[str, Correction] = field(default_factory=dict)

    def __contains__(self, character: str) -> bool:
        """Whether the bundled table has it."""
        return _unified(character) in _bundled_rows()

    def __getitem__(self, character: str) -> Entry:
        """An entry with nothing but the character, if the table lacks it."""
        row = _bundled_rows().get(_unified(character))
        entry = Entry(character, *(row.split("\t")[1:] if row else ()))
        correction = self.corrections.get(character)
        return entry._replace(**asdict(correction), trained_parts="") if correction else entry

    def with_correction(self, character: str, correction: Correction | None) -> "CharacterTable":
        others = {key: value for key, value in self.corrections.items() if key != character}
        return replace(self, corrections=others | ({character: correction} if correction else {}))

    def full_form(self, character: str) -> str:
        return self[character].full_form or character

    def radical_list(self, character: str) -> str:
        """The character, its parts, and its meaning part again: equation 2.1 of the thesis.

        Parts are in their full forms, so that the 氵 of 河 shares a vector with 水. Where the meaning part is
        not known the dictionary's radical stands in for it.
        """
        entry = self[character]
        if entry.trained_parts:
            return character + entry.trained_parts
        parts = entry.parts + (entry.meaning or entry.radical)
        return character + "".join(map(self.full_form, parts))


def _unified(character: str) -> str:
    """Text copied from a PDF often has the radical sign ⼈ (U+2F08) for the character 人."""
    return character if character in _bundled_rows() else unicodedata.normalize("NFKC", character)


@functools.cache
def _bundled_rows() -> dict[str, str]:
    return {row[0]: row for row in TABLE.read_text(encoding="utf-8").splitlines()[1:]}
