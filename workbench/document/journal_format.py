"""The files that record one window's unsaved work.

A session is a folder, with a lock beside it that the window holds for as long as it runs.
`document.json` names the document. Each changed file has a journal: a line of JSON, the bytes of the
file as last read or saved, and then a line of JSON for every change since. `typed.json` holds any
CoNLL-U that was typed and not applied.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock

from workbench.document.file import DocumentFile
from workbench.document.salvage import apply_by_identity
from workbench.document.typed import TypedText, Typing
from workbench.locations import user_data
from workbench.treebank.atomic import write_atomically
from workbench.treebank.comparison.alignment import Hunk, hunks
from workbench.treebank.conllu import parse_treebank
from workbench.treebank.sentence import Sentence

FORMAT_VERSION = 1


class Title(NamedTuple):
    name: str
    path: Path | None


class Replay(NamedTuple):
    file: DocumentFile
    damaged_records: int
    skipped_removals: int


def sessions_folder() -> Path:
    return user_data() / "recovery" / f"v{FORMAT_VERSION}"


def lock_for(session: Path) -> BaseFileLock:
    """The system releases this lock when its process dies, however it dies."""
    return FileLock(session.with_suffix(".lock"), timeout=0, thread_local=False)


def write_title(session: Path, title: Title) -> None:
    fields = {"name": title.name, "path": title.path and str(title.path)}
    write_atomically(session / "document.json", _line(fields))


def read_title(session: Path) -> Title:
    fields = json.loads((session / "document.json").read_bytes())
    return Title(fields["name"], fields["path"] and Path(fields["path"]))


def journal_path(session: Path, file_number: int) -> Path:
    return session / f"{file_number}.journal"


def journals_in(session: Path) -> list[Path]:
    return sorted(session.glob("*.journal"))


def start_journal(journal: Path, file: DocumentFile) -> None:
    header = _line({"path": file.path and str(file.path), "size": len(file.saved_data)})
    write_atomically(journal, header, file.saved_data, change_record(hunks(file.saved, file.sentences)))


def change_record(changes: list[Hunk]) -> bytes:
    return _line([[start, stop, [sentence.source for sentence in new]] for start, stop, new in changes])


def write_typing(session: Path, typing: Typing) -> None:
    records = [[index, base.source, text] for index, (base, text) in typing.items()]
    write_atomically(session / "typed.json", _line(records))


def read_typing(session: Path) -> Typing:
    path = session / "typed.json"
    records = json.loads(path.read_bytes()) if path.exists() else []
    return {index: TypedText(Sentence.from_source(base), text) for index, base, text in records}


def replay(journal: Path) -> Replay:
    """The file as its window last had it. This never looks at the file itself, which may have changed."""
    with journal.open("rb") as stream:
        header = json.loads(stream.readline())
        data = stream.read(header["size"])
        if len(data) != header["size"]:
            raise ValueError("the journal is cut short")
        file = DocumentFile.of(header["path"] and Path(header["path"]), parse_treebank(data))
        sentences, damaged, skipped = list(file.sentences), 0, 0
        for line in stream:
            changes = _changes_in(line)
            if changes is None:
                # Without its line end, this is the record that was being written when the process died.
                damaged += line.endswith(b"\n")
            elif damaged:
                skipped += apply_by_identity(sentences, changes)
            else:
                for start, stop, new in reversed(changes):
                    sentences[start:stop] = new
    return Replay(replace(file, sentences=tuple(sentences)), damaged, skipped)


def _changes_in(record: bytes) -> list[Hunk] | None:
    try:
        return [
            Hunk(int(start), int(stop), tuple(map(Sentence.from_source, sources)))
            for start, stop, sources in json.loads(record)
        ]
    except (ValueError, TypeError, AttributeError):
        return None


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"
