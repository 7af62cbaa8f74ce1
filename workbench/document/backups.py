"""Dated copies of recent saves, in the user's data folder."""

import hashlib
import os
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from workbench.locations import user_data
from workbench.treebank.atomic import write_atomically

FORMAT_VERSION = 1
RECENT_COPIES = 10
DAILY_COPIES = 10
BYTES_PER_FILE = 500_000_000

_STAMP = "%Y%m%dT%H%M%S%fZ"
# Python finishes this thread's work before it exits.
_copier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="copies")


class DatedCopy(NamedTuple):
    saved_at: datetime
    path: Path


def dated_copies(original: Path) -> list[DatedCopy]:
    """The copies kept of a file, newest first, once those under way are written."""
    return _copier.submit(_copies_in, _folder_for(original)).result()


def keep_copy(original: Path, data: bytes, saved_at: float) -> None:
    """Keep `data` as what `original` held at that time. A save neither waits for this nor fails with it."""
    _copier.submit(_keep, _folder_for(original), data, saved_at)


def _keep(folder: Path, data: bytes, saved_at: float) -> None:
    checksum = f"{zlib.crc32(data):08x}"
    if any(newest.path.stem.endswith(checksum) for newest in _copies_in(folder)[:1]):
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(folder / f"{datetime.fromtimestamp(saved_at, UTC):{_STAMP}}-{checksum}.conllu", data)
    _prune(_copies_in(folder))


def _copies_in(folder: Path) -> list[DatedCopy]:
    paths = sorted(folder.glob("[0-9]*Z-????????.conllu"), reverse=True)
    return [DatedCopy(_time_of(path), path) for path in paths]


def _prune(copies: list[DatedCopy]) -> None:
    """Keep the last few saves and the last save of earlier days, within a size limit that spares two."""
    last_of_day = {copy.saved_at.date(): copy for copy in reversed(copies[RECENT_COPIES:])}
    wanted = {*copies[:RECENT_COPIES], *sorted(last_of_day.values())[-DAILY_COPIES:]}
    size = 0
    for rank, copy in enumerate(copies):
        size += copy.path.stat().st_size if copy in wanted else 0
        if copy not in wanted or (size > BYTES_PER_FILE and rank >= 2):
            copy.path.unlink(missing_ok=True)


def _time_of(copy: Path) -> datetime:
    return datetime.strptime(copy.stem.partition("-")[0], _STAMP).replace(tzinfo=UTC).astimezone()


def _folder_for(original: Path) -> Path:
    real = original.resolve()
    digest = hashlib.sha256(os.fsencode(real)).hexdigest()[:16]
    return user_data() / "backups" / f"v{FORMAT_VERSION}" / f"{real.stem[:40]}-{digest}"
