"""Points out what the parser changed in answer to an edit."""

from collections.abc import Sequence

from workbench.gui.editor.changes import COLUMN_NAMES, arc_phrase
from workbench.gui.workspace import Level, Mark
from workbench.treebank.sentence import Sentence, Word

_TAG_COLUMNS = ("lemma", "upos", "xpos", "feats")


def knock_on_marks(edited: Sentence, reparsed: Sentence, earlier: Sequence[Mark]) -> list[Mark]:
    """`earlier` are the edit's own marks. Those on arcs that the parser has moved again no longer hold."""
    pairs = zip(edited.words, reparsed.words, strict=True)
    marks = [_mark(reparsed, old, new) for old, new in pairs if old != new]
    moved = {mark.node for mark in marks if mark.arc}
    return [mark for mark in earlier if mark.level is not Level.INFO or mark.node not in moved] + marks


def _mark(sentence: Sentence, old: Word, new: Word) -> Mark:
    changes = [
        f"{COLUMN_NAMES[column]} {new.column(column)} (was {old.column(column)})"
        for column in _TAG_COLUMNS
        if old.column(column) != new.column(column)
    ]
    moved = (old.head, old.deprel) != (new.head, new.deprel)
    if moved:
        was = "" if old.head is None else f" (was {arc_phrase(sentence, old.head, old.deprel)})"
        changes.insert(0, arc_phrase(sentence, new.head, new.deprel) + was)
    return Mark(new.id, f"The parser changed this: {'; '.join(changes) or 'DEPS'}.", arc=moved)
