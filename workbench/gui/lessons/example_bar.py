"""Chooses the sentence for all lessons: typed, from the bundled examples, or from the teacher's own list."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QPushButton, QWidget

from workbench.gui.file_dialogs import TREEBANKS, choose_file, choose_new_file, last_folder, reporting
from workbench.gui.messages import ask, shortened
from workbench.gui.settings import settings
from workbench.gui.theme import text_font
from workbench.lessons.examples import Example, bundled_examples, change_list, read_examples
from workbench.treebank.sentence import Sentence

_SETTING = "lessons/list"
_MOST_LISTED = 200


class ExampleBar(QWidget):
    chosen = Signal(Example)

    def __init__(self, present: Callable[[], Sequence[Sentence]]) -> None:
        """`present` gives what to store of the example on show."""
        super().__init__()
        self._present = present
        self._example: Example | None = None
        self.line = QLineEdit(placeholderText="Type any English or Chinese sentence, and press Enter")
        self.line.setAccessibleName("Sentence")
        self.line.setFont(text_font(1.15))
        self.examples, self.own = QMenu(self), QMenu(self)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.line, 1)
        for title, menu in (("Examples", self.examples), ("My class", self.own)):
            button = QPushButton(title)
            button.setMenu(menu)
            row.addWidget(button)
        topics: dict[str, QMenu] = {}
        for example in bundled_examples():
            if example.topic not in topics:
                topics[example.topic] = self.examples.addMenu(example.topic)
            self._offer(topics[example.topic], example)
        self.own.aboutToShow.connect(self._fill_own)
        self.line.returnPressed.connect(lambda: self.type(self.line.text()))

    @property
    def path(self) -> Path | None:
        stored = str(settings().value(_SETTING, ""))
        return Path(stored) if stored and Path(stored).is_file() else None

    def own_examples(self) -> list[Example]:
        return read_examples(self.path) if self.path else []

    def choose(self, example: Example) -> None:
        self._example = example
        self.line.setText(example.text)
        self.chosen.emit(example)

    def type(self, text: str) -> None:
        with reporting(self, "This cannot be parsed"):
            self.choose(Example.typed(text))

    def _offer(self, menu: QMenu, example: Example) -> None:
        menu.addAction(shortened(example.text, 70).replace("&", "&&"), lambda: self.choose(example))

    def _fill_own(self) -> None:
        self.own.clear()
        examples = []
        with reporting(self, "Your list cannot be read"):
            examples = self.own_examples()
        self.own.addAction("Add this sentence", self._add).setEnabled(bool(self._present()))
        self.own.addAction("Remove this sentence…", self._remove).setEnabled(self._example in examples)
        self.own.addAction("Open a list…", self._open)
        self.own.addAction("Start a new list…", self._start).setEnabled(bool(self._present()))
        if self.path:
            self.own.addSeparator()
            self.own.addAction(self.path.name.replace("&", "&&")).setEnabled(False)
        for example in examples[:_MOST_LISTED]:
            self._offer(self.own, example)

    def _add(self) -> None:
        if self.path:
            self._store(self.path)
        else:
            self._start()

    def _start(self) -> None:
        if path := choose_new_file(
            self, "A list of sentences for your class", last_folder() / "class.conllu"
        ):
            self._store(path, afresh=True)

    def _store(self, path: Path, *, afresh: bool = False) -> None:
        with reporting(self, "The sentence was not added"):
            self._example = change_list(path, self._example, self._present(), afresh=afresh)
            settings().setValue(_SETTING, str(path.absolute()))

    def _remove(self) -> None:
        if self.path and ask(
            self, "Remove a sentence", f"Remove this sentence from {self.path.name}?", ["Remove"]
        ):
            with reporting(self, "The sentence was not removed"):
                change_list(self.path, self._example)

    def _open(self) -> None:
        if path := choose_file(self, "A list of sentences for your class", TREEBANKS):
            with reporting(self, "The list cannot be opened"):
                examples = read_examples(path)
                settings().setValue(_SETTING, str(path.absolute()))
                if examples:
                    self.choose(examples[0])
