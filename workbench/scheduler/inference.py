"""The one thread that runs the models. No Qt here, and no torch until the first job asks for a model."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from workbench.pipeline.mix import Mix

if TYPE_CHECKING:
    from workbench.pipeline.pipeline import Pipeline
    from workbench.pipeline.word_model import WordModel

P = ParamSpec("P")
T = TypeVar("T")

MOST_LOADED = 3


class Inference:
    """Give `urgent` or `bulk` to a Worker as its thread, and call `pipeline` inside the job:

        worker = Worker(self, inference.urgent)
        worker.run(lambda: inference.pipeline(model_for(sentence)).draft([sentence]), self._show)

    An urgent job goes ahead of every waiting bulk job. Nothing interrupts a job, so keep bulk ones short.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="workbench-inference")
        self._waiting: PriorityQueue[tuple[int, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
        self._arrivals = count()
        self._pipelines: dict[str, Pipeline] = {}
        self._segmenters: dict[str, WordModel] = {}
        self.projective = False
        self.urgent: Executor = _Lane(self, 0)
        self.bulk: Executor = _Lane(self, 1)

    def pipeline(self, model: str) -> "Pipeline":
        """Loads a model on first use. Only a job may call this."""
        if model not in self._pipelines:
            from workbench.neural.device import leave_a_core_for_the_window
            from workbench.pipeline.pipeline import Pipeline

            leave_a_core_for_the_window()
            pipeline = Pipeline(model)
            for oldest in list(self._pipelines)[: 1 - MOST_LOADED]:
                del self._pipelines[oldest]
            self._pipelines[model] = pipeline
        if self.projective:
            from workbench.algorithms.eisner import best_projective_tree

            return self._pipelines[model].with_decoder(best_projective_tree)
        return self._pipelines[model]

    def segmenter(self, model: str) -> "WordModel":
        """As `pipeline`. Segmenters are small, so they all stay loaded."""
        if model not in self._segmenters:
            from workbench.neural.device import leave_a_core_for_the_window
            from workbench.pipeline.word_model import WordModel

            leave_a_core_for_the_window()
            self._segmenters[model] = WordModel.load(model)
        return self._segmenters[model]

    def forget(self, model: str) -> None:
        """Frees a model's memory, and its name for another."""
        self._pipelines = {name: p for name, p in self._pipelines.items() if model not in Mix.read(name)}
        self._segmenters.pop(model, None)

    def is_loaded(self, model: str) -> bool:
        return model in self._pipelines

    def enqueue(self, rank: int, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._waiting.put((rank, next(self._arrivals), job, future))
        self._thread.submit(self._run_most_urgent)
        return future

    def stop(self) -> None:
        """Waits for the running job and drops the rest."""
        self._thread.shutdown(cancel_futures=True)
        self._pipelines.clear()
        self._segmenters.clear()

    def _run_most_urgent(self) -> None:
        _, _, job, future = self._waiting.get()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)


class _Lane(Executor):
    def __init__(self, inference: Inference, rank: int) -> None:
        self._inference = inference
        self._rank = rank

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._inference.enqueue(self._rank, partial(job, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._inference.stop()
