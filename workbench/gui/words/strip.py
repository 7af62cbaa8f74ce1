"""One segmentation, drawn on a grid that it shares with the others so that their characters line up."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.drawing.paint import CARD_RADIUS
from workbench.drawing.shapes import Box, Font, Text
from workbench.gui.canvas import QtCanvas, text_width
from workbench.gui.theme import theme
from workbench.neural.atoms import atoms_of
from workbench.treebank.edits.boundaries import word_ends

Span = tuple[int, int]

HEIGHT = 46
_PADDING, _GAP = 5, 2


def spans_of(words: Sequence[str]) -> list[Span]:
    return list(pairwise([0, *word_ends(words)]))


class WordStrip(QWidget):
    def __init__(self, words: Sequence[str], present: Sequence[str]) -> None:
        """Words that `present` does not have are marked."""
        super().__init__()
        self.words = words
        self.differing = sorted(set(spans_of(words)) - set(spans_of(present)))
        atoms = atoms_of("".join("".join(words).split()))
        edges = [0, *accumulate(text_width(atom, Font.FORM) + 2 * _PADDING for atom in atoms)]
        self._cells = list(zip(atoms, pairwise(edges), strict=True))
        self._edges = [0.0]
        for atom, (left, right) in self._cells:
            inner = (text_width(atom[:size], Font.FORM) for size in range(1, len(atom)))
            self._edges += [*(left + _PADDING + width for width in inner), right]
        self.setFixedSize(math.ceil(edges[-1]) + 1, HEIGHT)
        self.setAccessibleName(" ".join(words))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, differing = theme().colors, set(self.differing)
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            for span in spans_of(self.words):
                box = Box(self._edges[span[0]] + _GAP, 6, self._edges[span[1]] - _GAP, HEIGHT - 6)
                if span in differing:
                    canvas.box(box, CARD_RADIUS, colors.changed_soft, colors.changed, True)
                else:
                    canvas.box(box, CARD_RADIUS, colors.canvas, colors.border, False)
            for atom, (left, right) in self._cells:
                canvas.text(Text(atom, Font.FORM, Box(left, 0, right, HEIGHT)), colors.text)
