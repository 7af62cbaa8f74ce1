"""Long work in Python, done on the window's thread a few milliseconds at a time.

On a `Worker`, such work would hold the interpreter's lock, and the window would wait for it again at
every call from Qt into Python. Work done here may also read the live document.
"""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.errors import WorkbenchError

SLICE_SECONDS = 0.008
PROGRESS_SECONDS = 0.1


class Slices(QObject):
    """Runs one job at a time. A job is an iterator, and the window has its turn between two items."""

    progressed = Signal()
    """At most ten times a second."""
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Iterator[object] | None = None
        self._next_progress = 0.0
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Iterator[object]) -> None:
        """Supersedes the job in hand. The first slice runs at once, so a short job has ended on return."""
        self._job = job
        self._work()

    def cancel(self) -> None:
        self._job = None

    def finish(self) -> None:
        while self.busy:
            self._work()

    def _work(self) -> None:
        job, self._job = self._job, None
        if job is None:
            return
        deadline = perf_counter() + SLICE_SECONDS
        try:
            paused = any(perf_counter() > deadline for _ in job)
        except WorkbenchError as error:
            self.failed.emit(str(error))
            return
        if not paused:
            self.finished.emit()
            return
        self._job = job
        self._timer.start()
        if deadline > self._next_progress:
            self._next_progress = deadline + PROGRESS_SECONDS
            self.progressed.emit()
