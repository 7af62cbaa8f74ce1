"""An open document: one flat sequence of sentences over one file or a folder of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain, count
from pathlib import Path

from workbench.document.change import Cause, Change, Splice
from workbench.document.file import DocumentFile, read_folder
from workbench.document.history import History, Patch, Step
from workbench.document.saving import (
    ConflictError,
    one_save_at_a_time,
    prepare_folder,
    refuse_to_replace_text,
    write_file,
)
from workbench.treebank.atomic import SaveError
from workbench.treebank.comparison.alignment import Hunk, hunks, inverse
from workbench.treebank.comparison.merge import Resolutions, merge
from workbench.treebank.conllu import TreebankFile, read_treebank
from workbench.treebank.ids import UNTITLED, with_id_prefix
from workbench.treebank.sentence import Sentence

Listener = Callable[[Change], object]


class Document:
    """`path` is the file or folder, or None before the first save. `sentences` is safe to give a worker."""

    def __init__(
        self, name: str, path: Path | None, files: Iterable[DocumentFile], notices: Iterable[str] = ()
    ) -> None:
        self.name = name
        self.path = path
        self.files = list(files)
        self.notices = (*notices, *(notice for file in self.files for notice in file.origin.notices))
        self._history = History()
        self._provisional_prefix = UNTITLED
        self._listeners: list[Listener] = []
        self._ids: Counter[str] | None = None
        self._indexes: dict[int, int] | None = None
        self._flatten()

    @classmethod
    def open(cls, path: Path) -> "Document":
        path = path.absolute()
        if path.is_dir():
            return cls(path.resolve().name, path, *read_folder(path))
        return cls(path.name, path, [DocumentFile.of(path, read_treebank(path))])

    @classmethod
    def untitled(cls, name: str, sentences: Iterable[Sentence] = ()) -> "Document":
        """A document with no file yet. Its first `sentences` are unsaved work, but not an undo step."""
        empty = DocumentFile.of(None, TreebankFile())
        return cls(name, None, [empty.changed([Hunk(0, 0, tuple(sentences))])])

    # Reading

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, index: int) -> Sentence:
        return self.sentences[index]

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    @property
    def is_folder(self) -> bool:
        return self.path != self.files[0].path

    @property
    def is_modified(self) -> bool:
        return any(file.is_modified for file in self.files)

    def missing_files(self) -> list[Path]:
        """The files that have been deleted or renamed on disk."""
        return [file.path for file in self.files if file.path and not file.path.exists()]

    @property
    def ids(self) -> Collection[str]:
        """Every `sent_id` in use."""
        if self._ids is None:
            self._ids = Counter(_ids_of(self.sentences))
        return self._ids.keys()

    def index_of(self, sentence: Sentence) -> int | None:
        """The index of this sentence object, by identity, or None if it has been replaced."""
        if self._indexes is None:
            self._indexes = dict(zip(map(id, self.sentences), count()))
        return self._indexes.get(id(sentence))

    def file_of(self, index: int) -> DocumentFile:
        return self.files[self._locate(index)[0]]

    def range_of(self, file: DocumentFile) -> range:
        """The indexes of a file's sentences."""
        start = self._starts[self.files.index(file)]
        return range(start, start + len(file.sentences))

    def line_of(self, index: int) -> int:
        """The line of its file on which a sentence starts, counted from 1."""
        number, position = self._locate(index)
        return self.files[number].first_lines[position]

    def index_at_line(self, line: int, file: DocumentFile | None = None) -> int:
        """The sentence that holds a line of `file`, by default the first file."""
        file = file or self.files[0]
        return self.range_of(file).start + max(bisect_right(file.first_lines, line) - 1, 0)

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        self._listeners = [other for other in self._listeners if other != listener]

    # A person's changes, one undo step each

    def edit(self, description: str, replacements: Mapping[int, Sequence[Sentence]]) -> None:
        """Replace sentences by index, each with any number. The edits that made them have set their pins."""
        changes = (Hunk(index, index + 1, tuple(replacements[index])) for index in sorted(replacements))
        self.splice(description, (hunk for hunk in changes if hunk.sentences != (self[hunk.start],)))

    def insert(self, description: str, index: int, sentences: Iterable[Sentence]) -> None:
        """Insert before `index`. Between two files, the sentences go to the end of the earlier one."""
        self.splice(description, [Hunk(index, index, tuple(sentences))])

    def splice(self, description: str, changes: Iterable[Hunk]) -> None:
        """Apply hunks, given in order, without pinning anything."""
        self._record(Cause.EDIT, description, self._patch_for(changes))

    def rewrite(self, description: str, file_number: int, sentences: Sequence[Sentence]) -> None:
        """Replace a file's sentences, without pinning anything. Only those that differ are touched."""
        changes = hunks(self.files[file_number].sentences, sentences)
        self._record(Cause.RESTORE, description, {file_number: changes})

    @property
    def can_undo(self) -> bool:
        return bool(self._history.undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.redo)

    @property
    def undo_depth(self) -> int:
        return len(self._history.undo)

    @property
    def undo_text(self) -> str:
        return self._history.undo[-1].description if self.can_undo else ""

    @property
    def redo_text(self) -> str:
        return self._history.redo[-1].description if self.can_redo else ""

    def undo(self) -> None:
        self._travel(Cause.UNDO, self._history.undo, self._history.redo)

    def redo(self) -> None:
        self._travel(Cause.REDO, self._history.redo, self._history.undo)

    # The parser's changes, which are no undo step, and are dropped where the sentence has changed meanwhile

    def accept_drafts(self, drafts: Iterable[tuple[Sentence, Sequence[Sentence]]]) -> None:
        self._accept(Cause.DRAFT, drafts)

    def amend(self, pairs: Iterable[tuple[Sentence, Sentence]]) -> None:
        """Replace sentences, given as (old, new). Each is undone and redone with the edit that made `old`."""
        self._accept(Cause.AMEND, [(old, [new]) for old, new in pairs])

    # The disk

    def merge_from_disk(self, resolutions: Resolutions | None = None, only: Iterable[Path] = ()) -> None:
        """Take in what others wrote to the files, or `only` to some, unless a conflict is unresolved."""
        paths = set(only)
        rebased, patch, conflicts, conflicting = {}, {}, [], []
        for number, file in enumerate(self.files):
            if file.path and (file.path in paths or not paths) and (newer := file.newer_version()):
                rebased[number] = file.based_on(newer)
                patch[number], found = merge(file.saved, file.sentences, newer.sentences, resolutions or {})
                conflicts += found
                if found:
                    conflicting.append(file.path)
        if conflicts:
            raise ConflictError(conflicting, conflicts)
        self.files = [rebased.get(number, file) for number, file in enumerate(self.files)]
        if any(patch.values()):
            self._record(Cause.MERGE, "Merge changes from disk", patch)
        elif rebased:
            self._announce(Change(Cause.SAVE))

    def save(self, resolutions: Resolutions | None = None) -> None:
        """Write the changed files, after merging in whatever others have written to them."""
        if self.path is None:
            raise SaveError(f"{self.name} has no file yet. Use Save as.")
        with one_save_at_a_time():
            due = [file.path for file in self.files if file.path and file.is_modified]
            if due:
                self.merge_from_disk(resolutions, only=due)
            failures = []
            for number, file in enumerate(self.files):
                if file.path and (file.is_modified or not (self.is_folder or file.path.exists())):
                    try:
                        self.files[number] = write_file(file, file.path)
                    except SaveError as failure:
                        failures.append(str(failure))
        self._announce(Change(Cause.SAVE))
        if failures:
            raise SaveError("\n".join(failures))

    def restore_missing_files(self) -> None:
        """Write the deleted files again. Saving a folder writes only the modified ones."""
        missing = self.missing_files()
        with one_save_at_a_time():
            for number, file in enumerate(self.files):
                if file.path and file.path in missing:
                    self.files[number] = write_file(file, file.path)

    def save_as(self, path: Path, resolutions: Resolutions | None = None) -> None:
        """Save under another name, and go on there. A folder is saved into a folder, replacing nothing."""
        path = path.absolute()
        if self.path and self.path.resolve() == path.resolve():
            self.save(resolutions)
            return
        if self.path and self.is_folder:
            targets = [path / file.path.relative_to(self.path) for file in self.files if file.path]
            prepare_folder(targets)
        else:
            targets = [path]
            refuse_to_replace_text(path)
        if self.path is None:
            self._rename_ids(path.stem)
        with one_save_at_a_time():
            self.files = [write_file(file, target) for file, target in zip(self.files, targets, strict=True)]
        self.path, self.name = path, path.name
        self._announce(Change(Cause.SAVE))

    def _rename_ids(self, prefix: str) -> None:
        """Replace the `Untitled` in sentence IDs, which every pasted text would otherwise share."""
        renamed = partial(with_id_prefix, old=self._provisional_prefix, new=prefix)
        self._provisional_prefix = prefix
        self._history.revise(renamed)
        self.amend((sentence, renamed(sentence)) for sentence in self.sentences)

    def _locate(self, index: int) -> tuple[int, int]:
        """The number of a sentence's file, and its position there."""
        if not 0 <= index < len(self):
            raise IndexError(index)
        number = bisect_right(self._starts, index) - 1
        return number, index - self._starts[number]

    def _patch_for(self, changes: Iterable[Hunk]) -> Patch:
        patch: Patch = {}
        for start, stop, new in changes:
            if start == stop and new:
                number, before = self._locate(start - 1) if start else (0, -1)
                patch.setdefault(number, []).append(Hunk(before + 1, before + 1, new))
            for index in range(start, stop):  # One by one, because a stretch may run into the next file.
                number, position = self._locate(index)
                replacement = new if index == start else ()
                patch.setdefault(number, []).append(Hunk(position, position + 1, replacement))
        return patch

    def _record(self, cause: Cause, description: str, patch: Patch) -> None:
        if any(patch.values()):
            change, reverse = self._apply(cause, Step(description, patch))
            self._history.record(reverse)
            self._announce(change)

    def _travel(self, cause: Cause, source: list[Step], destination: list[Step]) -> None:
        if source:
            change, reverse = self._apply(cause, source.pop())
            destination.append(reverse)
            self._announce(change)

    def _accept(self, cause: Cause, drafts: Iterable[tuple[Sentence, Sequence[Sentence]]]) -> None:
        found = {self.index_of(old): tuple(new) for old, new in drafts if tuple(new) != (old,)}
        present = sorted(index for index in found if index is not None)
        patch = self._patch_for(Hunk(index, index + 1, found[index]) for index in present)
        for number, changes in patch.items():
            for start, _, new in reversed(changes):
                if len(new) != 1:
                    self._history.make_room(number, start, len(new) - 1)
        if patch:
            self._announce(self._apply(cause, Step("", patch))[0])

    def _apply(self, cause: Cause, step: Step) -> tuple[Change, Step]:
        """Make a change, and return what to announce and the step that takes it back."""
        before = self.sentences
        splices, reverse = [], {}
        for number, changes in sorted(step.patch.items()):
            file = self.files[number]
            self.files[number] = file.changed(changes)
            reverse[number] = inverse(file.sentences, changes)
            for start, stop, new in changes:
                splices.append(Splice(self._starts[number] + start, file.sentences[start:stop], new))
        self._flatten()
        if self._ids is not None:
            self._ids.update(_ids_of(chain.from_iterable(splice.inserted for splice in splices)))
            for sent_id in _ids_of(chain.from_iterable(splice.removed for splice in splices)):
                self._ids[sent_id] -= 1
                if not self._ids[sent_id]:
                    del self._ids[sent_id]
        start, stop = splices[0].start, splices[-1].start + len(splices[-1].removed)
        span = before[start:stop], self.sentences[start : stop + len(self) - len(before)]
        change = Change(cause, step.description, start, *span, tuple(splices), step.patch)
        return change, Step(step.description, reverse)

    def _flatten(self) -> None:
        parts = [file.sentences for file in self.files]
        self.sentences = parts[0] if len(parts) == 1 else tuple(chain.from_iterable(parts))
        self._starts = list(accumulate(map(len, parts[:-1]), initial=0))
        self._indexes = None

    def _announce(self, change: Change) -> None:
        for listener in tuple(self._listeners):
            listener(change)


def _ids_of(sentences: Iterable[Sentence]) -> Iterator[str]:
    return (sent_id for sentence in sentences if (sent_id := sentence.sent_id))
