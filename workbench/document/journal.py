"""The crash recovery journal: a background thread appends each unsaved change to a file."""

import contextlib
import os
import shutil
import uuid
from pathlib import Path
from threading import Lock, Thread
from typing import NamedTuple

from filelock import BaseFileLock

from workbench.document import journal_format as stored
from workbench.document.change import Change
from workbench.document.document import Document
from workbench.document.file import DocumentFile
from workbench.document.history import Patch
from workbench.document.typed import Typing
from workbench.errors import WorkbenchError


class _Entry(NamedTuple):
    """A snapshot of the document after a change, safe to pass to the writer thread."""

    title: stored.Title
    files: tuple[DocumentFile, ...]
    patch: Patch
    typing: Typing


class Journal:
    """Records a document's changes until `discard`. `problem` is the last write error, if any."""

    def __init__(self, document: Document) -> None:
        self.session = stored.sessions_folder() / uuid.uuid4().hex
        self.problem: str | None = None
        self._document = document
        self._session_lock = stored.lock_for(self.session)
        self._queue_lock = Lock()
        self._queue: list[_Entry] = []
        self._typing: Typing = {}
        self._writer: Thread | None = None
        # The writer's own: what the session's title says, and the saved state that each journal starts from.
        self._title: stored.Title | None = None
        self._bases: dict[int, bytes] = {}
        self._written_typing: Typing = {}
        document.subscribe(self._follow)
        self.catch_up()

    def catch_up(self) -> None:
        """Record the document as it is. After a `problem`, this tries again."""
        self._enqueue({})

    def keep_typing(self, typing: Typing) -> None:
        self._typing = typing
        self.catch_up()

    def wait(self) -> None:
        """Return once every change so far is on disk."""
        if writer := self._writer:
            writer.join()

    def discard(self) -> None:
        """Stop recording and delete the journal, once the work is saved or abandoned."""
        self._document.unsubscribe(self._follow)
        self.wait()
        remove_session(self.session, self._session_lock)

    def _follow(self, change: Change) -> None:
        self._enqueue(change.by_file)

    def _enqueue(self, patch: Patch) -> None:
        document = self._document
        entry = _Entry(stored.Title(document.name, document.path), tuple(document.files), patch, self._typing)
        with self._queue_lock:
            self._queue.append(entry)
            if self._writer is None:
                self._writer = Thread(target=self._drain, name="journal")
                self._writer.start()

    def _drain(self) -> None:
        while entries := self._take():
            try:
                self._write(entries)
                self.problem = None
            except (OSError, WorkbenchError) as error:
                # A journal may now end in half a record, so each starts afresh next time.
                self._title = None
                cause = error.__cause__ or error
                self.problem = getattr(cause, "strerror", None) or str(cause)

    def _take(self) -> list[_Entry]:
        with self._queue_lock:
            entries, self._queue = self._queue, []
            if not entries:
                self._writer = None
            return entries

    def _write(self, entries: list[_Entry]) -> None:
        latest = entries[-1]
        afresh = latest.title != self._title
        if afresh:
            if not self._session_lock.is_locked:
                self._session_lock.acquire()
            self.session.mkdir(mode=0o700, parents=True, exist_ok=True)
            stored.write_title(self.session, latest.title)
            self._title = latest.title
        for number, file in enumerate(latest.files):
            journal = stored.journal_path(self.session, number)
            if not afresh and self._bases.get(number) is file.saved_data:
                _append(
                    journal, [stored.change_record(e.patch[number]) for e in entries if number in e.patch]
                )
            elif file.is_modified or (latest.typing and len(latest.files) == 1):
                stored.start_journal(journal, file)
                self._bases[number] = file.saved_data
            elif number in self._bases:
                journal.unlink(missing_ok=True)
                del self._bases[number]
        if latest.typing != self._written_typing or (afresh and latest.typing):
            stored.write_typing(self.session, latest.typing)
            self._written_typing = latest.typing


def _append(journal: Path, records: list[bytes]) -> None:
    if records:
        with journal.open("r+b") as stream:  # Unlike "ab", this fails if someone has deleted the journal.
            stream.seek(0, os.SEEK_END)
            stream.writelines(records)
            stream.flush()
            os.fsync(stream.fileno())


def remove_session(session: Path, lock: BaseFileLock) -> None:
    shutil.rmtree(session, ignore_errors=True)
    lock.release()
    with contextlib.suppress(OSError):
        Path(lock.lock_file).unlink()
