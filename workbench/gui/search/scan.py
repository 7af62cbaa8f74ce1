"""Incremental search: after an edit, only the changed sentences are searched again."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QObject, Signal

from workbench.document.change import Change
from workbench.gui.slices import Slices
from workbench.gui.workspace import Workspace
from workbench.treebank.search import Match, Query
from workbench.treebank.sentence import Sentence


class Scan(QObject):
    """Matches are numbered through the document. Only their counts are kept, so any number fits in memory."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.query: Query | None = None
        self.failure = ""
        self._workspace = workspace
        self._counts: list[int] = []
        self._searched = bytearray()
        self._firsts = [0]  # the number of each sentence's first match, and then the total
        self._slices = Slices(self)
        self._slices.progressed.connect(self._publish)
        self._slices.finished.connect(self._publish)
        self._slices.failed.connect(self.refuse)
        workspace.document_replaced.connect(lambda: self.search(self.query))
        workspace.sentences_changed.connect(self._follow)

    def search(self, query: Query | None) -> None:
        self.query, self.failure = query, ""
        size = len(self._workspace.document) if query else 0
        self._counts, self._searched = [0] * size, bytearray(size)
        self._resume()

    def refuse(self, reason: str) -> None:
        """Ends the search with no matches."""
        self._slices.cancel()
        self.query, self.failure, self._counts = None, reason, []
        self._publish()

    @property
    def busy(self) -> bool:
        return self._slices.busy

    @property
    def share_done(self) -> float:
        return self._searched.count(True) / max(len(self._searched), 1)

    @property
    def total(self) -> int:
        return self._firsts[-1]

    @property
    def sentence_count(self) -> int:
        return len(self._counts) - self._counts.count(0)

    def indexes(self) -> list[int]:
        """Every sentence that matches. A search under way is finished first."""
        if self.busy:
            self._slices.finish()
        return [index for index, count in enumerate(self._counts) if count]

    def numbers_in(self, index: int) -> range:
        """The numbers of a sentence's matches. If it has none, the range starts at the next match."""
        return range(*self._firsts[index : index + 2]) if index < len(self._counts) else range(0)

    def match(self, number: int) -> tuple[int, Match]:
        """The index of a match's sentence, and the match."""
        index = bisect_right(self._firsts, number) - 1
        return index, self.matches_in(index)[number - self._firsts[index]]

    def matches_in(self, index: int) -> list[Match]:
        if self.query is None or not self.numbers_in(index):
            return []
        return _recent_matches(self.query, self._workspace.document[index])

    def _follow(self, change: Change) -> None:
        if self.query:
            for start, removed, inserted in reversed(change.splices):
                span = slice(start, start + len(removed))
                self._counts[span], self._searched[span] = [0] * len(inserted), bytes(len(inserted))
            self._resume()

    def _resume(self) -> None:
        self._slices.start(self._steps())
        if self.busy:
            self._publish()

    def _steps(self) -> Iterator[None]:
        index = -1
        while self.query and (index := self._searched.find(False, index + 1)) >= 0:
            self._counts[index] = len(self.query.matches(self._workspace.document[index]))
            self._searched[index] = True
            yield

    def _publish(self) -> None:
        self._firsts = list(accumulate(self._counts, initial=0))
        self.changed.emit()


@lru_cache(maxsize=32)
def _recent_matches(query: Query, sentence: Sentence) -> list[Match]:
    """The rows on screen ask for the same few sentences at every repaint."""
    return query.matches(sentence)
