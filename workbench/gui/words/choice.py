"""Choosing the segmenter and the criterion for a document's Chinese words."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from workbench.gui.document_settings import update_settings
from workbench.gui.messages import counted
from workbench.gui.parsing.choices import PARSERS_OWN
from workbench.gui.parsing.document_models import document_words
from workbench.gui.workspace import Workspace
from workbench.scheduler.drafting import Drafting
from workbench.scheduler.routing import with_word_standard
from workbench.store.standards import WordStandard, word_standards
from workbench.treebank.review import Review, review_of


class WordStandardMenu(QMenu):
    def __init__(self, workspace: Workspace, drafting: Drafting, parent: QWidget) -> None:
        super().__init__("Chinese words", parent)
        self._workspace, self._drafting = workspace, drafting
        self._group = QActionGroup(self)
        self.aboutToShow.connect(self._fill)
        workspace.document_replaced.connect(lambda: self.menuAction().setEnabled(workspace.is_open))

    def switch(self, source: WordStandard | None, new_words: bool = True) -> None:
        """Raw text follows it, and with `new_words` untouched drafts do. One undo step brings them back."""
        document = self._workspace.document
        update_settings(document, words=str(source or ""))
        states = (Review.RAW, Review.DRAFT) if new_words else (Review.RAW,)
        marked = {i: with_word_standard(s, source) for i, s in enumerate(document) if review_of(s) in states}
        changed = {index: [sentence] for index, sentence in marked.items() if sentence != document[index]}
        drafts = [index for index in changed if review_of(document[index]) is Review.DRAFT]
        title = source.title if source else PARSERS_OWN
        document.edit(f"Split words as {title}", changed)
        self._drafting.start((document[index] for index in drafts), new_words=True)
        again = f" It splits {counted(len(drafts), 'untouched draft')} again." if drafts else ""
        self._workspace.notify(f"This document's Chinese words now follow {title}.{again}")

    def _fill(self) -> None:
        self.clear()
        present = document_words(self._workspace.document)
        for source in (None, *word_standards()):
            action = self.addAction(source.title if source else PARSERS_OWN)
            action.setActionGroup(self._group)
            action.setCheckable(True)
            action.setChecked(source == present)
            action.triggered.connect(partial(self._choose, source))

    def _choose(self, source: WordStandard | None, _checked: bool = True) -> None:
        self.switch(source)
