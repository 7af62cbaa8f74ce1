"""Applies a user's edit to the current sentence, and highlights what else it moved."""

from collections.abc import Callable

from workbench.drawing.graph import DrawnArc
from workbench.gui.messages import shortened
from workbench.gui.workspace import Level, Mark, Workspace
from workbench.treebank import edits
from workbench.treebank.changes import changed_columns
from workbench.treebank.sentence import NodeId, Sentence, Word

COLUMN_NAMES = {
    "form": "form",
    "lemma": "lemma",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "features",
    "head": "head",
    "deprel": "relation",
    "deps": "DEPS",
    "misc": "MISC",
}


def apply_edit(
    workspace: Workspace,
    description: str,
    function: Callable[[Sentence], Sentence],
    target: NodeId | None = None,
) -> bool:
    """One undo step. `target` is the node that the edit is about, by its ID afterwards; it is selected."""
    before = workspace.sentence
    if before is None or not workspace.edit(description, function):
        return False
    after = workspace.sentence
    assert after is not None
    if target is not None and any(node.id == target for node in after.nodes):
        workspace.select(target)
    if after is not before:
        workspace.set_marks("changed", side_effects(before, after, target))
    return True


def side_effects(before: Sentence, after: Sentence, target: NodeId | None) -> list[Mark]:
    """Marks for the arcs that moved unasked, and for enhanced arcs that may now be wrong."""
    marks = [Mark(node, message, Level.WARNING) for node, message in edits.doubtful_enhanced(before, after)]
    if len(after.words) == len(before.words):
        moved = [new.id for old, new in zip(before.words, after.words, strict=True) if old.head != new.head]
    elif len(after.words) < len(before.words):
        moved = [node for node, columns in changed_columns(before, after).items() if "head" in columns]
    else:
        moved = []  # A split hands the word's dependents to one part, which moves nothing.
    return marks + [
        Mark(node, _new_place(after, after.node(node)), arc=True) for node in moved if node != target
    ]


def arc_phrase(sentence: Sentence, head: int | None, deprel: str) -> str:
    """Such as: obl of “saw”. A form that the sentence has twice comes with its number."""
    if head == 0:
        return "the root"
    if head is None or head > len(sentence.words):
        return "without a head"
    form = sentence.words[head - 1].form
    repeated = sum(word.form == form for word in sentence.words) > 1
    phrase = f"{deprel} of “{shortened(form, 24)}”"
    return f"{phrase} ({head})" if repeated else phrase


def _new_place(sentence: Sentence, word: Word) -> str:
    return f"Now {arc_phrase(sentence, word.head, word.deprel)}."


def without_enhanced(sentence: Sentence, arc: DrawnArc) -> Sentence:
    return edits.remove_enhanced(sentence, arc.dependent, arc.head, arc.label)
