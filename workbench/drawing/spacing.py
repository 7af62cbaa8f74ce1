"""The gaps of the arc view, in pixels."""

from typing import NamedTuple


class Spacing(NamedTuple):
    word_gap: float
    leg_gap: float
    """Between the ends of arcs that meet at one word."""
    label_margin: float
    first_level: float
    level_step: float
    row_gap: float


NORMAL = Spacing(word_gap=5, leg_gap=9, label_margin=8, first_level=34, level_step=27, row_gap=22)
COMPACT = Spacing(word_gap=0, leg_gap=7, label_margin=4, first_level=24, level_step=21, row_gap=12)
