"""Writing a document's file, with backups of the old and the new version."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from workbench.document.backups import keep_copy
from workbench.document.file import DocumentFile
from workbench.errors import WorkbenchError
from workbench.locations import user_data
from workbench.treebank.atomic import SaveError, write_atomically
from workbench.treebank.comparison.merge import Conflict
from workbench.treebank.conllu import is_treebank

LOCK_SECONDS = 10


class ConflictError(WorkbenchError):
    """Sentences were changed both here and on disk. Nothing was merged, and nothing was written."""

    def __init__(self, paths: list[Path], conflicts: list[Conflict]) -> None:
        names = ", ".join(path.name for path in paths)
        super().__init__(f"{names}: some sentences were changed both here and on disk. Choose what to keep.")
        self.conflicts = conflicts


@contextlib.contextmanager
def one_save_at_a_time() -> Iterator[None]:
    """Keep a second window from writing between this one's look at the disk and its write."""
    with contextlib.ExitStack() as held:
        # A full or read-only data folder must not stand between the user and a save.
        with contextlib.suppress(OSError):
            held.enter_context(FileLock(user_data() / "saving.lock", timeout=LOCK_SECONDS))
        yield


def refuse_to_replace_text(path: Path) -> None:
    """Raise SaveError if `path` holds something other than a treebank, such as the source text."""
    if path.is_file() and path.stat().st_size and not is_treebank(path):
        raise SaveError(
            f"{path}: not written, because it is not a treebank. Choose a name ending in .conllu."
        )


def prepare_folder(targets: list[Path]) -> None:
    for target in targets:
        if target.exists():
            raise SaveError(f"{target}: not written, because it exists already. Choose an empty folder.")
    for target in targets:
        target.parent.mkdir(parents=True, exist_ok=True)


def write_file(file: DocumentFile, path: Path) -> DocumentFile:
    data = file.to_bytes()
    versions = []
    if path.is_file():
        versions.append((file.saved_data if path == file.path else path.read_bytes(), path.stat().st_mtime))
    write_atomically(path, data)
    # Copies come second, so that on a nearly full disk they do not take the room that the save needs.
    for content, saved_at in [*versions, (data, time.time())]:
        keep_copy(path, content, saved_at)
    return file.saved_as(path, data)
