"""A table of arc scores that a class can read and change, and its heat map."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.algorithms.scores import Scores, masked_scores, tree_score
from workbench.drawing.figure import Figure, column, row
from workbench.drawing.kit import Kit
from workbench.drawing.shapes import Font
from workbench.errors import WorkbenchError
from workbench.lessons.study import Study

Cell = tuple[int, int]
"""A dependent and a head."""

LARGEST_SCORE = 999
_BEST = 10
_CELL_HEIGHT = 27


@dataclass(frozen=True, eq=False)
class ArcScores:
    study: Study
    values: Scores

    @classmethod
    def of(cls, study: Study) -> "ArcScores":
        """Those of the example's `# scores`, or else the model's.

        Adding one number to all of a word's arcs changes no tree's rank, so each word's best arc gets 10.
        """
        values = masked_scores(study.arcs)
        if written := study.example.readings[0].comment("scores"):
            values[1:] = _read(written, len(values) - 1)
        else:
            values[1:] += _BEST - values[1:].max(1, keepdims=True)
        return cls(study, masked_scores(values.round(1).clip(-LARGEST_SCORE, LARGEST_SCORE)))

    def __str__(self) -> str:
        """The scores in the format of the `# scores` comment."""
        rows = np.nan_to_num(self.values[1:], neginf=0)
        return " | ".join(" ".join(f"{value:g}" for value in values) for values in rows)

    @property
    def names(self) -> tuple[str, ...]:
        return ("ROOT", *self.study.tree.forms)

    def changed(self, cell: Cell, value: float) -> "ArcScores":
        values = self.values.copy()
        values[cell] = value
        return replace(self, values=values)

    def total(self, heads: Sequence[int]) -> str:
        return f"{tree_score(self.values, heads):z.1f}"

    def heat_map(self, kit: Kit, in_tree: Collection[Cell], chosen: Cell | None) -> Figure:
        finite = self.values[np.isfinite(self.values)]
        hottest = finite.max()
        span = max(min(hottest - finite.min(), _BEST), 1)

        def cell(word: int, head: int, width: float) -> Figure:
            if word == head:
                return Figure(width, _CELL_HEIGHT)
            value, is_chosen = self.values[word, head], (word, head) == chosen
            heat = ("accent", 0.55 * max(0.0, 1 - (hottest - value) / span))
            used = (word, head) in in_tree
            label = kit.text(
                f"{value:z.1f}",
                Font.TAG if used else Font.DETAIL,
                "text" if heat[1] else "muted",
                flush=False,
            )
            outline = "changed" if is_chosen else "text" if used else None
            fill = "changed_soft" if is_chosen else heat
            return (
                label.within(width, _CELL_HEIGHT).framed(fill, outline, 4, is_chosen).clickable((word, head))
            )

        titles = [kit.text(name[:12], Font.DETAIL, flush=False) for name in self.names]
        widths = [max(42, title.width + 8) for title in titles]
        margin = max(title.width for title in titles) + 8
        lines = [
            row([Figure(margin), *(title.within(w, 0) for title, w in zip(titles, widths, strict=True))])
        ]
        for word, title in enumerate(titles[1:], 1):
            cells = (cell(word, head, width) for head, width in enumerate(widths))
            lines.append(row([title.within(margin, _CELL_HEIGHT, 0), *cells]))
        return column(
            [kit.caption("Arc scores: a row for each word, a column for each head"), column(lines)], 4
        )


def _read(written: str, words: int) -> Scores:
    try:
        values = np.array([line.split() for line in written.split("|")], dtype=float)
    except ValueError:
        values = np.zeros(0)
    if values.shape != (words, words + 1) or not np.isfinite(values).all():
        raise WorkbenchError(
            f"This example's “# scores” needs {words} rows of {words + 1} numbers, with | between rows."
        )
    return values
