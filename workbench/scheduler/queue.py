"""What the scheduler's queues share: sending batches to the models, and dropping stale answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, Generic, Protocol, TypeVar

from workbench.document.change import Change
from workbench.document.document import Document
from workbench.errors import WorkbenchError
from workbench.scheduler.backlog import Backlog
from workbench.scheduler.events import Event
from workbench.scheduler.inference import Inference
from workbench.treebank.sentence import Sentence

Answer = TypeVar("Answer")


class Position(Protocol):
    """The open document, and the index of the sentence on screen."""

    document: Document
    index: int


class Runner(Protocol):
    """Runs one job at a time on any thread, and calls back on the document's."""

    @property
    def busy(self) -> bool: ...

    def run(
        self, job: Callable[[], Any], done: Callable[[Any], object], failed: Callable[[Exception], object]
    ) -> None: ...

    def cancel(self) -> None: ...


class JobQueue(ABC, Generic[Answer]):
    """Its owner passes each change of the document to `follow`, and calls `reset` for another document."""

    def __init__(self, position: Position, inference: Inference, runners: Sequence[Runner]) -> None:
        self._position, self._inference, self._runners = position, inference, runners
        self._running = Backlog()
        self.waiting = Backlog()
        """A sentence stays here while its job runs. Once it has left, any answer for it is stale."""
        self.changed: Event[[]] = Event()
        self.failed: Event[[str]] = Event()

    @property
    def busy(self) -> bool:
        return bool(self.waiting)

    def cancel(self) -> None:
        for runner in self._runners:
            runner.cancel()
        self.waiting.clear()
        self._running.clear()
        self.changed.emit()

    def reset(self) -> None:
        self.cancel()

    @abstractmethod
    def follow(self, change: Change) -> None:
        """Updates `waiting`. Whatever the change removed must leave it."""

    @abstractmethod
    def _batch(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        """Those of the first sentences that make one job."""

    @abstractmethod
    def _job(self, batch: list[Sentence]) -> Callable[[], Sequence[Answer]]:
        """It runs on another thread, so it may hold only values and the `Inference`."""

    @abstractmethod
    def _accept(self, answers: list[tuple[Sentence, Answer]]) -> None: ...

    def _give_up(self, batch: list[Sentence]) -> None:
        """Drops the work that would fail as this batch has."""
        self.cancel()

    def _dispatch(self) -> None:
        for runner in self._runners:
            if not runner.busy and (batch := self._batch(self._in_turn())):
                self._running.add(batch)
                runner.run(self._job(batch), partial(self._finish, batch), partial(self._fail, batch))
        self.changed.emit()

    def _in_turn(self) -> Iterator[Sentence]:
        """The sentence on screen and those after it need not wait their turn."""
        sentences, index = self._position.document.sentences, self._position.index
        if index < len(sentences) and self._is_due(sentences[index]):
            return takewhile(self._is_due, map(sentences.__getitem__, range(index, len(sentences))))
        return filter(self._is_due, self.waiting)

    def _is_due(self, sentence: Sentence) -> bool:
        return sentence in self.waiting and sentence not in self._running

    def _finish(self, batch: list[Sentence], results: Sequence[Answer]) -> None:
        self._running.remove(batch)
        answers = [(old, answer) for old, answer in zip(batch, results, strict=True) if old in self.waiting]
        self.waiting.remove(batch)
        self._accept(answers)
        self._dispatch()

    def _fail(self, batch: list[Sentence], error: Exception) -> None:
        """A `WorkbenchError`, such as a missing model, is reported. Any other is a bug, and is raised."""
        self._running.remove(batch)
        self._give_up(batch)
        self._dispatch()
        if not isinstance(error, WorkbenchError):
            raise error
        self.failed.emit(str(error))
