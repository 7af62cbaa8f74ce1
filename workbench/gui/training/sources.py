"""What a model is to learn from: the open document, and any files that are added to it."""

from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from workbench.gui.file_dialogs import choose_file
from workbench.gui.messages import plain_label


class Sources(QWidget):
    def __init__(self, in_document: str, kinds: str) -> None:
        super().__init__()
        self._in_document, self._kinds = in_document, kinds
        self.files: tuple[Path, ...] = ()
        self.label = plain_label(in_document, wrap=True)
        self.add_file = QPushButton("Add a file…", autoDefault=False)
        self.add_file.clicked.connect(self._add_file)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        row.addWidget(self.label, 1)
        row.addWidget(self.add_file)

    def _add_file(self) -> None:
        if path := choose_file(self, "Another file to learn from", self._kinds):
            self.files = tuple(dict.fromkeys([*self.files, path.absolute()]))
            self.label.setText(", ".join([self._in_document, *(file.name for file in self.files)]))
