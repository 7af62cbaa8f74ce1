"""The lesson on attachment, and on other ambiguities."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from workbench.drawing.figure import Figure
from workbench.drawing.kit import Kit
from workbench.gui.lessons.page import Page
from workbench.gui.messages import ask_text, plain_label, shortened
from workbench.lessons.ambiguity import Ambiguity, ambiguities, plain_tree
from workbench.lessons.examples import with_word
from workbench.lessons.study import Study


class AttachmentPage(Page):
    reworded = Signal(str)

    def __init__(self) -> None:
        super().__init__("Attachment")
        self.found: list[Ambiguity] = []
        self._before: list[Ambiguity] = []
        self.phrase: QComboBox = self.add_choice("Phrase", [])
        self.scheme = self.add_choice("Analysis", [("Universal Dependencies", False), ("Stanford", True)])
        self.controls.addStretch()
        self.controls.addWidget(plain_label("Click a word to change it", role="muted"))
        self.view.clicked.connect(self._change_word)

    def set_study(self, study: Study) -> None:
        old, new = (each.tree.forms if each else () for each in (self.study, study))
        one_word_changed = len(old) == len(new) and sum(map(str.__ne__, old, new)) == 1
        self._before, self.found = self.found * one_word_changed, ambiguities(study)
        shown = self.phrase.currentIndex() if self._before else 0
        self.phrase.clear()
        self.phrase.addItems([shortened(ambiguity.name, 40) for ambiguity in self.found])
        self.phrase.setCurrentIndex(min(shown, len(self.found) - 1))
        super().set_study(study)

    def figure(self, kit: Kit) -> Figure:
        if self.found:
            shown = self.found[self.phrase.currentIndex()]
            before = next((each for each in self._before if each.question == shown.question), None)
            return shown.figure(kit, self.scheme.currentData(), before)
        return plain_tree(kit, self.study, self.scheme.currentData()) if self.study else Figure()

    def _change_word(self, number: int) -> None:
        assert self.study
        old = self.study.tree.words[number - 1].form
        if new := ask_text(self, "Change a word", f"In place of “{old}”:", old):
            self.reworded.emit(with_word(self.study.tree, number, new))
