"""Unicode's ideographic descriptions, in which a layout sign precedes its parts: ⿰鱼里, ⿱木⿰木木."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from workbench.errors import WorkbenchError

LAYOUTS = {
    "⿰": "left and right",
    "⿱": "above and below",
    "⿲": "left, middle and right",
    "⿳": "above, middle and below",
    "⿴": "around and inside",
    "⿵": "enclosed from above",
    "⿶": "enclosed from below",
    "⿷": "enclosed from the left",
    "⿸": "enclosed from the upper left",
    "⿹": "enclosed from the upper right",
    "⿺": "enclosed from the lower left",
    "⿻": "one within or across the other",
}
LONGEST_DESCRIPTION = 60

HAN = regex.compile(r"(?=\p{Han})[\p{Unified_Ideograph}\p{Radical}\p{Block=CJK_Compatibility_Ideographs}]")
_PART = regex.compile(r"[\p{Han}\p{Block=CJK_Strokes}]")
_FILLER = regex.compile(r"[\s+,，、\p{Default_Ignorable_Code_Point}]")


class DescriptionError(WorkbenchError):
    """A description cannot be read."""


@dataclass(frozen=True)
class Arrangement:
    layout: str
    parts: tuple["Arrangement | str", ...]

    def __str__(self) -> str:
        return self.layout + "".join(map(str, self.parts))

    @property
    def characters(self) -> str:
        return "".join(sign for sign in str(self) if sign not in LAYOUTS)


def is_component(text: str) -> bool:
    return _PART.fullmatch(text) is not None


def read_description(text: str) -> Arrangement | None:
    """None for an empty text: the character has no parts."""
    signs = _FILLER.sub("", unicodedata.normalize("NFC", text))
    if not signs:
        return None
    if len(signs) > LONGEST_DESCRIPTION:
        raise DescriptionError(f"A description has at most {LONGEST_DESCRIPTION} signs.")
    if signs[0] not in LAYOUTS:
        raise DescriptionError(f"Start with a layout sign, as in ⿰鱼里, and not with {signs[0]}.")
    rest = iter(signs[1:])
    arrangement = _read_parts(signs[0], rest)
    if left_over := "".join(rest):
        raise DescriptionError(f"{arrangement} is complete, so {left_over} has no place in it.")
    return arrangement


def _read_parts(layout: str, signs: Iterator[str]) -> Arrangement:
    parts: list[Arrangement | str] = []
    wanted = 3 if layout in "⿲⿳" else 2
    while len(parts) < wanted:
        sign = next(signs, None)
        if sign is None:
            raise DescriptionError(f"{layout} takes {wanted} parts, and has {len(parts)}.")
        if sign not in LAYOUTS and not is_component(sign):
            raise DescriptionError(f"{sign} is neither a Chinese character nor a layout sign.")
        parts.append(_read_parts(sign, signs) if sign in LAYOUTS else sign)
    return Arrangement(layout, tuple(parts))
