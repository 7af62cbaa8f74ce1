"""Replaying the changes that follow a damaged record of a journal.

The lost change may have added or removed sentences, so a later change's position is only a hint.
"""

import heapq
from collections.abc import Iterable, Iterator

from workbench.treebank.comparison.alignment import Hunk, are_related, unspaced_text
from workbench.treebank.sentence import Sentence


def apply_by_identity(sentences: list[Sentence], changes: Iterable[Hunk]) -> int:
    """Apply changes by matching IDs and texts. Returns how many deletions had to be skipped."""
    skipped = 0
    for start, stop, new in sorted(changes, key=lambda hunk: hunk.start, reverse=True):
        replaced = _earlier_version(sentences, new[0], start) if new and start < stop else None
        if replaced is None:
            sentences[start:start] = new
            skipped += stop - start
        else:
            sentences[replaced : replaced + 1] = new
            skipped += stop - start - 1
    return skipped


def _earlier_version(sentences: list[Sentence], new: Sentence, hint: int) -> int | None:
    for index in _nearest_first(hint, len(sentences)):
        old = sentences[index]
        # The drafts of paragraph `news-7` are `news-7.1` and so on.
        if old.sent_id and f"{new.sent_id}.".startswith(f"{old.sent_id}.") and are_related(old, new):
            return index
    text = unspaced_text(new)
    return next(
        (i for i in _nearest_first(hint, len(sentences)) if unspaced_text(sentences[i]) == text), None
    )


def _nearest_first(hint: int, length: int) -> Iterator[int]:
    earlier, later = reversed(range(min(hint, length))), range(max(hint, 0), length)
    return heapq.merge(earlier, later, key=lambda index: abs(index - hint))
