"""Moving between sentences."""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.document.document import Document
from workbench.gui.actions import Actions
from workbench.gui.messages import ask_text, shortened
from workbench.gui.sentences.model import APPROVED, SentenceModel
from workbench.gui.workspace import Level, Workspace
from workbench.treebank.sentence import NodeId


class Navigation(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, model: SentenceModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._model = model
        self._window = parent
        actions.bind("go.previous", lambda: self._step(-1))
        actions.bind("go.next", lambda: self._step(1))
        actions.bind("go.unapproved", self._go_to_unapproved)
        actions.bind("go.place", self._ask_for_place)

    def _step(self, step: int) -> None:
        if (index := self._model.neighbour(self._workspace.index, step)) is not None:
            self._workspace.go_to(index)

    def _go_to_unapproved(self) -> None:
        states = self._model.states
        onward = _indexes_wrapping_from(self._workspace.index + 1, len(states))
        index = next((index for index in onward if states[index] not in APPROVED), None)
        if index is None:
            self._workspace.notify("Every sentence is approved.")
        else:
            self._workspace.go_to(index)

    def _ask_for_place(self) -> None:
        prompt = "A sent_id or part of one, a line such as :120, or a place in the list such as #45"
        query = ask_text(self._window, "Go to", prompt)
        if not query:
            return
        if place := find_place(self._workspace.document, query, self._workspace.index):
            self._workspace.go_to(*place)
        else:
            self._workspace.notify(f"There is no “{shortened(query, 60)}” in this document.", Level.WARNING)


def find_place(document: Document, query: str, current: int) -> tuple[int, NodeId | None] | None:
    """The sentence and node that `query` names.

    A sent_id that equals the query comes first. After it, `120`, `:120` and `dev.conllu:120` are lines,
    `#45` is the 45th sentence, and anything else is part of a sent_id. The search starts after `current`
    and goes round, so asking again finds the next of several.
    """
    sentences = document.sentences
    onward = _indexes_wrapping_from(current + 1, len(sentences))
    partial = [index for index in onward if query in (sentences[index].sent_id or "")]
    for index in partial:
        if sentences[index].sent_id == query:
            return index, None
    file_name, _, line = query.rpartition(":")
    if _is_number(line) and (place := _find_line(document, file_name, int(line), current)):
        return place
    if query.startswith("#") and _is_number(query[1:]) and 1 <= int(query[1:]) <= len(sentences):
        return int(query[1:]) - 1, None
    return (partial[0], None) if partial and not _is_number(query) else None


def _find_line(
    document: Document, file_name: str, line: int, current: int
) -> tuple[int, NodeId | None] | None:
    named = (file for file in document.files if file.path and file.path.name == file_name)
    file = next(named, None) if file_name else document.file_of(current)
    if file is None or not file.sentences:
        return None
    index = document.index_at_line(line, file)
    if not 1 <= line <= document.line_of(index) + document[index].source.count("\n"):
        return None
    return index, document[index].node_at(line - document.line_of(index))


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 12


def _indexes_wrapping_from(start: int, count: int) -> Iterator[int]:
    return chain(range(start, count), range(min(start, count)))
