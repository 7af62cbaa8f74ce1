"""Asks for some lines of text, and stays open until they are acceptable."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QVBoxLayout, QWidget

from workbench.errors import WorkbenchError
from workbench.gui.messages import dialog_buttons, plain_label


class LinesDialog(QDialog):
    """`apply` gets the text. If it raises a WorkbenchError, that is shown and nothing typed is lost."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        hint: str,
        verb: str,
        apply: Callable[[str], object],
        text: str = "",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._apply = apply
        self.box = QPlainTextEdit(tabChangesFocus=True)
        self.box.setPlainText(text)
        self.box.moveCursor(QTextCursor.MoveOperation.End)
        self.box.setAccessibleName(title)
        self.problem = plain_label(role="error", wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setSpacing(12)
        layout.addWidget(plain_label(hint, role="muted", wrap=True))
        layout.addWidget(self.box, 1)
        layout.addWidget(self.problem)
        layout.addWidget(dialog_buttons(self, verb))
        self.problem.hide()
        self.resize(640, 320)
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(key), self).activated.connect(self.accept)
        self.finished.connect(self.deleteLater)

    def accept(self) -> None:
        try:
            # `toPlainText` would turn no-break spaces into ordinary ones.
            self._apply(self.box.document().toRawText().replace("\u2029", "\n"))
        except WorkbenchError as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
        else:
            super().accept()
