"""The learning thread's side: finds the drafts' model and the approved sentences, and trains step by step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.lessons.exercises import is_exercise
from workbench.pipeline.spec import PipelineSpec
from workbench.scheduler.eligibility import is_manual
from workbench.scheduler.inference import Inference
from workbench.scheduler.routing import model_for, words_for
from workbench.store.catalog import find_model
from workbench.store.languages import language_of
from workbench.store.standards import WordStandard
from workbench.training.online.annotator import check_can_learn
from workbench.training.online.corrections import Corrections
from workbench.training.online.selection import is_learnable, key_of
from workbench.treebank.review import is_approved, takes_pins
from workbench.treebank.sentence import Sentence

if TYPE_CHECKING:
    from workbench.pipeline.models.parser import ParserModel
    from workbench.training.online.learner import Learner
    from workbench.training.online.state import State
    from workbench.training.online.tracker import Tracker

_SAMPLED_DRAFTS = 50
# While it catches up, the drafts are updated after this many sentences.
_PUBLISH_EVERY = 25
# The cache has tens of megabytes, and these few sentences are soon learnt again.
_CACHE_EVERY = 10


@dataclass(frozen=True)
class Progress:
    model: str = ""
    """That of the drafts, as `# parser` names it. Empty while there are none."""
    adapted: "ParserModel | None" = None
    corrections: tuple[Corrections, ...] = ()
    """For each sentence that `adapted` has learnt."""
    trusted: bool = True
    """Whether the guard lets the learnt weights draft. Remembered words are used in either case."""
    pending: int = 0
    approved_words: int = 0
    """An estimate, from the sentences learnt."""

    @property
    def parser(self) -> str:
        return PipelineSpec.read(self.model).trees


class Tutor:
    """One for each document. It loads torch only once there is both a draft and an approved sentence."""

    def __init__(self, inference: Inference) -> None:
        self._inference = inference
        self._progress = Progress()
        self._sentences: Sequence[Sentence] = ()
        self._keys: dict[Sentence, str] = {}
        self._approved: dict[str, Sentence] = {}
        self._standard: WordStandard | None = None
        self._language = ""
        self._learning: tuple[Learner, Tracker] | None = None
        self._published: State | None = None
        self._cached: tuple[Path | None, set[str]] = None, set()

    def step(self, sentences: Sequence[Sentence], path: Path | None) -> Progress:
        """Learns one sentence at most."""
        before = self._approved.keys()
        if sentences is not self._sentences:
            self._follow(sentences, path)
            self._sentences = sentences
        if self._learning:
            learner, tracker = self._learning
            tracker.step()
            state, pending = tracker.state, tracker.pending
            is_due = not pending or self._approved.keys() != before or pending % _PUBLISH_EVERY == 0
            if is_due and state is not self._published:
                self._published = state
                adapted = learner.model(state) if state.sentences else None
                self._progress = Progress(
                    self._progress.model, adapted, state.corrections, state.guard.best > 0
                )
            words = sum(each.words for each in state.corrections) / max(len(state.corrections), 1)
            approved_words = round(words * len(self._approved))
            self._progress = replace(self._progress, pending=pending, approved_words=approved_words)
        return self._progress

    def store(self, path: Path | None) -> None:
        """Writes the cache, if enough has changed since it was last written or read."""
        if self._learning and path:
            from workbench.training.online.cache import write_cache

            _, tracker = self._learning
            learnt, cached = (
                set(tracker.state.sentences),
                self._cached[1] if path == self._cached[0] else set(),
            )
            if len(learnt) >= _CACHE_EVERY and (cached - learnt or len(learnt - cached) >= _CACHE_EVERY):
                write_cache(self._cache_path(path), tracker.state, tracker.passed_over)
                self._cached = path, learnt

    def _follow(self, sentences: Sequence[Sentence], path: Path | None) -> None:
        drafts = [index for index, each in enumerate(sentences) if takes_pins(each) and not is_manual(each)]
        if drafts:
            self._choose_model([sentences[index] for index in drafts[:: len(drafts) // _SAMPLED_DRAFTS + 1]])
        elif not self._learning:
            return
        known = self._keys
        self._keys = {each: known[each] if each in known else _key_if_approved(each) for each in sentences}
        self._approved = {key: sentence for sentence, key in self._keys.items() if key}
        if self._approved and not self._learning:
            self._start(path)
        if self._learning:
            earlier = sentences[: drafts[0]] if drafts else sentences
            self._learning[1].follow(self._approved, near=sum(1 for each in earlier if self._keys[each]))

    def _choose_model(self, drafts: Sequence[Sentence]) -> None:
        """The one that most drafts have. It stays for as long as any has it."""
        counts = Counter(map(model_for, drafts))
        if self._progress.model not in counts:
            model = counts.most_common(1)[0][0]
            own = [draft for draft in drafts if model_for(draft) == model]
            self._standard, self._language = words_for(own[0]), language_of(" ".join(s.text for s in own))
            self._progress, self._learning, self._published = Progress(model), None, None

    def _start(self, path: Path | None) -> None:
        check_can_learn(self._progress.parser)
        base = self._inference.pipeline(self._progress.model, self._standard)
        from workbench.training.online.cache import read_cache
        from workbench.training.online.learner import Learner
        from workbench.training.online.tracker import Tracker

        learner = Learner(base)
        state, passed_over = (
            read_cache(self._cache_path(path), learner, self._approved) if path else (learner.blank, [])
        )
        self._cached = path, set(state.sentences)
        self._learning = learner, Tracker(learner, partial(_teaches, self._language), state, passed_over)

    def _cache_path(self, document: Path) -> Path:
        from workbench.training.online.cache import cache_path

        progress = self._progress
        return cache_path(document, f"{progress.model} {self._standard}", find_model(progress.parser))


def _key_if_approved(sentence: Sentence) -> str:
    return key_of(sentence) if is_approved(sentence) and not is_exercise(sentence) else ""


def _teaches(language: str, sentence: Sentence) -> bool:
    return is_learnable(sentence) and language_of(sentence.text) == language
