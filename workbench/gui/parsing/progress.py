"""The status bar's view of the parser at work."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from workbench.gui.actions import Actions
from workbench.gui.buttons import ActionButton
from workbench.gui.messages import plain_label
from workbench.scheduler.drafting import Drafting

STEPS = 1000


class ParseProgress(QWidget):
    def __init__(self, drafting: Drafting, actions: Actions) -> None:
        super().__init__()
        self._drafting = drafting
        self.label = plain_label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(180)
        self.cancel = ActionButton(actions["parse.cancel"], "Cancel")
        self.cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 0, 0, 0)
        layout.setSpacing(10)
        for widget in (self.bar, self.cancel, self.label):
            layout.addWidget(widget, 0, Qt.AlignmentFlag.AlignVCenter)
        layout.addStretch()
        drafting.changed.connect(self._show)

    def _show(self) -> None:
        drafting = self._drafting
        self.setVisible(drafting.busy)
        self.label.setText(
            "Loading the model…" if drafting.loading else f"Parsing: {drafting.share_done:.0%}"
        )
        self.bar.setMaximum(STEPS if drafting.share_done or not drafting.busy else 0)
        self.bar.setValue(round(drafting.share_done * STEPS))
