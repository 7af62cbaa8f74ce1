"""Keeps a journal of the open document, and offers to recover unsaved work after a crash."""

from collections.abc import Callable
from contextlib import closing

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from workbench.document.document import Document
from workbench.document.journal import Journal
from workbench.document.recovery import UnsavedWork, unsaved_work
from workbench.document.typed import Typing
from workbench.gui.file_dialogs import reporting
from workbench.gui.messages import ask, counted
from workbench.gui.workspace import Level, Workspace

CHECK_MILLISECONDS = 3000
TITLE = "Recover unsaved work"


class CrashGuard(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.journal: Journal | None = None
        self._workspace = workspace
        self._window = window
        self._warned = False
        workspace.document_replaced.connect(self._follow_document)
        workspace.typing_changed.connect(self._keep_typing)
        timer = QTimer(self, interval=CHECK_MILLISECONDS)
        timer.timeout.connect(self.check)
        timer.start()
        self._follow_document()

    def offer(self, release: Callable[[], bool], show: Callable[[Document, Typing], object]) -> bool:
        """Asks about each dead window's work until one is recovered. False if there was none."""
        found = False
        with reporting(self._window, TITLE), closing(unsaved_work()) as candidates:
            for work in candidates:
                found = True
                answer = ask(self._window, TITLE, _offer_text(work), ["Recover", "Discard"])
                if answer == "Discard":
                    work.discard()
                elif answer == "Recover" and release():
                    show(work.document(), work.typing)
                    if self._is_up_to_date():
                        work.discard()
                    break
        return found

    def check(self) -> None:
        """Warns once while the journal cannot be written, and keeps trying."""
        problem = self.journal.problem if self.journal else None
        if self.journal and problem:
            self.journal.catch_up()
            if not self._warned:
                text = f"Unsaved work would not survive a crash: {problem} in {self.journal.session.parent}."
                self._workspace.notify(f"{text} Save often.", Level.ERROR)
        self._warned = problem is not None

    def stop(self) -> None:
        if self.journal:
            self.journal.discard()
        self.journal = None

    def _is_up_to_date(self) -> bool:
        if self.journal:
            self.journal.wait()
        return self.journal is not None and self.journal.problem is None

    def _keep_typing(self) -> None:
        if self.journal:
            self.journal.keep_typing(self._workspace.typing)

    def _follow_document(self) -> None:
        self.stop()
        if self._workspace.is_open:
            self.journal = Journal(self._workspace.document)


def _offer_text(work: UnsavedWork) -> str:
    name = work.title.path or f"“{work.title.name}”, which was never saved"
    lines = [
        f"Parse Workbench stopped with unsaved work in {name}.",
        f"{counted(work.changed_sentences, 'sentence')} changed, last on {work.last_edit:%d %B at %H:%M}.",
    ]
    if work.typing:
        lines.append(f"CoNLL-U was typed and not yet applied at {counted(len(work.typing), 'sentence')}.")
    if work.damage:
        lines.append(work.damage)
    if work.changed_on_disk:
        lines.append(
            "The file has changed since. Both sets of changes are kept, and you settle any conflict."
        )
    return "\n\n".join([*lines, "Cancel keeps this work for later."])
