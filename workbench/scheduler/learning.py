"""Has the parser learn a document's approved sentences in the background, and drafts with the result."""

from functools import partial

from workbench.document.change import Change
from workbench.errors import WorkbenchError
from workbench.scheduler.events import Event
from workbench.scheduler.inference import Inference
from workbench.scheduler.queue import Position, Runner
from workbench.scheduler.routing import model_for
from workbench.scheduler.tutor import Progress, Tutor
from workbench.treebank.review import is_approved, takes_pins
from workbench.treebank.sentence import Sentence


class Learning:
    """Its owner passes each change of the document to `follow`, and calls `reset` for another document.

    The runner needs a thread of its own: a cancelled job must have ended before the next one starts.
    """

    def __init__(self, position: Position, inference: Inference, runner: Runner) -> None:
        self._position, self._inference, self._runner = position, inference, runner
        self._tutor: Tutor | None = None
        self._is_behind = False
        self.progress = Progress()
        self.problem = ""
        self.changed: Event[[]] = Event()
        self.adapted: Event[[Progress, Progress]] = Event()
        """Carries the progress before and after, when another parser has begun to draft."""

    @property
    def enabled(self) -> bool:
        return self._tutor is not None

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def reset(self, enabled: bool) -> None:
        self._runner.cancel()
        self._tutor, self.problem = Tutor(self._inference) if enabled else None, ""
        self._show(Progress())
        self._dispatch()

    def follow(self, change: Change) -> None:
        touched = (each for splice in change.splices for each in (*splice.removed, *splice.inserted))
        if any(map(self._matters, touched)):
            self._dispatch()

    def _matters(self, sentence: Sentence) -> bool:
        if takes_pins(sentence):
            return model_for(sentence) != self.progress.model
        return bool(self.progress.model) and is_approved(sentence)

    def _dispatch(self) -> None:
        self._is_behind = self._runner.busy
        if self._tutor and not self._runner.busy:
            document = self._position.document
            job = partial(self._tutor.step, document.sentences, document.path)
            self._runner.run(job, self._accept, self._fail)

    def _accept(self, progress: Progress) -> None:
        self.problem = ""
        if progress.pending or self._is_behind:
            self._dispatch()
        elif self._tutor:
            self._runner.run(partial(self._tutor.store, self._position.document.path), self._rest, self._fail)
        self._show(progress)

    def _rest(self, _: None) -> None:
        if self._is_behind:
            self._dispatch()

    def _show(self, progress: Progress) -> None:
        before, self.progress = self.progress, progress
        if progress.adapted is not before.adapted:
            self._inference.adapt(progress.parser, progress.adapted)
            self.adapted.emit(before, progress)
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        """A `WorkbenchError`, such as a missing model, is shown. Any other is a bug, and is raised."""
        if not isinstance(error, WorkbenchError):
            raise error
        self.problem = str(error)
        self._show(Progress())
        self._rest(None)
