"""Where a word can be split."""

from functools import lru_cache

import regex

from workbench.drawing.shapes import Font
from workbench.gui.canvas import single_line

_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


def cut_offsets(form: str) -> list[int]:
    """The places between two characters, never between a letter and its accent."""
    return [character.start() for character in regex.finditer(r"\X", form)][1:]


def has_wide_characters(form: str) -> bool:
    """Whether the gaps between its characters are far enough apart to click on by sight."""
    return bool(_UNSPACED.search(form))


@lru_cache(maxsize=2000)
def cut_positions(form: str) -> dict[int, float]:
    """For each offset, how far it is from the left edge of the form as drawn, in either direction."""
    _layout, line = single_line(form, Font.FORM)
    # Qt counts UTF-16 units, of which a rare Chinese character or an emoji has two.
    units = {offset: len(form[:offset].encode("utf-16-le")) // 2 for offset in cut_offsets(form)}
    return {offset: line.cursorToX(position)[0] for offset, position in units.items()}  # type: ignore[index]
