"""Going through the sentences that differ, and choosing a side for each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QListView, QPushButton, QSplitter, QVBoxLayout, QWidget

from workbench.gui.compare.listing import ChoiceList
from workbench.gui.compare.pane import DifferencePane
from workbench.gui.messages import counted, plain_label
from workbench.treebank.comparison.choice import Choice, Side

KEYS = "M or T chooses for the word, and with Shift for the sentence. Page Up and Page Down change sentence."
WHOLE_ONLY = "The sides do not have this text as one sentence each, so it is chosen as a whole."


class DifferencesPage(QSplitter):
    chosen = Signal(list)
    """The numbers of the choices that have just been made or changed."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._choices = choices
        self._model = ChoiceList(choices, self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setIconSize(QSize(18, 18))
        self.list.setAccessibleName("Sentences that differ")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setModel(self._model)
        self.list.selectionModel().currentChanged.connect(self._show)
        self.pane = DifferencePane()
        self.pane.side_picked.connect(self.take_word)
        self.hint = plain_label(role="muted", wrap=True)

        bar = QHBoxLayout()
        bar.addWidget(self.hint, 1)
        self.buttons = {
            Side.MINE: QPushButton("Keep my sentence"),
            Side.THEIRS: QPushButton("Take their sentence"),
        }
        for side, button in self.buttons.items():
            button.setAutoDefault(False)
            button.clicked.connect(partial(self.take_sentence, side))
            bar.addWidget(button)
            letter = side[0].upper()
            QShortcut(QKeySequence(letter), self).activated.connect(partial(self._take_word_and_go_on, side))
            QShortcut(QKeySequence(f"Shift+{letter}"), self).activated.connect(button.click)
        for key, step in (("PgUp", -1), ("PgDown", 1)):
            QShortcut(QKeySequence(key), self).activated.connect(partial(self._step, step))
        right = QWidget()
        layout = QVBoxLayout(right)
        layout.setContentsMargins(8, 0, 0, 0)
        layout.addWidget(self.pane, 1)
        layout.addLayout(bar)
        self.addWidget(self.list)
        self.addWidget(right)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([260, 900])
        self.setFocusProxy(self.pane)
        self.list.setCurrentIndex(self._model.index(0))

    @property
    def current(self) -> int:
        return self.list.currentIndex().row()

    def take_word(self, side: Side) -> None:
        needed = self._choices[self.current].take(self.pane.selected, side)
        self._announce([self.current])
        if needed:
            more = counted(len(needed), "more word")
            self.hint.setText(f"{more} came along, to keep the sentence a tree and its spans whole.")

    def take_sentence(self, side: Side) -> None:
        self.take_sentences([self.current], side)
        self._step(1)

    def take_sentences(self, numbers: Sequence[int], side: Side) -> None:
        for number in numbers:
            self._choices[number].take_all(side)
        self._announce(list(numbers))

    def _take_word_and_go_on(self, side: Side) -> None:
        self.take_word(side)
        self.pane.select_next()

    def _announce(self, numbers: list[int]) -> None:
        self._model.refresh()
        self.pane.refresh()
        self._show_hint()
        self.chosen.emit(numbers)

    def _step(self, step: int) -> None:
        if 0 <= self.current + step < len(self._choices):
            self.list.setCurrentIndex(self._model.index(self.current + step))

    def _show(self, index: QModelIndex) -> None:
        self.pane.show_choice(self._choices[index.row()])
        self._show_hint()

    def _show_hint(self) -> None:
        self.hint.setText(KEYS if self._choices[self.current].is_word_by_word else WHOLE_ONLY)
