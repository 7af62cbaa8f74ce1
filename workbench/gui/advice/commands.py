"""The person's answers to the parser: take one of its choices, confirm a word, lift pins, adopt a tree."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.gui.actions import Actions
from workbench.gui.actions.advice import ARC_CHOICES, TAG_CHOICES
from workbench.gui.advice.alternatives import AlternativesDialog
from workbench.gui.advice.opinions import Opinions, pins_in_order
from workbench.gui.editor.changes import apply_edit
from workbench.gui.messages import counted
from workbench.gui.workspace import Workspace
from workbench.pipeline.opinions import WordOpinion
from workbench.scheduler.eligibility import takes_advice
from workbench.scheduler.inference import Inference
from workbench.scheduler.reparsing import Reparsing
from workbench.treebank import edits
from workbench.treebank.review import Pin, takes_pins
from workbench.treebank.sentence import NodeId, Sentence

_NO_OPINION = WordOpinion(1, 1, (), ())


class AdviceCommands(QObject):
    def __init__(
        self,
        workspace: Workspace,
        actions: Actions,
        inference: Inference,
        opinions: Opinions,
        reparsing: Reparsing,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._inference = inference
        self._opinions = opinions
        self._reparsing = reparsing
        self._window = parent
        for rank, action in enumerate(ARC_CHOICES):
            actions.bind(action, partial(self._take_arc, rank), partial(self._offers, "arcs", rank))
        for rank, action in enumerate(TAG_CHOICES):
            actions.bind(action, partial(self._take_tag, rank), partial(self._offers, "tags", rank))
        actions.bind(
            "pins.confirm", self._confirm, lambda: takes_pins(self._sentence) and not self._node.empty
        )
        actions.bind("pins.lift", lambda: self.lift(self.word_pins()), lambda: bool(self.word_pins()))
        actions.bind("pins.lift_all", lambda: self.lift(self._pins()), lambda: bool(self._pins()))
        actions.bind("advice.alternatives", self._show_alternatives, lambda: takes_advice(self._sentence))

    def word_pins(self) -> list[Pin]:
        return [pin for pin in self._pins() if NodeId(pin.word) == self._workspace.selected]

    def lift(self, pins: Collection[Pin]) -> None:
        self._workspace.edit(f"Lift {counted(len(pins), 'pin')}", lambda s: edits.lift_pins(s, pins))

    @property
    def _sentence(self) -> Sentence:
        assert self._workspace.sentence is not None
        return self._workspace.sentence

    @property
    def _node(self) -> NodeId:
        assert self._workspace.selected is not None
        return self._workspace.selected

    @property
    def _opinion(self) -> WordOpinion:
        return self._opinions.selected or _NO_OPINION

    def _pins(self) -> list[Pin]:
        return pins_in_order(self._workspace.sentence) if self._workspace.sentence else []

    def _offers(self, choices: str, rank: int) -> bool:
        return rank < len(getattr(self._opinion, choices))

    def _name(self, verb: str) -> str:
        return f"{verb} “{self._sentence.node(self._node).form}”"

    def _take_arc(self, rank: int) -> None:
        node, (head, deprel, _) = self._node, self._opinion.arcs[rank]
        apply_edit(
            self._workspace, self._name("Attach"), lambda s: edits.attach(s, node.word, head, deprel), node
        )

    def _take_tag(self, rank: int) -> None:
        node, upos = self._node, self._opinion.tags[rank].upos
        apply_edit(
            self._workspace, self._name("Tag"), lambda s: edits.set_column(s, node, "upos", upos), node
        )

    def _confirm(self) -> None:
        self._workspace.edit(self._name("Confirm"), lambda s: edits.confirm_word(s, self._node.word))

    def _show_alternatives(self) -> None:
        dialog = AlternativesDialog(self._workspace, self._inference, self._window)
        dialog.chosen.connect(self._adopt)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _adopt(self, tree: Sentence) -> None:
        with self._reparsing.paused():
            apply_edit(self._workspace, "Adopt an alternative tree", lambda s: edits.adopt_arcs(s, tree))
