"""Opening the lessons from the main window, and checking an answer on a practice sheet."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions, key_text
from workbench.gui.workspace import Level, Mark, Workspace
from workbench.lessons.examples import Example, bundled_examples
from workbench.lessons.exercises import is_exercise, is_graded, key_of
from workbench.lessons.marking import Marked
from workbench.scheduler.inference import Inference
from workbench.treebank.sentence import NodeId, Sentence

if TYPE_CHECKING:
    from workbench.gui.lessons.window import LessonsWindow


class LessonCommands(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, inference: Inference, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace, self._inference, self._parent = workspace, inference, parent
        self._key = key_text(actions.rows["lessons.check"].keys[0])
        self.window: LessonsWindow | None = None
        actions.bind("lessons.open", self._open, self._allows_help)
        actions.bind("lessons.send", self._send, self._allows_help)
        actions.bind("lessons.check", self._check, lambda: _is_practice(workspace.sentence))
        workspace.document_replaced.connect(self._introduce_sheet)

    def shut_down(self) -> None:
        if self.window:
            self.window.close()

    def _allows_help(self) -> bool:
        return not (self._workspace.sentence and is_graded(self._workspace.sentence))

    def _open(self, example: Example | None = None) -> None:
        if self.window is None:
            from workbench.gui.lessons.window import LessonsWindow

            self.window = LessonsWindow(self._workspace, self._inference, self._parent)
            example = example or bundled_examples()[0]
        if example:
            self.window.show_example(example)
        self.window.show()
        self.window.raise_()
        self.window.activateWindow()

    def _send(self) -> None:
        if sentence := self._workspace.sentence:
            self._open(Example((sentence,)))

    def _introduce_sheet(self) -> None:
        sentence = self._workspace.sentence
        if _is_practice(sentence):
            self._workspace.notify(
                f"This is a practice sheet. Draw each tree, and press {self._key} to check it."
            )
        elif sentence and is_exercise(sentence):
            self.shut_down()
            self._workspace.notify(
                "This is a graded sheet, so the parser's help is off. Save it when you are done."
            )

    def _check(self) -> None:
        workspace = self._workspace
        try:
            sheet = {id(s): Marked.of(s, key_of(s)) for s in workspace.document if _is_practice(s)}
        except WorkbenchError as error:
            workspace.notify(str(error), Level.WARNING)
            return
        here = sheet[id(workspace.sentence)]
        workspace.set_marks("feedback", _feedback(here))
        verdict = (
            "This tree is right."
            if here.arcs == here.words
            else f"{here.arcs} of {here.words} arcs are right."
        )
        right, total = sum(each.arcs for each in sheet.values()), sum(each.words for each in sheet.values())
        workspace.notify(f"{verdict} The whole sheet: {right} of {total}, or {right / total:.0%}.")


def _is_practice(sentence: Sentence | None) -> bool:
    return sentence is not None and is_exercise(sentence) and not is_graded(sentence)


def _feedback(marked: Marked) -> Iterator[Mark]:
    """It says where an answer is wrong, and leaves the right one to be found."""
    for words, message, level in (
        (marked.wrong_heads, "This word belongs under another head.", Level.ERROR),
        (marked.wrong_labels, "The head is right, but not the relation.", Level.WARNING),
        (marked.unanswered, "This word has no head yet.", Level.WARNING),
    ):
        yield from (Mark(NodeId(word), message, level, arc=True) for word in sorted(words))
