"""Parses in the background, a batch at a time, and puts each batch's trees into the document."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import takewhile

from PySide6.QtCore import QObject, Signal

from workbench.document.change import Cause, Change
from workbench.errors import WorkbenchError
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.scheduler.eligibility import awaits_parser
from workbench.scheduler.inference import Inference
from workbench.scheduler.routing import model_for, words_for
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence

# Text is measured in UTF-8 bytes, which come to about five a word in English and in Chinese alike.
FIRST_BATCH_BYTES = 300
BATCH_BYTES = 1_500


class Drafting(QObject):
    started = Signal()
    progressed = Signal()
    """Also emitted on starting and on stopping."""
    failed = Signal(str)

    def __init__(self, workspace: Workspace, inference: Inference, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._inference = inference
        self._worker = Worker(self, inference.bulk)
        self._waiting: dict[int, Sentence] = {}  # By identity, in order.
        self._to_split: set[int] = set()
        self._done_bytes = 0
        self._waiting_bytes = 0
        self.loading = False
        """Whether the batch under way has to load its model first."""
        workspace.document_replaced.connect(self.cancel)
        workspace.sentences_changed.connect(self._follow)

    @property
    def running(self) -> bool:
        return self._worker.busy

    @property
    def share_done(self) -> float:
        return self._done_bytes / max(self._done_bytes + self._waiting_bytes, 1)

    def start(self, sentences: Iterable[Sentence], *, new_words: bool = False) -> None:
        """Queues sentences of the open document. `new_words` has untouched drafts split into words again."""
        sentences = list(sentences)
        self._add(sentences)
        if new_words:
            self._to_split.update(map(id, sentences))
        if self._waiting and not self.running:
            self.started.emit()
            self._send_batch()

    def warm_up(self) -> None:
        """Imports torch while a person is still reading the text that is about to be parsed."""
        self._inference.bulk.submit(import_module, "workbench.pipeline.pipeline")

    def cancel(self) -> None:
        self._worker.cancel()
        self._waiting.clear()
        self._to_split.clear()
        self._done_bytes = self._waiting_bytes = 0
        self.progressed.emit()

    def _add(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            if id(sentence) not in self._waiting:
                self._waiting[id(sentence)] = sentence
                self._waiting_bytes += _size(sentence)

    def _remove(self, sentences: Sequence[Sentence]) -> int:
        self._to_split.difference_update(map(id, sentences))
        size = sum(_size(sentence) for sentence in sentences if self._waiting.pop(id(sentence), None))
        self._waiting_bytes -= size
        return size

    def _follow(self, change: Change) -> None:
        """What is deleted leaves the queue. What is edited while it waits stays in it, as it is now."""
        if self._waiting and change.cause is not Cause.DRAFT:
            for splice in change.splices:
                if self._remove(splice.removed):
                    self._add(filter(awaits_parser, splice.inserted))

    def _send_batch(self) -> None:
        if not self._waiting:
            self.cancel()
            return
        room = BATCH_BYTES if self._done_bytes else FIRST_BATCH_BYTES
        batch = first_batch(self._in_sight() or self._waiting.values(), room)
        model, new_words = model_for(batch[0]), id(batch[0]) in self._to_split
        treatment = new_words, words_for(batch[0])
        batch = list(takewhile(lambda s: (id(s) in self._to_split, words_for(s)) == treatment, batch))
        self.loading = not self._inference.is_loaded(model)
        self._worker.run(
            partial(_draft, self._inference, model, batch, new_words),
            partial(self._accept, batch),
            self._fail,
        )
        self.progressed.emit()

    def _in_sight(self) -> Iterator[Sentence] | None:
        """The sentence on screen and those after it, if it is waiting: it need not wait its turn."""
        if id(self._workspace.sentence) not in self._waiting:
            return None
        onward = self._workspace.document.sentences[self._workspace.index :]
        return takewhile(lambda sentence: id(sentence) in self._waiting, onward)

    def _accept(self, batch: list[Sentence], drafts: list[tuple[Sentence, ...]]) -> None:
        self._done_bytes += self._remove(batch)
        self._workspace.document.accept_drafts(zip(batch, drafts, strict=True))
        self._send_batch()

    def _fail(self, error: Exception) -> None:
        self.cancel()
        if not isinstance(error, WorkbenchError):
            raise error
        self.failed.emit(str(error))


def first_batch(
    queue: Iterable[Sentence], room: int, choose_model: Callable[[Sentence], str] = model_for
) -> list[Sentence]:
    """The first sentence, and those after it that go to the same model and fit into `room` bytes."""
    batch: list[Sentence] = []
    for sentence in queue:
        room -= _size(sentence)
        if batch and (room < 0 or choose_model(sentence) != choose_model(batch[0])):
            break
        batch.append(sentence)
    return batch


def _draft(
    inference: Inference, model: str, batch: list[Sentence], new_words: bool
) -> list[tuple[Sentence, ...]]:
    pipeline, words = inference.pipeline(model), words_for(batch[0])
    if words and (new_words or any(review_of(sentence) is Review.RAW for sentence in batch)):
        pipeline = pipeline.with_words(inference.segmenter(words.model), words.criterion)
    return pipeline.draft(pipeline.with_new_words(batch) if new_words else batch)


def _size(sentence: Sentence) -> int:
    return len(sentence.text.encode()) + 1
