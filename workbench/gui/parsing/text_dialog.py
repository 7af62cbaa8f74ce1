"""Asks for raw text, typed or from a file, and for how to read it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.errors import WorkbenchError
from workbench.gui.file_dialogs import TEXTS, cause_of, choose_file
from workbench.gui.messages import dialog_buttons, plain_label, shortened
from workbench.gui.parsing.choices import encoding_choice
from workbench.gui.parsing.text_form import RawText, TextForm
from workbench.gui.worker import Worker
from workbench.treebank.extraction import ExtractedText, TextFormat, read_text

PREVIEW_CHARACTERS = 10_000


class TextDialog(QDialog):
    confirmed = Signal()
    """The owner reads `value()`, and calls `accept()` once it has taken the text."""

    def __init__(self, title: str, verb: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._reader = Worker(self)
        self._path: Path | None = None
        self._file_text = ""
        self.form = TextForm()
        self.source = plain_label("Paste text below, or take it from a file.", role="muted", wrap=True)
        self.problem = plain_label(role="error", wrap=True)
        self.encoding = encoding_choice()
        self._encoding_label = plain_label("Encoding", role="muted")
        self.form.options.addWidget(self._encoding_label)
        self.form.options.addWidget(self.encoding)
        browse = QPushButton("Choose a file…", autoDefault=False)
        buttons = dialog_buttons(self, verb, self.confirmed)
        self.confirm = buttons.button(QDialogButtonBox.StandardButton.Ok)

        top = QHBoxLayout()
        top.addWidget(self.source, 1)
        top.addWidget(browse)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(12)
        layout.addLayout(top)
        layout.addWidget(self.form, 1)
        layout.addWidget(self.problem)
        layout.addWidget(buttons)
        for widget in (self.problem, self.encoding, self._encoding_label):
            widget.hide()
        self.confirm.setEnabled(False)
        self.form.setFocus()
        self.resize(760, 500)

        browse.clicked.connect(self._browse)
        self.encoding.currentTextChanged.connect(self._read)
        self.form.box.textChanged.connect(lambda: self.confirm.setEnabled(bool(self.form.text.strip())))
        self.form.box.submitted.connect(self.confirm.click)
        self.finished.connect(self._reader.stop)

    def load(self, path: Path) -> None:
        self._path = path
        self.form.box.setReadOnly(True)
        self.form.box.setPlaceholderText("")
        self.encoding.show()
        self._encoding_label.show()
        with QSignalBlocker(self.encoding):
            self.encoding.setEditText("")
        self._read("")

    def value(self) -> RawText:
        typed = self.form.value()
        return replace(typed, text=self._file_text, name=self._path.stem) if self._path else typed

    def _browse(self) -> None:
        if path := choose_file(self, "Choose a text", TEXTS):
            self.load(path)

    def _read(self, encoding: str) -> None:
        if self._path:
            self.confirm.setEnabled(False)
            self.source.setText(f"Reading {self._path.name}…")
            job = partial(read_text, self._path, encoding.strip() or None)
            self._reader.run(
                job, partial(self._show_text, self._path), partial(self._show_problem, self._path)
            )

    def _show_text(self, path: Path, extracted: ExtractedText) -> None:
        self._file_text, text_format, encoding, omissions = extracted
        read_as = "" if text_format is TextFormat.PLAIN else f", read as {text_format}"
        advice = "If they look wrong, change the encoding." if encoding else omissions
        self.source.setText(f"{path.name}: {len(self._file_text):,} characters{read_as}. {advice}".strip())
        for widget in (self.encoding, self._encoding_label):
            widget.setVisible(encoding is not None)
        self.form.box.setPlainText(shortened(self._file_text.lstrip(), PREVIEW_CHARACTERS))
        self.problem.setText(f"{path.name} has no text in it.")
        self.problem.setVisible(not self._file_text.strip())
        if encoding and self.encoding.currentText().strip() != encoding:
            with QSignalBlocker(self.encoding):
                self.encoding.setEditText(encoding.lower())

    def _show_problem(self, path: Path, error: Exception) -> None:
        if not isinstance(error, WorkbenchError | OSError):
            raise error
        self.source.setText(path.name)
        self.form.box.clear()
        self.problem.setText(cause_of(error))
        self.problem.show()
