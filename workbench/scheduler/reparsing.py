"""Parses a draft again around its pins after each edit, whatever route the edit took."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from weakref import WeakSet

from workbench.document.change import Cause, Change, Splice
from workbench.scheduler.backlog import first_batch
from workbench.scheduler.eligibility import is_draft
from workbench.scheduler.events import Event
from workbench.scheduler.inference import Inference
from workbench.scheduler.queue import JobQueue, Position, Runner
from workbench.scheduler.routing import model_for
from workbench.treebank.review import pins_of
from workbench.treebank.sentence import Sentence

# Small, because the next edit has to wait for the batch.
_BATCH_BYTES = 500


class Reparsing(JobQueue[Sentence]):
    def __init__(self, position: Position, inference: Inference, runners: Sequence[Runner]) -> None:
        super().__init__(position, inference, runners)
        self.enabled = True
        self.answered: Event[[Sentence, Sentence]] = Event()
        """Carries an edited sentence and its re-parse, just before that replaces it."""
        # Undo can bring back a version that was edited again before the parser had answered.
        self._unanswered: WeakSet[Sentence] = WeakSet()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """For an edit that chooses a whole tree."""
        was_enabled, self.enabled = self.enabled, False
        try:
            yield
        finally:
            self.enabled = was_enabled

    def cancel(self) -> None:
        self._unanswered.clear()
        super().cancel()

    def follow(self, change: Change) -> None:
        for splice in change.splices:
            self.waiting.remove(splice.removed)
            if self.enabled:
                due = self._due(change.cause, splice)
                self.waiting.add(due)
                self._unanswered.update(due)
        if self.busy and change.cause is not Cause.AMEND:
            self._dispatch()

    def _due(self, cause: Cause, splice: Splice) -> list[Sentence]:
        if cause in (Cause.UNDO, Cause.REDO):
            return [sentence for sentence in splice.inserted if sentence in self._unanswered]
        if cause is not Cause.EDIT or not any(map(is_draft, splice.removed)):
            return []
        return [
            new
            for new in filter(is_draft, splice.inserted)
            if not any(self._is_answered(old, new) for old in splice.removed)
        ]

    def _is_answered(self, old: Sentence, new: Sentence) -> bool:
        if _detaches(old, new):
            return True  # The person is about to choose a head, and would not thank the parser for one.
        return old not in self._unanswered and (old.body, pins_of(old)) == (new.body, pins_of(new))

    def _batch(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        return first_batch(sentences, _BATCH_BYTES, model_for)

    def _job(self, batch: list[Sentence]) -> Callable[[], Sequence[Sentence]]:
        return partial(_reparse, self._inference, batch)

    def _accept(self, answers: list[tuple[Sentence, Sentence]]) -> None:
        for edited, reparsed in answers:
            self._unanswered.discard(edited)
            self.answered.emit(edited, reparsed)
        self._position.document.amend(answers)

    def _give_up(self, batch: list[Sentence]) -> None:
        model = model_for(batch[0])
        self.waiting.remove([sentence for sentence in self.waiting if model_for(sentence) == model])


def _reparse(inference: Inference, batch: Sequence[Sentence]) -> list[Sentence]:
    return [draft for (draft,) in inference.drafter(model_for(batch[0])).draft(batch)]


def _detaches(old: Sentence, new: Sentence) -> bool:
    pairs = zip(old.words, new.words, strict=False)
    return len(old.words) == len(new.words) and any(a.head is not None and b.head is None for a, b in pairs)
