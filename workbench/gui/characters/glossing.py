"""The command that writes pinyin and glosses into MISC, for the whole document and in one undo step."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject

from workbench.gui.actions import Actions
from workbench.gui.messages import counted
from workbench.gui.slices import Slices
from workbench.gui.workspace import Level, Workspace
from workbench.hanzi.concordance import characters_in
from workbench.hanzi.glossing import count_other_pinyin, glossed
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence

_DONE_AT_ONCE = 1000
"""Sentences that take about a second."""


class GlossCommands(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.slices = Slices(self)
        workspace.document_replaced.connect(self.slices.cancel)
        actions.bind("words.gloss", partial(self._start, mend_pinyin=False), self._is_chinese)

    def _is_chinese(self) -> bool:
        sentence = self._workspace.sentence
        return bool(sentence and characters_in(sentence.body))

    def _start(self, mend_pinyin: bool) -> None:
        if len(self._workspace.document) > _DONE_AT_ONCE:
            self._workspace.notify("Looking up pinyin and glosses…")
        self.slices.start(self._job(mend_pinyin))

    def _job(self, mend_pinyin: bool) -> Iterator[None]:
        document = self._workspace.document
        done: dict[Sentence, tuple[Sentence, int]] = {}

        def look_up(sentence: Sentence) -> tuple[Sentence, int]:
            if sentence not in done:
                done[sentence] = glossed(sentence, mend_pinyin=mend_pinyin), count_other_pinyin(sentence)
            return done[sentence]

        for sentence in list(document):
            look_up(sentence)
            yield
        # Sentences may have been edited or drafted meanwhile, so this takes the document as it is now.
        results = [look_up(sentence) for sentence in document]
        changes = {index: [new] for index, (new, _) in enumerate(results) if new != document[index]}
        document.edit("Mend pinyin" if mend_pinyin else "Write pinyin and glosses", changes)
        self._report(len(changes), sum(others for _, others in results), mend_pinyin)

    def _report(self, sentences: int, others: int, is_mended: bool) -> None:
        workspace = self._workspace
        if is_mended:
            workspace.notify(f"Replaced the Translit of {counted(others, 'word')}.")
            return
        report = "No Chinese word lacks its Translit or Gloss."
        if sentences:
            report = f"Wrote Translit and Gloss in {counted(sentences, 'sentence')}."
        if any(review_of(sentence) is Review.RAW for sentence in workspace.document):
            report += " Text that is not parsed yet has none."
        if others:
            report += f" Kept the Translit of {counted(others, 'word')} that the dictionary reads otherwise."
            workspace.notify(
                report, Level.WARNING, "Use the dictionary's", partial(self._start, mend_pinyin=True)
            )
        else:
            workspace.notify(report)
