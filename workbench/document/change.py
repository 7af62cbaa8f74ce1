"""The change event that a document sends to its listeners after each operation."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from workbench.document.history import Patch
from workbench.treebank.sentence import Sentence


class Cause(Enum):
    EDIT = auto()
    UNDO = auto()
    REDO = auto()
    DRAFT = auto()
    AMEND = auto()
    RESTORE = auto()  # a file took on the sentences of a dated copy
    MERGE = auto()  # another program's changes came in from the disk
    SAVE = auto()  # no sentence changed, but the name or what is on disk has


class Splice(NamedTuple):
    """One run of replaced sentences. `start` counts in the document as it was before the whole change."""

    start: int
    removed: tuple[Sentence, ...]
    inserted: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """From `start` on, `removed` became `inserted`.

    That span runs from the first sentence touched to the last, and those in between that were left alone
    are the same objects on both sides. `splices` lists only what was touched, and `by_file` says the same
    for each file by its number, counting within that file.
    """

    cause: Cause
    description: str = ""
    start: int = 0
    removed: tuple[Sentence, ...] = ()
    inserted: tuple[Sentence, ...] = ()
    splices: tuple[Splice, ...] = ()
    by_file: Patch = field(default_factory=dict)

    def follow(self, index: int) -> int:
        """The new index of the sentence at `index`, or of its replacement. It may be past the end."""
        shift = 0
        for start, removed, inserted in self.splices:
            if index < start:
                break
            if index < start + len(removed):
                return start + shift + min(index - start, max(len(inserted) - 1, 0))
            shift += len(inserted) - len(removed)
        return index + shift
