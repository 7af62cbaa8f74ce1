"""Work off the window's thread: values go in, values come out, and only the latest request is answered."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")

POLL_MILLISECONDS = 4


@dataclass
class _Request:
    future: Future[None]
    items: SimpleQueue[Any]
    cancelled: Event
    received: Callable[[list[Any]], object]
    finished: Callable[[], object] | None
    failed: Callable[[Exception], object] | None


class Worker(QObject):
    """Runs jobs on a thread of its own, or on a shared one. A new request supersedes the one before it.

    A job runs on that thread, so it must hold values only: no widget, workspace or document. The
    callbacks run on the window's thread, which polls for results, so no Qt object crosses threads.
    An error with no `failed` callback is raised on the window's thread. The main window stops every
    worker among its descendants when it closes.
    """

    def __init__(self, parent: QObject, thread: Executor | None = None) -> None:
        super().__init__(parent)
        self._thread = thread or ThreadPoolExecutor(max_workers=1, thread_name_prefix="workbench")
        self._request: _Request | None = None
        self._stopped = False
        self._poll = QTimer(self, interval=POLL_MILLISECONDS)
        self._poll.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._request is not None

    def run(
        self,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Calls `done` with the job's result."""
        results: list[T] = []
        self.stream(lambda: [job()], results.extend, lambda: done(results[0]), failed)

    def stream(
        self,
        job: Callable[[], Iterable[T]],
        received: Callable[[list[T]], object],
        finished: Callable[[], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Calls `received` with batches of what the job yields. A job can be cancelled where it yields."""
        self.cancel()
        if self._stopped:
            return
        items: SimpleQueue[T] = SimpleQueue()
        cancelled = Event()
        future = self._thread.submit(_produce, job, items, cancelled)
        self._request = _Request(future, items, cancelled, received, finished, failed)
        self._poll.start()

    def cancel(self) -> None:
        """No callback of the present request is called after this."""
        if self._request:
            self._request.cancelled.set()
            self._request.future.cancel()
        self._request = None
        self._poll.stop()

    def stop(self) -> None:
        """Cancels, waits for the thread to end, and takes no more requests."""
        self.cancel()
        self._stopped = True
        self._thread.shutdown()

    def _deliver(self) -> None:
        request = self._request
        if request is None:
            return
        ended = request.future.done()  # Read first, so that no item can arrive after the last batch.
        if batch := [request.items.get() for _ in range(request.items.qsize())]:
            request.received(batch)
        if not ended or request is not self._request:
            return
        self.cancel()
        try:
            request.future.result()
        except Exception as error:
            if request.failed is None:
                raise
            request.failed(error)
        else:
            if request.finished:
                request.finished()


def _produce(job: Callable[[], Iterable[T]], items: SimpleQueue[T], cancelled: Event) -> None:
    for item in job():
        if cancelled.is_set():
            return
        items.put(item)
