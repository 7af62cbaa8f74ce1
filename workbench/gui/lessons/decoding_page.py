"""The lesson on graph decoding: a heat map of scores that can be changed, and two decoders step by step."""

from PySide6.QtWidgets import QDoubleSpinBox, QPushButton

from workbench.drawing.figure import Figure
from workbench.drawing.kit import Kit
from workbench.errors import WorkbenchError
from workbench.gui.lessons.page import Page
from workbench.gui.messages import plain_label, shortened
from workbench.lessons.arc_scores import LARGEST_SCORE, ArcScores, Cell
from workbench.lessons.decoding import Stage, chu_liu_edmonds_stages, eisner_stages, stage_figure
from workbench.lessons.study import Study

_DECODERS = {"Chu-Liu-Edmonds": chu_liu_edmonds_stages, "Eisner": eisner_stages}


class DecodingPage(Page):
    def __init__(self) -> None:
        super().__init__("Graph decoding", has_steps=True)
        self.scores: ArcScores | None = None
        self.is_edited = False
        self.stages: list[Stage] = []
        self._cell: Cell | None = None
        self.decoder = self.add_choice("Decoder", [(name, name) for name in _DECODERS])
        self._arc = plain_label(role="muted")
        self.score = QDoubleSpinBox(minimum=-LARGEST_SCORE, maximum=LARGEST_SCORE, decimals=1)
        self.score.setAccessibleName("Score of the chosen arc")
        self.score.setKeyboardTracking(False)
        self.reset = QPushButton("Restore the scores")
        for widget in (self._arc, self.score, self.reset):
            self.controls.addWidget(widget)
            self.controls.addSpacing(8)
        self.controls.addStretch()
        self.view.clicked.connect(self._choose)
        self.score.valueChanged.connect(self._edit)
        self.reset.clicked.connect(lambda: self.set_study(self.study) if self.study else None)

    def set_study(self, study: Study) -> None:
        self.study, self.scores, self.is_edited, self._cell = study, None, False, None
        try:
            self.scores = ArcScores.of(study)
        except WorkbenchError as error:
            self.fail(error)
        self.restart()

    def restart(self) -> None:
        """After a change of score, the last step shows what it did to the tree."""
        if self.scores:
            self.stages = list(_DECODERS[self.decoder.currentData()](self.scores))
            self.player.show_steps(len(self.stages), len(self.stages) if self.is_edited else 0)
            self.tell("")

    def refresh(self) -> None:
        cell, scores = self._cell, self.scores
        self.score.setVisible(cell is not None)
        self.reset.setVisible(self.is_edited)
        self._arc.setText("Click a score to change it")
        if cell and scores:
            word, head = (shortened(scores.names[number], 16) for number in cell)
            self._arc.setText(f"The arc from “{head}” to “{word}”")
            self.score.blockSignals(True)
            self.score.setValue(scores.values[cell])
            self.score.blockSignals(False)
        super().refresh()

    def figure(self, kit: Kit) -> Figure:
        return (
            stage_figure(kit, self.scores, self.stages[self.player.step], self._cell)
            if self.scores
            else Figure()
        )

    def _choose(self, key: Cell | int) -> None:
        """A word in the tree stands for its own arc."""
        if isinstance(key, int):
            head = self.stages[self.player.step].heads[key - 1]
            self._cell = None if head is None else (key, head)
        else:
            self._cell = key
        self.refresh()
        if self._cell:
            self.score.setFocus()
            self.score.selectAll()

    def _edit(self, value: float) -> None:
        if self.scores and self._cell:
            self.scores, self.is_edited = self.scores.changed(self._cell, value), True
            self.restart()
