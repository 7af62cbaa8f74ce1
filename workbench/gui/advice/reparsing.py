"""Parses a draft again around its pins after each edit, whatever route the edit took."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from workbench.document.change import Cause, Change, Splice
from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions
from workbench.gui.advice.knock_on import knock_on_marks
from workbench.gui.parsing.drafting import BATCH_BYTES, first_batch
from workbench.gui.settings import bool_setting, settings
from workbench.gui.worker import Worker
from workbench.gui.workspace import Level, Workspace
from workbench.scheduler.eligibility import is_draft
from workbench.scheduler.inference import Inference
from workbench.scheduler.routing import model_for
from workbench.treebank.review import pins_of
from workbench.treebank.sentence import Sentence

_SETTING = "parser/reparse"


class Reparsing(QObject):
    settled = Signal()
    """The sentence on screen has been parsed again, whether or not that changed it, or cannot be."""

    def __init__(self, workspace: Workspace, actions: Actions, inference: Inference, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._actions = actions
        self._inference = inference
        self._worker = Worker(self, inference.urgent)
        self._waiting: dict[int, Sentence] = {}  # By identity, in order.
        # Undo can bring back a version that was edited again before the parser had answered.
        self._unanswered: WeakSet[Sentence] = WeakSet()
        self._paused = False
        self._switch = actions["pins.reparse"]
        self._switch.setChecked(bool_setting(_SETTING, True))
        actions.bind("pins.reparse", self._turn)
        workspace.document_replaced.connect(self._drop_all)
        workspace.sentences_changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def awaits(self, sentence: Sentence) -> bool:
        return id(sentence) in self._waiting

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """For an edit that chooses a whole tree."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False

    def _turn(self, on: bool) -> None:
        settings().setValue(_SETTING, on)
        if not on:
            self._drop_all()

    def _drop_all(self) -> None:
        self._worker.cancel()
        self._waiting.clear()
        self._unanswered.clear()
        self.settled.emit()

    def _follow(self, change: Change) -> None:
        for splice in change.splices:
            for sentence in splice.removed:
                self._waiting.pop(id(sentence), None)
            if self._switch.isChecked() and not self._paused:
                for sentence in self._due(change.cause, splice):
                    self._waiting[id(sentence)] = sentence
                    self._unanswered.add(sentence)
        if change.cause is not Cause.AMEND and not self._worker.busy:
            self._send_batch()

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

    def _send_batch(self) -> None:
        if not self._waiting:
            return
        current = self._workspace.sentence
        in_sight = current is not None and self.awaits(current)
        batch = first_batch([current] if current and in_sight else self._waiting.values(), BATCH_BYTES // 3)
        job = partial(_reparse, self._inference, batch)
        self._worker.run(job, partial(self._accept, batch), partial(self._fail, batch))

    def _accept(self, batch: Sequence[Sentence], results: Sequence[Sentence]) -> None:
        workspace = self._workspace
        shown, marks = workspace.sentence, workspace.marks.get("changed", ())
        answers = [(old, new) for old, new in zip(batch, results, strict=True) if self.awaits(old)]
        for old, _ in answers:
            del self._waiting[id(old)]
            self._unanswered.discard(old)
        workspace.document.amend(answers)
        for old, new in answers:
            if old is shown:
                workspace.set_marks("changed", knock_on_marks(old, new, marks))
                self.settled.emit()
        self._send_batch()

    def _fail(self, batch: Sequence[Sentence], error: Exception) -> None:
        model = model_for(batch[0])
        self._waiting = {key: s for key, s in self._waiting.items() if model_for(s) != model}
        self.settled.emit()
        self._send_batch()
        if not isinstance(error, WorkbenchError):
            raise error
        text = f"Your edit is kept, but the sentence was not parsed again. {error}"
        self._workspace.offer_withdrawn.emit(self._choose_model)
        self._workspace.notify(text, Level.WARNING, "Choose a model…", self._choose_model)

    def _choose_model(self) -> None:
        self._actions.trigger("training.models")


def _reparse(inference: Inference, batch: Sequence[Sentence]) -> list[Sentence]:
    return [draft for (draft,) in inference.pipeline(model_for(batch[0])).draft(batch)]


def _detaches(old: Sentence, new: Sentence) -> bool:
    pairs = zip(old.words, new.words, strict=False)
    return len(old.words) == len(new.words) and any(a.head is not None and b.head is None for a, b in pairs)
