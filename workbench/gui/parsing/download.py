"""Asks before a full-size encoder is downloaded, and shows the download. A child process does the work."""

from PySide6.QtCore import QProcess, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QVBoxLayout, QWidget

from workbench.gui.child import last_words, start_command
from workbench.gui.messages import dialog_buttons, plain_label
from workbench.pipeline.spec import PipelineSpec
from workbench.store.catalog import ModelInfo, installed_models


def is_ready(model: str | None, parent: QWidget) -> bool:
    """Whether a model, or a mix of them, can be used. Anything that it has to download is offered first."""
    names = PipelineSpec.read(model or "").models
    for about in installed_models():
        if about.name in names and about.awaits_download:
            dialog = DownloadDialog(about, parent)
            accepted = dialog.exec()
            dialog.deleteLater()
            if not accepted:
                return False
    return True


class DownloadDialog(QDialog):
    confirmed = Signal()

    def __init__(self, model: ModelInfo, parent: QWidget) -> None:
        super().__init__(parent)
        assert model.base
        self._name, self._base = model.name, model.base
        self._process = QProcess(self)
        self.setWindowTitle("Download an encoder")
        self.setMinimumWidth(480)
        need = f"{model.name} needs the encoder {model.base} from Hugging Face. After that it works offline."
        self.explanation = plain_label(need, wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.status = plain_label(role="muted")
        self.problem = plain_label(role="error", wrap=True)
        buttons = dialog_buttons(self, "Download", self.confirmed)
        self.start = buttons.button(QDialogButtonBox.StandardButton.Ok)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(10)
        for widget in (self.explanation, self.bar, self.status, self.problem, buttons):
            layout.addWidget(widget)
        self._show_running(False)
        self.confirmed.connect(self._download)
        self.rejected.connect(self._stop)
        self._process.readyReadStandardOutput.connect(self._follow)
        self._process.finished.connect(self._end)

    def _download(self) -> None:
        self._show_running(True)
        self.bar.setMaximum(0)
        self.status.setText("Connecting…")
        start_command(self._process, ["models", f"--download={self._name}", "--events"])

    def _follow(self) -> None:
        while self._process.canReadLine():
            if (line := bytes(self._process.readLine().data()).strip()).isdigit():
                self.bar.setMaximum(100)
                self.bar.setValue(int(line))
                megabytes = self._base.megabytes
                self.status.setText(f"{int(line) * megabytes // 100:,} of {megabytes:,} MB")

    def _end(self, code: int, status: QProcess.ExitStatus) -> None:
        if code == 0 and status == QProcess.ExitStatus.NormalExit:
            self.accept()
        else:
            report = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            self._show_running(False, last_words(report) or "The download stopped.")
            self.start.setText("Try again")

    def _stop(self) -> None:
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.blockSignals(True)
            self._process.kill()
            self._process.waitForFinished()
            self._base.remove_partial_download()

    def _show_running(self, running: bool, problem: str = "") -> None:
        self.start.setEnabled(not running)
        self.bar.setVisible(running)
        self.status.setVisible(running)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.adjustSize()
