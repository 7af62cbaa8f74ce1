"""Which sentences the list shows, and in what order."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt, Signal

from workbench.document.change import Cause, Change
from workbench.gui.cards import AnyIndex
from workbench.gui.document_settings import settings_of
from workbench.gui.messages import plain_tooltip, shortened
from workbench.gui.sentences.looks import listed_state
from workbench.gui.workspace import Workspace
from workbench.treebank.review import Review, doubt_of, note_of
from workbench.treebank.sentence import Sentence

EVERY_STATE = frozenset(Review)
APPROVED = frozenset({Review.DONE, Review.FINISHED})
FILTERS = {
    "All sentences": EVERY_STATE,
    "To review": EVERY_STATE - APPROVED,
    "Drafts": frozenset({Review.DRAFT}),
    "Edited": frozenset({Review.EDITED}),
    "Flagged": frozenset({Review.FLAGGED}),
    "Approved": APPROVED,
    "Not parsed": frozenset({Review.RAW}),
}


class SentenceModel(QAbstractListModel):
    """`rows` holds the document's index for each row. `_arrange` alone decides on filter and order."""

    rearranged = Signal(object)
    """The rows are new. Carries the Change that caused it, or None."""
    tally_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._wanted = EVERY_STATE
        self.rows: Sequence[int] = range(0)
        self.states: list[Review] = []
        self.tally: Counter[Review] = Counter()
        self._doubts: list[float] | None = None
        workspace.document_replaced.connect(self._load)
        workspace.sentences_changed.connect(self._follow)

    def show_only(self, states: frozenset[Review]) -> None:
        self._wanted = states
        self._reset(self._arrange(), None)

    def sort_by_doubt(self, on: bool) -> None:
        self._doubts = _doubts_of(self._workspace.document.sentences) if on else None
        self._reset(self._arrange(), None)

    def count(self, states: frozenset[Review]) -> int:
        return sum(self.tally[state] for state in states)

    def row_of(self, index: int) -> int | None:
        return self.rows.index(index) if index in self.rows else None

    def neighbour(self, index: int, step: int) -> int | None:
        """The sentence listed after (1) or before (-1) the one at `index`, which may be filtered out."""
        row = self.row_of(index)
        if row is None:
            return next((other for other in self.rows[::step] if (other - index) * step > 0), None)
        return self.rows[row + step] if 0 <= row + step < len(self.rows) else None

    def rowCount(self, parent: AnyIndex = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: AnyIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        sentence = self._workspace.document[self.rows[index.row()]]
        text = "\n".join(shortened(part, 400) for part in (sentence.text, note_of(sentence)) if part)
        return plain_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def _arrange(self) -> Sequence[int]:
        rows: Sequence[int] = range(len(self.states))
        if self._wanted != EVERY_STATE:
            rows = [index for index, state in enumerate(self.states) if state in self._wanted]
        return rows if self._doubts is None else sorted(rows, key=self._doubts.__getitem__, reverse=True)

    def _load(self) -> None:
        self.states = [listed_state(sentence) for sentence in self._workspace.document.sentences]
        self.tally = Counter(self.states)
        self._wanted = EVERY_STATE
        self.sort_by_doubt(settings_of(self._workspace.document).by_doubt)
        self.tally_changed.emit()

    def _follow(self, change: Change) -> None:
        for start, removed, inserted in reversed(change.splices):
            span = slice(start, start + len(removed))
            states = [listed_state(sentence) for sentence in inserted]
            self.tally.subtract(self.states[span])
            self.tally.update(states)
            self.states[span] = states
            # A sentence keeps its place while it is being corrected, or the list would run away.
            if self._doubts is not None and (change.cause is Cause.DRAFT or len(removed) != len(inserted)):
                by_parser = change.cause is Cause.DRAFT or not removed
                self._doubts[span] = (
                    _doubts_of(inserted) if by_parser else [self._doubts[start]] * len(inserted)
                )
        rows = self._arrange()
        if rows != self.rows:
            self._reset(rows, change)
        elif len(change.inserted) == len(change.removed) == 1:
            if (row := self.row_of(change.start)) is not None:
                self.dataChanged.emit(self.index(row), self.index(row))
        elif rows:
            self.dataChanged.emit(self.index(0), self.index(len(rows) - 1))
        self.tally_changed.emit()

    def _reset(self, rows: Sequence[int], change: Change | None) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()
        self.rearranged.emit(change)


def _doubts_of(sentences: Sequence[Sentence]) -> list[float]:
    return [-1 if doubt is None else doubt for doubt in map(doubt_of, sentences)]
