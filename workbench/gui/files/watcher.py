"""Notices when another program changes the open files, and brings its changes in."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from workbench.document.change import Cause, Change
from workbench.document.saving import ConflictError
from workbench.errors import WorkbenchError
from workbench.gui.compare.conflicts import ask_about_conflicts
from workbench.gui.file_dialogs import cause_of, reporting, wait_cursor
from workbench.gui.messages import counted
from workbench.gui.workspace import Level, Workspace
from workbench.treebank.comparison.alignment import extent
from workbench.treebank.comparison.merge import Resolutions

POLL_MILLISECONDS = 700

_Stamp = tuple[int, int, int] | None


class DiskWatcher(QObject):
    """It polls, because notifications fail on network drives and stop when git replaces a file."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._window = window
        self._seen: dict[Path, _Stamp] = {}
        self._handled: dict[Path, _Stamp] = {}
        workspace.document_replaced.connect(self._start_over)
        workspace.sentences_changed.connect(self._report_merge)
        timer = QTimer(self, interval=POLL_MILLISECONDS)
        timer.timeout.connect(self.poll)
        timer.start()

    def poll(self) -> None:
        if QApplication.activeModalWidget():
            return  # A dialog counts on the document staying as it is.
        before, self._seen = self._seen, self._stamps()
        # A file that still differs from the last look may be half written.
        settled = {path: stamp for path, stamp in self._seen.items() if before.get(path) == stamp}
        changed = [path for path, stamp in settled.items() if self._handled.get(path) != stamp]
        self._handled |= settled
        if changed:
            self.take_in(changed)

    def take_in(self, paths: list[Path]) -> None:
        """Merges what can be merged without asking, and tells the user of the rest."""
        notify = self._workspace.notify
        if missing := [path.name for path in paths if not path.exists()]:
            text = f"No longer on disk: {', '.join(missing)}. The sentences are still here."
            notify(text, Level.WARNING, "OK")
        try:
            self._workspace.document.merge_from_disk(only=paths)
        except ConflictError as error:
            notify(str(error), Level.WARNING, "Compare…", self._resolve_now)
        except (WorkbenchError, OSError) as error:
            notify(f"A file has changed on disk and cannot be read. {cause_of(error)}", Level.ERROR)

    def despite_conflicts(self, attempt: Callable[[Resolutions], object]) -> bool:
        """Runs a save or a merge, letting the user settle each conflict in its way. False if they cancel."""
        resolutions: Resolutions = {}
        while True:
            try:
                with wait_cursor():
                    attempt(resolutions)
                self._workspace.offer_withdrawn.emit(self._resolve_now)
                return True
            except ConflictError as error:
                chosen = ask_about_conflicts(self._window, error.conflicts)
                if chosen is None:
                    return False
                resolutions = {**resolutions, **chosen}

    def _resolve_now(self) -> None:
        with reporting(self._window, "Changes on disk"):
            self.despite_conflicts(self._workspace.document.merge_from_disk)

    def _report_merge(self, change: Change) -> None:
        if change.cause is Cause.MERGE:
            count = sum(map(extent, change.by_file.values()))
            self._workspace.notify(f"Merged {counted(count, 'sentence')} that changed on disk.")

    def _start_over(self) -> None:
        self._seen = self._stamps()
        self._handled = dict(self._seen)

    def _stamps(self) -> dict[Path, _Stamp]:
        return {file.path: _stamp(file.path) for file in self._workspace.document.files if file.path}


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
