"""Running the models that a person asked for over any amount of text, on every core."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from workbench.errors import WorkbenchError
from workbench.pipeline.catalog import DEFAULTS, fetch_encoders, language_of
from workbench.pipeline.stages import Request, Stages, choose_stages
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Sentence
from workbench.treebank.streaming import Stretch

if TYPE_CHECKING:
    from workbench.pipeline.pipeline import Pipeline

Stage = Callable[["Pipeline", Sequence[Sentence]], Sequence[Sequence[Sentence]]]
"""Gives the sentences that replace each block."""

# Enough to fill batches with sentences of similar length. A word has about five bytes, in Chinese too.
_PORTION_BYTES = 25_000
# While one thread is in torch, another can run Python. More would only wait for the interpreter.
_MOST_THREADS = 3


class Done(NamedTuple):
    sentences: list[Sentence]
    closes: Stretch | None
    """The stretch that these are the last sentences of."""


def segmenting(pipeline: "Pipeline", blocks: Sequence[Sentence]) -> Sequence[Sequence[Sentence]]:
    return pipeline.segment(blocks)


def tagging(pipeline: "Pipeline", blocks: Sequence[Sentence]) -> Sequence[Sequence[Sentence]]:
    segmented = pipeline.segment(blocks)
    tagged = iter(pipeline.tag([Partial.of(sentence) for sentence in chain.from_iterable(segmented)]))
    return [[next(tagged) for _ in sentences] for sentences in segmented]


def drafting(pipeline: "Pipeline", blocks: Sequence[Sentence]) -> Sequence[Sequence[Sentence]]:
    return pipeline.draft(blocks)


class Annotator:
    """Checks the request at once. torch and the models are loaded when there is something to do."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._stages = {language: choose_stages(request, language) for language in DEFAULTS}
        self._loaded: dict[Stages, Pipeline] = {}

    def pipeline(self, language: str) -> "Pipeline":
        """For text in that language's script."""
        stages = self._stages[language]
        if stages not in self._loaded:
            self._loaded[stages] = _load(stages, self._request)
        return self._loaded[stages]

    def annotate(self, stage: Stage, blocks: Iterable[Sentence]) -> Iterator[Sentence]:
        for done in self.run(stage, (Stretch(portion) for portion in _portions(blocks))):
            yield from done.sentences

    def run(self, stage: Stage, stretches: Iterable[Stretch]) -> Iterator[Done]:
        """In order. Only a few portions are ever under way, so memory does not grow with the input."""
        waiting: deque[Future[Done]] = deque()
        threads: _Threads | None = None
        try:
            for stretch in stretches:
                portions = list(_portions(stretch.blocks))
                for portion in portions:
                    pipelines = [self.pipeline(language) for language in _languages(portion, stretch)]
                    threads = threads or _Threads()
                    closes = stretch if portion is portions[-1] else None
                    waiting.append(threads.submit(_annotate, stage, portion, pipelines, closes))
                    while len(waiting) > (0 if closes and stretch.pauses else threads.count):
                        yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            if threads:
                threads.stop()


class _Threads(ThreadPoolExecutor):
    """They share out the cores that torch was given."""

    def __init__(self) -> None:
        import torch

        self._cores, self._use_cores = torch.get_num_threads(), torch.set_num_threads
        self.count = min(self._cores, _MOST_THREADS)
        super().__init__(self.count, "workbench-annotator", self._use_cores, (self._cores // self.count,))

    def stop(self) -> None:
        self.shutdown(wait=False, cancel_futures=True)
        self._use_cores(self._cores)


def _portions(blocks: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    portion, size = [], 0
    for block in blocks:
        portion.append(block)
        size += len(block.text.encode(errors="replace")) + 1
        if size >= _PORTION_BYTES:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion


def _languages(portion: Sequence[Sentence], stretch: Stretch) -> list[str]:
    """A treebank has one language. In raw text each paragraph has its own, unless it has no letters."""
    texts = [block.text for block in portion]
    common = language_of(" ".join(texts))
    return [
        language_of(text) if not stretch.treebank and any(map(str.isalpha, text)) else common
        for text in texts
    ]


def _annotate(
    stage: Stage, portion: Sequence[Sentence], pipelines: Sequence["Pipeline"], closes: Stretch | None
) -> Done:
    results = {}
    for pipeline in dict.fromkeys(pipelines):
        own = [block for block, chosen in zip(portion, pipelines, strict=True) if chosen is pipeline]
        results[pipeline] = iter(stage(pipeline, own))
    return Done([sentence for pipeline in pipelines for sentence in next(results[pipeline])], closes)


def _load(stages: Stages, request: Request) -> "Pipeline":
    from workbench.algorithms.chu_liu_edmonds import best_tree
    from workbench.algorithms.eisner import best_projective_tree
    from workbench.neural.device import using_device
    from workbench.pipeline.pipeline import Pipeline
    from workbench.pipeline.transition_model import TransitionModel
    from workbench.pipeline.word_model import WordModel

    with using_device(request.device):
        fetch_encoders(*stages.mix)
        pipeline = Pipeline(stages.mix, best_projective_tree if request.projective else best_tree)
    has_beam = stages.transitions is not None
    if stages.transitions:
        pipeline = pipeline.with_transitions(TransitionModel.load(stages.transitions), request.beam or 1)
    if stages.words:
        segmenter = WordModel.load(stages.words.model)
        has_beam = has_beam or bool(request.beam and segmenter.set_beam(request.beam))
        pipeline = pipeline.with_words(segmenter, stages.words.criterion)
    if request.beam and not has_beam:
        raise WorkbenchError(
            "A beam is for a transition parser or a word-based segmenter. Name one with --model."
        )
    return pipeline
