"""The undo and redo stacks, whose positions are adjusted when the parser splits a paragraph."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.treebank.comparison.alignment import Hunk
from workbench.treebank.sentence import Sentence

# Hunks for each file by its number. They name stretches, not their content, so undoing an edit also
# takes away whatever the parser has since made of the sentences that the edit put there.
Patch = dict[int, list[Hunk]]


class Step(NamedTuple):
    description: str
    patch: Patch


class History:
    """Two stacks of steps. The top of each applies to the document as it is now."""

    def __init__(self) -> None:
        self.undo: list[Step] = []
        self.redo: list[Step] = []

    def record(self, reverse: Step) -> None:
        self.undo.append(reverse)
        self.redo.clear()

    def revise(self, revised: Callable[[Sentence], Sentence]) -> None:
        """Apply a change that is not undoable, such as new IDs, to every sentence in the history."""
        for step in (*self.undo, *self.redo):
            for hunks in step.patch.values():
                hunks[:] = [Hunk(start, stop, tuple(map(revised, new))) for start, stop, new in hunks]

    def make_room(self, file: int, index: int, growth: int) -> None:
        """Follow a change outside the history: the sentence at `index` has become `1 + growth` sentences."""
        for stack in (self.undo, self.redo):
            position: int | None = index
            for step in reversed(stack):
                if position is None:
                    break
                position = _make_room(step.patch.get(file, []), position, growth)


def _make_room(hunks: list[Hunk], index: int, growth: int) -> int | None:
    """Adjust one step, and return where the sentence is once the step is taken, or None if it is gone."""
    moved_to, survives = index, True
    for number, (start, stop, sentences) in enumerate(hunks):
        if index < start:
            hunks[number] = Hunk(start + growth, stop + growth, sentences)
        elif index < stop:
            hunks[number] = Hunk(start, stop + growth, sentences)
            survives = False
        else:
            moved_to += len(sentences) - (stop - start)
    return moved_to if survives else None
