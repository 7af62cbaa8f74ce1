"""What the learner has saved so far: a line in the status bar, and the panel that it opens."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from workbench.gui.actions import Actions
from workbench.gui.buttons import ActionButton
from workbench.gui.learning.plot import CorrectionPlot
from workbench.gui.messages import counted, plain_label
from workbench.gui.workspace import Workspace
from workbench.scheduler.learning import Learning
from workbench.training.online.corrections import Corrections, is_retraining_better, recent

_OFF = "Learning is off for this document."
_WAITING = "Approve a sentence, and the parser learns it for the drafts that follow."
_UNTRUSTED = "The base model has been better lately, so it drafts, with your lemmas and word boundaries."
_RETRAIN = "Retraining would now gain more, as it also teaches the encoder."


class LearningPanel(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions, learning: Learning) -> None:
        super().__init__()
        self._workspace, self._actions, self._learning = workspace, actions, learning
        self._has_suggested = False
        self.indicator = QPushButton()
        self.indicator.setProperty("role", "link")
        self.indicator.setToolTip("Show or hide what has been learnt")
        self.plot = CorrectionPlot()
        self.status = plain_label(role="muted", wrap=True)
        self.keep = ActionButton(actions["learning.keep"], "Keep as a model…")
        self.retrain = ActionButton(actions["training.retrain"], "Retrain…")
        buttons = QHBoxLayout()
        for button in (self.keep, self.retrain):
            buttons.addWidget(button)
        for each in (self.indicator, self.keep, self.retrain):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 8, 10, 8)
        layout.setSpacing(6)
        layout.addWidget(self.plot)
        layout.addWidget(self.status)
        layout.addLayout(buttons)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

        actions.bind("learning.show", self._turn)
        self.indicator.clicked.connect(actions["learning.show"].trigger)
        learning.changed.connect(self._show)
        workspace.document_replaced.connect(self._forget_suggestion)

    def _turn(self, on: bool) -> None:
        self.setVisible(on)
        if on:
            self._workspace.reveal_requested.emit(self)

    def _forget_suggestion(self) -> None:
        self._has_suggested = False

    def _show(self) -> None:
        progress = self._learning.progress
        self.indicator.setVisible(bool(progress.corrections or progress.pending) or not self.isHidden())
        self.indicator.setText(_headline(progress.corrections, progress.pending))
        self.plot.show_corrections(progress.corrections)
        suggests = (
            is_retraining_better(progress.corrections, progress.approved_words) and not progress.pending
        )
        self.status.setText(f"{self._status()} {_RETRAIN}" if suggests else self._status())
        if suggests and not self._has_suggested and self._workspace.document.is_modified:
            self._has_suggested = True
            self._workspace.notify(
                _RETRAIN, offer="Retrain…", accept=self._actions["training.retrain"].trigger
            )

    def _status(self) -> str:
        learning, progress = self._learning, self._learning.progress
        if not learning.enabled:
            return _OFF
        if learning.problem or not progress.corrections:
            return learning.problem or _WAITING
        learnt = f"{progress.parser} has learnt {counted(len(progress.corrections), 'sentence')}."
        return learnt if progress.trusted else f"{learnt} {_UNTRUSTED}"


def _headline(corrections: Sequence[Corrections], pending: int) -> str:
    if pending > 1:
        return f"Learning: {pending:,} to go"
    lately = recent(corrections)
    saved = 1 - lately.needed / lately.needed_by_base if lately.needed_by_base >= 10 else 0
    return f"Learnt {len(corrections):,}" + (f": {saved:.0%} fewer corrections" if saved >= 0.05 else "")
