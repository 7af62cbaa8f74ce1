"""What a part stands for in one character. The 月 of 肝 is 肉, flesh, and the 阝 of 都 is 邑, town."""

from enum import Enum, auto

from workbench.hanzi.table import CharacterTable, Entry

SHAPE_ONLY = "-"
"""The part has come to look like a character, and has nothing to do with it: the 灬 of 燕 is a tail."""


class Position(Enum):
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()
    BOTTOM = auto()
    OTHER = auto()

    @classmethod
    def of(cls, layout: str, index: int, count: int) -> "Position":
        """Of a part among `count`."""
        if 0 < index < count - 1:
            return cls.OTHER
        if layout in "⿰⿲":
            return cls.RIGHT if index else cls.LEFT
        if layout in "⿱⿳":
            return cls.BOTTOM if index else cls.TOP
        return cls.OTHER


# The radicals that a shape may be. It is the one that its character is listed under.
RADICALS = {
    "月": "肉月", "阝": "阜邑", "王": "玉", "罒": "网目", "礻": "示衣", "衤": "衣示", "艹": "艸",
    "氺": "水", "⺌": "小", "⺀": "冫", "夂": "夊", "匚": "匸", "人": "入", "土": "士", "士": "土",
    "日": "曰", "曰": "日", "囗": "口", "覀": "襾",
}  # fmt: skip
# What a shape is in a character that is listed under something else.
_BY_POSITION = {
    "月": {Position.LEFT: "肉", Position.TOP: "肉", Position.BOTTOM: "肉"},
    "阝": {Position.LEFT: "阜", Position.RIGHT: "邑"},
    "王": {Position.LEFT: "玉"},
    "艹": {Position.TOP: "艸"},
}
_MEANINGLESS_ALONE = frozenset("阝罒艹氺⺌⺍⺈⺀丷乚覀")


def true_part(table: CharacterTable, whole: Entry, part: str, position: Position) -> str:
    """The character that `part` is a form of, which is usually itself, or else SHAPE_ONLY."""
    if exception := whole.exceptions.get(part):
        return exception
    by_position = _BY_POSITION.get(part, {}).get(position)
    # A character may have 阝 on both sides.
    if part == "阝" and by_position:
        return by_position
    radical = whole.listed_under
    # Where the radical is there as itself, a look-alike that is a character too is just that character.
    is_taken = radical != part and radical in whole.parts and part not in _MEANINGLESS_ALONE
    if radical and radical in RADICALS.get(part, "") and not is_taken:
        return radical
    return by_position or (SHAPE_ONLY if part in _MEANINGLESS_ALONE else table.full_form(part))
