"""The window's view of re-parsing: its switch, what it changed, and why it failed."""

from PySide6.QtCore import QObject

from workbench.gui.actions import Actions
from workbench.gui.advice.knock_on import knock_on_marks
from workbench.gui.settings import bool_setting, settings
from workbench.gui.workspace import Level, Mark, Workspace
from workbench.scheduler.redrafting import Redrafting
from workbench.scheduler.reparsing import Reparsing
from workbench.treebank.sentence import Sentence

_SETTING = "parser/reparse"


class ReparsingView(QObject):
    def __init__(
        self,
        workspace: Workspace,
        actions: Actions,
        reparsing: Reparsing,
        redrafting: Redrafting,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._actions, self._reparsing = workspace, actions, reparsing
        self._marks: list[Mark] | None = None
        reparsing.enabled = bool_setting(_SETTING, True)
        actions["pins.reparse"].setChecked(reparsing.enabled)
        actions.bind("pins.reparse", self._turn)
        for queue in (reparsing, redrafting):
            queue.answered.connect(self._compare)
            queue.changed.connect(self._show_marks)
        reparsing.failed.connect(self._report)

    def _turn(self, on: bool) -> None:
        settings().setValue(_SETTING, on)
        self._reparsing.enabled = on
        if not on:
            self._reparsing.cancel()

    def _compare(self, edited: Sentence, reparsed: Sentence) -> None:
        """Now, because the edit's own marks go when the sentence is replaced."""
        if edited is self._workspace.sentence and edited.forms == reparsed.forms:
            self._marks = knock_on_marks(edited, reparsed, self._workspace.marks.get("changed", ()))

    def _show_marks(self) -> None:
        if self._marks is not None:
            self._workspace.set_marks("changed", self._marks)
            self._marks = None

    def _report(self, problem: str) -> None:
        text = f"Your edit is kept, but the sentence was not parsed again. {problem}"
        self._workspace.offer_withdrawn.emit(self._choose_model)
        self._workspace.notify(text, Level.WARNING, "Choose a model…", self._choose_model)

    def _choose_model(self) -> None:
        self._actions.trigger("training.models")
