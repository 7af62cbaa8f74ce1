"""Text widths where there is no font to ask. They err on the wide side of common sans-serif fonts."""

import unicodedata

from workbench.drawing.shapes import Font

_NARROW = frozenset("fijlrtI.,:;!'|()[]-/ ")
_WIDE = frozenset("mwMW@%")


def estimated_width(text: str, font: Font) -> float:
    return sum(map(_ems, text)) * font.size * (1.1 if font.bold else 1)


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if character in _WIDE or unicodedata.east_asian_width(character) in ("W", "F"):
        return 1
    if character in _NARROW:
        return 0.38
    return 0.74 if character.isupper() else 0.62
