"""Brings drafts up to date with the learner, the coming ones first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from workbench.document.change import Change
from workbench.errors import WorkbenchError
from workbench.pipeline.models.multiwords import lookup_form
from workbench.pipeline.spec import PipelineSpec
from workbench.scheduler.backlog import Backlog, size_of
from workbench.scheduler.drafting import FIRST_BATCH_BYTES
from workbench.scheduler.eligibility import is_draft
from workbench.scheduler.events import Event
from workbench.scheduler.inference import Inference
from workbench.scheduler.queue import Position, Runner
from workbench.scheduler.routing import model_for, words_for
from workbench.scheduler.tutor import Progress
from workbench.treebank.review import Review, pins_of, review_of
from workbench.treebank.sentence import Sentence

if TYPE_CHECKING:
    from workbench.pipeline.models.vocabulary import Vocabulary

COMING = 5
HORIZON = 100
_EVERY = 10**9
_BATCH_BYTES = 2000

Redraft = tuple[Sentence, Sentence]


@dataclass(frozen=True)
class Scope:
    """The drafts to update: the first `reach` in the list, and any that has one of the strings."""

    reach: int = COMING
    remembered: frozenset[str] = frozenset()
    forgotten: frozenset[str] = frozenset()
    """Text that is no longer remembered as divided in some way. Its drafts are segmented again."""

    def __or__(self, other: "Scope") -> "Scope":
        return Scope(
            max(self.reach, other.reach), self.remembered | other.remembered, self.forgotten | other.forgotten
        )


class Redrafting:
    """It rests while the document has no unsaved change, so that opening or reading one never modifies it."""

    def __init__(
        self,
        position: Position,
        inference: Inference,
        runner: Runner,
        coming: Callable[[], Iterable[int]],
        is_held: Callable[[Sentence], bool],
    ) -> None:
        """`coming` gives indexes, from the one on screen on. A sentence that `is_held` is not changed."""
        self._position, self._inference, self._runner = position, inference, runner
        self._coming, self._is_held = coming, is_held
        self.answered: Event[[Sentence, Sentence]] = Event()
        """Carries a draft and its new version, just before that replaces it."""
        self.changed: Event[[]] = Event()
        self.reset()

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def reset(self) -> None:
        self._runner.cancel()
        self._parser = ""
        self._scope = Scope()
        self._is_resting = False
        self._up_to_date = Backlog()

    def adapt(self, before: Progress, after: Progress) -> None:
        self._parser = after.parser if after.adapted else before.parser
        self._scope |= _scope_of(before, after)
        self._up_to_date = Backlog()
        self.look_ahead()

    def look_ahead(self) -> None:
        """Starts again from the sentence on screen."""
        self._runner.cancel()
        if self._parser:
            sentences = self._position.document.sentences
            indexes = chain(self._coming(), range(len(sentences)))
            due = _due(sentences, indexes, self._scope, self._parser, self._up_to_date)
            self._dispatch(due, FIRST_BATCH_BYTES)

    def follow(self, change: Change) -> None:
        if self._is_resting:
            self.look_ahead()

    def _dispatch(self, due: Iterator[Sentence], size: int) -> None:
        self._is_resting = not self._position.document.is_modified
        if not self._is_resting:
            job = partial(_redraft, self._inference, due, size, self._scope.forgotten)
            self._runner.run(job, partial(self._accept, due), self._fail)

    def _accept(self, due: Iterator[Sentence], redrafts: list[Redraft]) -> None:
        document = self._position.document
        if not redrafts:
            self._scope = Scope()
            return
        if document.is_modified:
            free = [(old, new) for old, new in redrafts if not self._is_held(old)]
            self._up_to_date.add(old if new == old else new for old, new in free)
            for old, new in free:
                self.answered.emit(old, new)
            document.accept_drafts((old, [new]) for old, new in free)
            self.changed.emit()
        self._dispatch(due, _BATCH_BYTES)

    def _fail(self, error: Exception) -> None:
        """The drafts stay as they are. A missing model is reported when one of them is edited."""
        if not isinstance(error, WorkbenchError):
            raise error


def _scope_of(before: Progress, after: Progress) -> Scope:
    """Every sentence learnt updates HORIZON drafts, every second twice as many, every fourth four times…"""
    count = len(after.corrections)
    is_one_more = before.adapted and after.corrections[:-1] == before.corrections
    old, new = (each.adapted and each.adapted.vocabulary for each in (before, after))
    forgotten = (
        frozenset(old.segmentations.keys() - (new.segmentations if new else ())) if old else frozenset()
    )
    if not (is_one_more and old and new):
        return Scope(_EVERY, forgotten=forgotten)
    return Scope(HORIZON * (count & -count), frozenset(_newly_remembered(old, new)), forgotten)


def _newly_remembered(old: "Vocabulary", new: "Vocabulary") -> Iterator[str]:
    yield from (text for text, tokens in new.segmentations.items() if old.segmentations.get(text) != tokens)
    for upos, lemmas in new.lemmas.items():
        if (known := old.lemmas.get(upos, {})) is not lemmas:
            yield from (lookup_form(form) for form, lemma in lemmas.items() if known.get(form) != lemma)


def _due(
    sentences: Sequence[Sentence],
    indexes: Iterator[int],
    scope: Scope,
    parser: str,
    up_to_date: Backlog,
) -> Iterator[Sentence]:
    """Lazy, so that a large document is searched on the model's thread."""
    strings = scope.remembered | scope.forgotten
    near = islice(indexes, scope.reach)
    far = (index for index in indexes if _has_any(sentences[index], strings)) if strings else ()
    seen = set()
    for index in chain(near, far):
        sentence = sentences[index]
        if index not in seen and sentence not in up_to_date and _may_redraft(sentence, parser):
            seen.add(index)
            yield sentence


def _may_redraft(sentence: Sentence, parser: str) -> bool:
    """Whoever has corrected an arc has also read others, so such a draft waits for their next edit."""
    return (
        review_of(sentence) in (Review.DRAFT, Review.EDITED)
        and is_draft(sentence)
        and PipelineSpec.read(model_for(sentence)).trees == parser
        and not any(pin.column in ("head", "deprel") for pin in pins_of(sentence))
    )


def _has_any(sentence: Sentence, strings: Iterable[str]) -> bool:
    text = lookup_form(sentence.text)
    return any(string in text for string in strings)


def _redraft(
    inference: Inference, due: Iterator[Sentence], size: int, forgotten: frozenset[str]
) -> list[Redraft]:
    groups: dict[str, list[Sentence]] = {}
    for sentence in due:
        groups.setdefault(model_for(sentence), []).append(sentence)
        if (size := size - size_of(sentence)) <= 0:
            break
    redrafts: list[Redraft] = []
    for model, batch in groups.items():
        blocks = [_resegmented(inference, s) if _has_any(s, forgotten) else s for s in batch]
        drafts = [draft for (draft,) in inference.drafter(model).draft(blocks)]
        redrafts += zip(batch, drafts, strict=True)
    return redrafts


def _resegmented(inference: Inference, sentence: Sentence) -> Sentence:
    return inference.drafter(model_for(sentence), words_for(sentence)).words.resegment([sentence])[0]
