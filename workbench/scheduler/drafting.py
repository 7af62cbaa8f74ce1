"""Drafts trees for raw text and unparsed words, starting with the sentence on screen."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial

from workbench.document.change import Cause, Change
from workbench.scheduler.backlog import BATCH_BYTES, Backlog, first_batch, size_of
from workbench.scheduler.eligibility import awaits_parser
from workbench.scheduler.events import Event
from workbench.scheduler.inference import Inference
from workbench.scheduler.queue import JobQueue, Position, Runner
from workbench.scheduler.routing import model_for, words_for
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence

# Small, so that the first tree shows at once.
FIRST_BATCH_BYTES = 300

Drafts = Sequence[Sentence]
"""What replaces a sentence, or a paragraph of raw text."""


class Drafting(JobQueue[Drafts]):
    def __init__(self, position: Position, inference: Inference, runners: Sequence[Runner]) -> None:
        super().__init__(position, inference, runners)
        self.started: Event[[]] = Event()
        self.loading = False
        """Whether the latest batch has to load its model first."""
        self._to_resegment = Backlog()
        self._done_bytes = 0

    @property
    def share_done(self) -> float:
        return self._done_bytes / (self._done_bytes + self.waiting.bytes) if self.busy else 0

    def start(self, sentences: Iterable[Sentence], *, new_words: bool = False) -> None:
        """Queues sentences of the document. With `new_words`, untouched drafts are segmented again."""
        was_idle, sentences = not self.busy, list(sentences)
        if was_idle:
            self._to_resegment, self._done_bytes = Backlog(), 0
        self.waiting.add(sentences)
        if new_words:
            self._to_resegment.add(sentences)
        if was_idle and self.busy:
            self.started.emit()
        self._dispatch()

    def warm_up(self) -> None:
        self._inference.warm_up()

    def follow(self, change: Change) -> None:
        """A sentence that is edited while it waits keeps waiting, in its new version."""
        if self.busy and change.cause is not Cause.DRAFT:
            for splice in change.splices:
                if self.waiting.remove(splice.removed):
                    self.waiting.add(filter(awaits_parser, splice.inserted))
            self._dispatch()

    def _batch(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        return first_batch(sentences, BATCH_BYTES if self._done_bytes else FIRST_BATCH_BYTES, self._treatment)

    def _treatment(self, sentence: Sentence) -> Hashable:
        return model_for(sentence), words_for(sentence), sentence in self._to_resegment

    def _job(self, batch: list[Sentence]) -> Callable[[], Sequence[Drafts]]:
        self.loading = not self._inference.is_loaded(model_for(batch[0]))
        return partial(_draft, self._inference, batch, batch[0] in self._to_resegment)

    def _accept(self, answers: list[tuple[Sentence, Drafts]]) -> None:
        self._done_bytes += sum(size_of(sentence) for sentence, _ in answers)
        self._position.document.accept_drafts(answers)


def _draft(inference: Inference, batch: list[Sentence], new_words: bool) -> Sequence[Drafts]:
    needs_words = new_words or any(review_of(sentence) is Review.RAW for sentence in batch)
    pipeline = inference.drafter(model_for(batch[0]), words_for(batch[0]) if needs_words else None)
    return pipeline.draft(pipeline.words.resegment(batch) if new_words else batch)
