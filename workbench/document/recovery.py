"""Crash recovery: finds the journals of crashed windows, and rebuilds their documents."""

import contextlib
import shutil
from collections.abc import Generator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import BaseFileLock

from workbench.document import journal_format as stored
from workbench.document.document import Document
from workbench.document.file import DocumentFile, holds, read_folder
from workbench.document.journal import remove_session
from workbench.document.typed import Typing
from workbench.errors import WorkbenchError
from workbench.treebank.comparison.alignment import changed_count, hunks

_UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError, WorkbenchError)


class RecoveryError(WorkbenchError):
    """A journal cannot be read. It has been set aside, not deleted."""


@dataclass(frozen=True)
class UnsavedWork:
    """The changed files of a document whose window died."""

    title: stored.Title
    files: list[DocumentFile]
    typing: Typing
    damage: str
    """What could not be recovered. Empty if all could."""
    last_edit: datetime
    _session: Path
    _lock: BaseFileLock

    @property
    def changed_sentences(self) -> int:
        return sum(changed_count(hunks(file.saved, file.sentences)) for file in self.files)

    @property
    def changed_on_disk(self) -> bool:
        return any(file.is_stale() for file in self.files)

    def document(self) -> Document:
        """The document as its window had it. What has changed on disk since is for `merge_from_disk`."""
        name, path = self.title
        files: list[DocumentFile] = []
        notices: list[str] = []
        if path and path.is_dir():
            with contextlib.suppress(WorkbenchError):
                files, notices = read_folder(path)
        if self.damage:
            notices.insert(0, f"{self.damage} The damaged record is kept in {self._set_aside()}.")
        by_path = {file.path: file for file in files + self.files}
        return Document(name, path, sorted(by_path.values(), key=lambda file: file.path or Path()), notices)

    def discard(self) -> None:
        remove_session(self._session, self._lock)

    def _set_aside(self) -> Path:
        return Path(shutil.copytree(self._session, self._session.with_suffix(".damaged"), dirs_exist_ok=True))


def unsaved_work() -> Generator[UnsavedWork, None, None]:
    """The work of crashed windows, newest first. Each is locked while the caller holds it."""
    for session in _sessions():
        lock = stored.lock_for(session)
        try:
            lock.acquire()
        except OSError:
            continue  # Its window is still running.
        try:
            if work := _read(session, lock):
                yield work
            else:
                remove_session(session, lock)
        finally:
            lock.release()


def is_open_elsewhere(path: Path) -> bool:
    """Whether a running window has this file or folder, a folder around it, or a file in it."""
    for session in _sessions():
        with contextlib.suppress(OSError, ValueError):
            other = stored.read_title(session).path
            if other and _overlap(path.resolve(), other.resolve()) and _is_running(session):
                return True
    return False


def _read(session: Path, lock: BaseFileLock) -> UnsavedWork | None:
    try:
        replays, typing, unreadable = _readable_parts(session)
        files = [file for file, damaged, _ in replays if typing or damaged or _is_unsaved(file)]
        if not (files or typing):
            return None
        last_edit = datetime.fromtimestamp(max(path.stat().st_mtime for path in session.iterdir()))
        damage = " ".join([*_describe_damaged_records(replays), *unreadable])
        return UnsavedWork(stored.read_title(session), files, typing, damage, last_edit, session, lock)
    except _UNREADABLE as error:
        kept = session.rename(session.with_suffix(".damaged"))
        raise RecoveryError(f"Some unsaved work cannot be read. What is left of it is in {kept}.") from error


def _readable_parts(session: Path) -> tuple[list[stored.Replay], Typing, list[str]]:
    """The journals and the typed text that can be read, and a message for each that cannot."""
    replays, unreadable = [], []
    typing: Typing = {}
    for journal in stored.journals_in(session):
        try:
            replays.append(stored.replay(journal))
        except _UNREADABLE:
            unreadable.append("The changes to one of the files cannot be read.")
    try:
        typing = stored.read_typing(session)
    except _UNREADABLE:
        unreadable.append("The CoNLL-U that was typed and not applied cannot be read.")
    if unreadable and not any(_is_unsaved(replay.file) for replay in replays):
        raise ValueError("nothing else is left to recover")
    return replays, typing, unreadable


def _describe_damaged_records(replays: list[stored.Replay]) -> list[str]:
    damaged = sum(replay.damaged_records for replay in replays)
    if not damaged:
        return []
    text = f"{damaged} of the recorded changes cannot be read. Those before and after are recovered"
    if skipped := sum(replay.skipped_removals for replay in replays):
        text += f", except that {skipped} of the sentences removed later may be back"
    return [f"{text}."]


def _sessions() -> list[Path]:
    changed_at = {}
    for path in stored.sessions_folder().glob("*"):
        with contextlib.suppress(OSError):
            if not path.suffix:
                changed_at[path] = path.stat().st_mtime
    return sorted(changed_at, key=changed_at.__getitem__, reverse=True)


def _is_running(session: Path) -> bool:
    try:
        with stored.lock_for(session):
            return False
    except TimeoutError:
        return True


def _overlap(first: Path, second: Path) -> bool:
    return first.is_relative_to(second) or second.is_relative_to(first)


def _is_unsaved(file: DocumentFile) -> bool:
    """Whether the replayed file has changes that are not on disk. A crash can follow a save."""
    with contextlib.suppress(OSError):
        if file.path and holds(file.path, file.to_bytes()):
            return False
    return file.is_modified
