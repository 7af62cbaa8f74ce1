"""The window that follows a training run, and ends with what it gained. Editing goes on beside it."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.messages import counted, plain_label
from workbench.gui.training.curves import Curves
from workbench.gui.training.runner import Retraining
from workbench.training.progress import TOO_FEW, Outcome

REDRAW_MILLISECONDS = 1500
_MEANINGS = {"Words": "Word boundaries", "UPOS": "Tags (UPOS)", "UAS": "Heads (UAS)", "LAS": "Arcs (LAS)"}


def progress_text(run: Retraining) -> str:
    seconds = run.seconds_left
    if seconds is None:
        return "getting ready…"
    if seconds < 5:
        return "finishing…"
    left = f"{5 * round(seconds / 5)} seconds" if seconds < 90 else f"{round(seconds / 60)} minutes"
    return f"{run.share_done:.0%}, about {left} left"


class Monitor(QDialog):
    switch_requested = Signal(str, bool)
    """The new model's name, and whether untouched drafts are to be split into words again."""

    def __init__(self, run: Retraining, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._run, self._name = run, name
        self.setWindowTitle("Training")
        self.resize(720, 440)
        self.heading = plain_label(f"Training {name}", role="heading", wrap=True)
        self.status = plain_label(role="muted", wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = QProgressBar(textVisible=False)
        self.curves = Curves()
        self.scores = QGridLayout()
        self.scores.setHorizontalSpacing(28)
        self.report = QPlainTextEdit(readOnly=True)
        self.new_words = QCheckBox("Also split untouched drafts into words again")
        self.cancel = QPushButton("Cancel training", autoDefault=False)
        self.leave = QPushButton("Hide", autoDefault=False)
        self.switch = QPushButton("Switch and re-parse the drafts", autoDefault=False)
        self.switch.setProperty("role", "primary")
        self._lay_out()

        self._redraw = QTimer(self, interval=REDRAW_MILLISECONDS)
        self._redraw.timeout.connect(self._plot)
        self._redraw.start()
        self.cancel.clicked.connect(run.cancel)
        self.cancel.clicked.connect(self.close)
        self.leave.clicked.connect(self.close)
        self.switch.clicked.connect(self._switch)
        run.progressed.connect(self._show_progress)
        run.finished.connect(self._show_outcome)
        run.failed.connect(self._show_failure)
        self._show_progress()

    def _lay_out(self) -> None:
        buttons = QHBoxLayout()
        buttons.addWidget(self.new_words)
        buttons.addStretch()
        for button in (self.cancel, self.leave, self.switch):
            buttons.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(10)
        for widget in (self.heading, self.status, self.bar):
            layout.addWidget(widget)
        layout.addLayout(self.scores)
        layout.addWidget(self.curves, 1)
        layout.addWidget(self.report, 1)
        layout.addLayout(buttons)
        self.leave.setFocus()  # A stray space must not cancel the run.
        for hidden in (self.report, self.new_words, self.switch):
            hidden.hide()

    def _plot(self) -> None:
        if not self._run.running:
            self._redraw.stop()
        if self.isVisible() or not self._run.running:
            self.curves.plot(self._run.steps, self._run.epochs)

    def _show_progress(self) -> None:
        if self._run.running:
            self.bar.setRange(0, 1000 if self._run.steps else 0)
            self.bar.setValue(round(1000 * self._run.share_done))
            self.status.setText(f"{progress_text(self._run).capitalize()}\n{self._run.note}")

    def _end(self, heading: str, status: str) -> None:
        self.heading.setText(heading)
        self.status.setText(status)
        self.leave.setText("Close")
        self.bar.hide()
        self.cancel.hide()
        self._plot()

    def _show_failure(self, cause: str, report: str) -> None:
        self._end("Training failed", f"{cause}\nNo model was made, and your document is unchanged.")
        self.curves.hide()
        self.report.setPlainText(report)
        self.report.setVisible("\n" in report)
        self.adjustSize()

    def _show_outcome(self, outcome: Outcome) -> None:
        lines = [f"It learnt from {counted(outcome.learnt, 'sentence')}."]
        if outcome.new_labels:
            lines.append(
                f"New labels: {', '.join(outcome.new_labels[:20])}{'…' if outcome.new_labels[20:] else ''}."
            )
        held_out = f"The scores are on {counted(outcome.held_out, 'approved sentence')} that it never saw."
        self._end(
            f"{Path(outcome.folder).name} is ready",
            " ".join([*lines, held_out if outcome.after else TOO_FEW]),
        )
        self._fill_scores(outcome)
        self.leave.setText("Keep the present model")
        self.new_words.setChecked(outcome.after.get("Words", 0) > outcome.before.get("Words", 0))
        self.new_words.show()
        self.switch.show()

    def _fill_scores(self, outcome: Outcome) -> None:
        heading = ["", "Before", "After", "Change"] if outcome.before else ["", "Score"]
        rows = [heading] if outcome.after else []
        for metric, after in outcome.after.items():
            before = outcome.before.get(metric)
            figures = (
                [f"{after:.1f}"]
                if before is None
                else [f"{before:.1f}", f"{after:.1f}", f"{after - before:+.1f}"]
            )
            rows.append([_MEANINGS.get(metric, metric), *figures])
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                self.scores.addWidget(plain_label(cell, role="" if row else "muted"), row, column, side)
        self.scores.setColumnStretch(4, 1)

    def _switch(self) -> None:
        self.close()
        self.switch_requested.emit(self._name, self.new_words.isChecked())
