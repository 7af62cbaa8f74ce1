"""Runs the parser over finished annotation, a batch at a time, and keeps its disagreements up to date."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from workbench.document.change import Change
from workbench.errors import WorkbenchError
from workbench.gui.parsing.drafting import BATCH_BYTES, first_batch
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.lessons.exercises import is_graded
from workbench.pipeline.opinions import Disagreement
from workbench.scheduler.inference import Inference
from workbench.scheduler.routing import model_for
from workbench.treebank.review import is_approved
from workbench.treebank.sentence import Sentence


class Finding(NamedTuple):
    sentence: Sentence
    disagreement: Disagreement


class Checking(QObject):
    """Once started, it follows edits: a sentence that changes is checked again."""

    changed = Signal()

    def __init__(self, workspace: Workspace, inference: Inference, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._inference = inference
        self._worker = Worker(self, inference.bulk)
        self._waiting: dict[int, Sentence] = {}  # By identity, in order.
        self._checked: set[int] = set()
        self._choose_model: Callable[[Sentence], str] = model_for
        self.findings: list[Finding] = []
        """The most confident first."""
        self.started = False
        self.skipped = 0
        """How many sentences were left when the check was stopped."""
        self.problem = ""
        workspace.document_replaced.connect(self._clear)
        workspace.sentences_changed.connect(self._follow)

    @property
    def checked(self) -> int:
        return len(self._checked)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def start(self, model: str) -> None:
        """With no model, each sentence goes to the one that drafted it, or to the one for its script."""
        self._clear()
        self.started, self._choose_model = True, partial(model_for, preferred=model)
        self._add(self._workspace.document)
        self._send_batch()

    def stop(self) -> None:
        self._worker.cancel()
        self.skipped += len(self._waiting)
        self._waiting.clear()
        self.changed.emit()

    def _clear(self) -> None:
        self._waiting.clear()
        self._checked.clear()
        self.findings, self.started, self.skipped, self.problem = [], False, 0, ""
        self.stop()

    def _add(self, sentences: Iterable[Sentence]) -> None:
        self._waiting.update((id(s), s) for s in sentences if is_approved(s) and not is_graded(s))

    def _follow(self, change: Change) -> None:
        if not self.started or self.problem:
            return
        gone = {id(sentence) for splice in change.splices for sentence in splice.removed}
        self._checked -= gone
        self.findings = [finding for finding in self.findings if id(finding.sentence) not in gone]
        for key in gone:
            self._waiting.pop(key, None)
        self._add(sentence for splice in change.splices for sentence in splice.inserted)
        if self._worker.busy:
            self.changed.emit()
        else:
            self._send_batch()

    def _send_batch(self) -> None:
        if self._waiting:
            batch = first_batch(self._waiting.values(), BATCH_BYTES, self._choose_model)
            job = partial(_check, self._inference, self._choose_model(batch[0]), batch)
            self._worker.run(job, partial(self._accept, batch), self._fail)
        self.changed.emit()

    def _accept(self, batch: Sequence[Sentence], results: Sequence[Sequence[Disagreement]]) -> None:
        found = []
        for sentence, disagreements in zip(batch, results, strict=True):
            if self._waiting.pop(id(sentence), None):
                self._checked.add(id(sentence))
                found += [Finding(sentence, disagreement) for disagreement in disagreements]
        self.findings = sorted(self.findings + found, key=lambda each: -each.disagreement.choice.probability)
        self._send_batch()

    def _fail(self, error: Exception) -> None:
        self.problem = str(error)
        self.stop()
        if not isinstance(error, WorkbenchError):
            raise error


def _check(inference: Inference, model: str, batch: Sequence[Sentence]) -> list[list[Disagreement]]:
    return inference.pipeline(model).check(batch)
