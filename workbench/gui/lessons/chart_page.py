"""How prepositions attach in the open treebank, with the examples behind each bar."""

from functools import partial

from PySide6.QtCore import Signal

from workbench.drawing.figure import Figure
from workbench.drawing.kit import Kit
from workbench.gui.cards import place_of
from workbench.gui.lessons.page import Page
from workbench.gui.messages import plain_label
from workbench.gui.results import Card, ResultList
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace
from workbench.lessons.attachment import Case, cases_in, spelt
from workbench.lessons.attachment_chart import Bar, attachment_chart
from workbench.treebank.sentence import NodeId, Sentence
from workbench.treebank.trees import descendants


class ChartPage(Page):
    opened = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("In your treebank")
        self._workspace, self._worker = workspace, Worker(self)
        self._sentences: tuple[Sentence, ...] = ()
        self._cases: list[Case] = []
        self._bar: Bar | None = None
        self.examples: list[Case] = []
        self.list = ResultList("Examples", self._card)
        self.list.setFixedWidth(380)
        self.list.hide()
        self.body.addWidget(self.list)
        self.controls.addWidget(
            plain_label("Click a bar for its examples, and an example to open it", role="muted")
        )
        self.view.clicked.connect(self._list_examples)
        self.list.chosen.connect(self._open)
        workspace.document_replaced.connect(self.restart)
        workspace.sentences_changed.connect(self.restart)

    def showEvent(self, event: object) -> None:
        self.restart()

    def restart(self) -> None:
        sentences = self._workspace.document.sentences
        if self.isVisible() and not (self._cases and sentences is self._sentences):
            self.list.hide()
            self.tell("Counting…")
            found: list[Case] = []
            self._worker.stream(
                partial(cases_in, sentences), found.extend, partial(self._show, sentences, found)
            )

    def figure(self, kit: Kit) -> Figure:
        return attachment_chart(kit, self._cases, self._bar) if self._cases else Figure()

    def _show(self, sentences: tuple[Sentence, ...], cases: list[Case]) -> None:
        self._sentences, self._cases = sentences, cases
        self._list_examples(self._bar)
        self.tell(
            "" if cases else "Open a UD treebank in which some prepositional phrases follow a verb's object."
        )

    def _list_examples(self, bar: Bar | None) -> None:
        self._bar = bar
        self.examples = [case for case in self._cases if (case.preposition, case.is_high) == bar]
        self.list.point_at(None)
        self.list.show_rows(len(self.examples))
        self.list.setVisible(bool(self.examples))
        self.refresh()

    def _card(self, row: int) -> Card:
        case = self.examples[row]
        sentence = self._sentences[case.sentence]
        phrase = descendants(sentence, case.noun)
        verb = sentence.words[min(phrase) - 2].head or 1
        before = spelt(sentence, range(verb, min(phrase))) + " "
        text = before + spelt(sentence, phrase)
        return Card(text, place_of(self._workspace.document, case.sentence), ((len(before), len(text)),))

    def _open(self, row: int) -> None:
        self._workspace.go_to(self.examples[row].sentence, NodeId(self.examples[row].noun))
        self.opened.emit()
