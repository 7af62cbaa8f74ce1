"""Atomic, durable file writes: write a temporary file, sync it, and rename it over the target."""

import contextlib
import errno
import glob
import os
import secrets
import stat
import time
from collections.abc import Iterable
from pathlib import Path

from workbench.errors import WorkbenchError

_SUFFIX = ".workbench-tmp"
_ABANDONED_AFTER_SECONDS = 60
_RENAME_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)

_READ_ONLY = "Save it in another folder, or ask for permission to write here."
_NO_ROOM = "Free some space, or save it on another disk."
_REMEDIES = {
    errno.ENOSPC: _NO_ROOM,
    errno.EDQUOT: _NO_ROOM,
    errno.EFBIG: _NO_ROOM,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
    errno.EBUSY: "Close it in other programs and try again, or choose another name.",
    errno.ENOENT: "Its folder does not exist: create it, or choose another.",
}


class SaveError(WorkbenchError):
    """A file could not be written. Whatever was there before is still whole."""


def write_atomically(path: Path, *parts: bytes) -> None:
    """Replace the content of `path`, keeping its permissions and any symbolic link that leads to it."""
    stream_atomically(path, parts)


def stream_atomically(path: Path, parts: Iterable[bytes]) -> None:
    """Like `write_atomically`, for lazily made parts. If one fails, the file is unchanged."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, is written to and must never be replaced.
            with path.open("wb") as stream:
                stream.writelines(parts)
        else:
            _replace(Path(os.path.realpath(path)), parts)
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Try another name or folder.")
        raise SaveError(f"{path}: not written: {error.strerror or error}. {remedy}") from error


def _replace(target: Path, parts: Iterable[bytes]) -> None:
    old = target.stat() if target.exists() else None
    # Renaming needs only the folder's permission, so it would get past a write-protected file.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    prefix = f".{target.name[:40]}."
    _remove_leftovers(target.parent, prefix)
    temporary = target.with_name(f"{prefix}{secrets.token_hex(4)}{_SUFFIX}")
    try:
        with temporary.open("xb") as stream:
            if old:
                _inherit_access(temporary, old)
            stream.writelines(parts)
            stream.flush()
            os.fsync(stream.fileno())
        _rename(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def _rename(source: Path, target: Path) -> None:
    """Retries, because Windows refuses while a virus scanner or a sync client has either file open."""
    for pause in _RENAME_RETRY_SECONDS:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    try:
        source.replace(target)
    except PermissionError as error:
        raise OSError(errno.EBUSY, "The file is in use, or permission is denied") from error


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut. Windows and some network drives cannot sync a folder."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_leftovers(folder: Path, prefix: str) -> None:
    """Delete the old temporary files of killed processes. Recent ones may still be in use."""
    with contextlib.suppress(OSError):
        for leftover in folder.glob(f"{glob.escape(prefix)}*{_SUFFIX}"):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                leftover.unlink()


def _inherit_access(path: Path, old: os.stat_result) -> None:
    """Copy as much of group, owner and mode as this user and this file system allow."""
    if hasattr(os, "chown"):
        with contextlib.suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
    with contextlib.suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))
