"""The side panel for a chosen component: the document's words that have it, and characters used like it."""

from bisect import bisect_right
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.drawing.components import ComponentShape
from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions
from workbench.gui.messages import counted, plain_label
from workbench.gui.parsing.document_models import document_words
from workbench.gui.results import Card, ResultList
from workbench.gui.theme import text_font
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.hanzi.concordance import Place, words_with
from workbench.hanzi.table import CharacterTable
from workbench.hanzi.tree import contains
from workbench.store.catalog import find_model, is_model, load_embedding
from workbench.treebank.sentence import NodeId

_RADICAL_AWARE = "zh-radical"
_CONTEXT = 5


class RelatedPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self.setWindowTitle("Parts")
        self._workspace = workspace
        self._search, self._lookup = Worker(self), Worker(self)
        self._table, self._identity = CharacterTable(), ""
        self.words: list[tuple[str, list[Place]]] = []
        self.heading = plain_label(role="heading", wrap=True)
        self.source = plain_label(role="muted", wrap=True)
        self.neighbours = plain_label(wrap=True)
        self.neighbours.setFont(text_font(1.2))
        self.neighbours.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.status = plain_label(role="muted", wrap=True)
        self.list = ResultList("Words with this part", self._card)
        top = QVBoxLayout()
        top.setContentsMargins(14, 10, 10, 8)
        top.setSpacing(6)
        for label in (self.heading, self.source, self.neighbours, self.status):
            top.addWidget(label)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.list, 1)

        self.list.chosen.connect(self._open)
        self.list.activated.connect(actions["go.diagram"].trigger)
        workspace.sentences_changed.connect(self._find_words)

    def show_component(self, table: CharacterTable, shape: ComponentShape) -> None:
        part = shape.component
        self._table, self._identity = table, part.identity
        self.heading.setText(f"{part.character}  {part.reading}")
        words = document_words(self._workspace.document)
        models = [*([words.model] if words else []), _RADICAL_AWARE]
        characters = list(
            dict.fromkeys([shape.whole] if part.is_shape_only else [shape.whole, part.identity])
        )
        self._lookup.run(partial(_neighbours, models, characters), self._show_neighbours, self._fail)
        self._workspace.reveal_requested.emit(self)
        self.list.point_at(None)
        self.list.scrollToTop()
        self._find_words()

    def showEvent(self, event: object) -> None:
        self._find_words()

    def _find_words(self) -> None:
        if self._identity and self.isVisible():
            job = partial(words_with, self._table, self._identity, self._workspace.document.sentences)
            self._search.run(job, self._show_words)

    def _show_words(self, found: dict[str, list[Place]]) -> None:
        self.words = list(found.items())
        self.list.show_rows(len(self.words))
        self.status.setText(f"In {counted(len(found), 'word')} of this document")

    def _show_neighbours(self, found: tuple[str, list[str]]) -> None:
        model, lines = found
        self.source.setText(f"Nearest characters in the vectors of {model}")
        self.neighbours.setText("\n".join(lines))

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, WorkbenchError):
            raise error
        self.source.setText(str(error))
        self.neighbours.clear()

    def _card(self, row: int) -> Card:
        form, places = self.words[row]
        (index, number), document = places[0], self._workspace.document
        forms = [word.form for word in document[index].words] if index < len(document) else []
        before, after = "".join(forms[: number - 1])[-_CONTEXT:], "".join(forms[number:])[:_CONTEXT]
        bearers = (i for i, character in enumerate(form) if contains(self._table, character, self._identity))
        detail = f"{counted(len(places), 'time')}  ·  {before}【{form}】{after}"
        return Card(form, detail, tuple((i, i + 1) for i in bearers))

    def _open(self, row: int) -> None:
        """Each click goes on to the word's next place."""
        places, workspace = self.words[row][1], self._workspace
        here = (workspace.index, workspace.selected.word if workspace.selected else 0)
        index, number = places[bisect_right(places, here) % len(places)]
        workspace.go_to(index, NodeId(number))


def _neighbours(models: list[str], characters: list[str]) -> tuple[str, list[str]]:
    for model in filter(is_model, models):
        if embedding := load_embedding(find_model(model)):
            rows = (" ".join(sign for sign, _ in embedding.neighbours(each, 10)) for each in characters)
            return model, [f"{c}:  {row or 'not learnt'}" for c, row in zip(characters, rows, strict=True)]
    raise WorkbenchError("No installed model has character vectors.")
