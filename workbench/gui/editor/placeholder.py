"""The message shown in place of the diagram when there is no tree to draw."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QPushButton, QVBoxLayout, QWidget

from workbench.gui.messages import plain_label
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence


class Placeholder(QFrame):
    """Stands in for the tree of raw text, of a block that cannot be read, and of an empty document."""

    def __init__(self, viewport: QWidget, annotate: QAction, show_source: QAction) -> None:
        super().__init__(viewport)
        self._annotate, self._show_source = annotate, show_source
        self._action: QAction | None = None
        self.heading, self.body = plain_label(role="heading"), plain_label(role="muted", wrap=True)
        self.button = QPushButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.clicked.connect(self._act)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(60, 10, 60, 10)
        layout.setSpacing(10)
        layout.addStretch()
        for label in (self.heading, self.body):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(label)
        layout.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignCenter)
        layout.addStretch()

    def show_if_no_tree(self, sentence: Sentence | None) -> bool:
        """Shows itself if there is no tree to draw, and says whether it did."""
        if sentence is None:
            self._show_message("No sentences yet", "Append some text, or paste sentences into the list.")
        elif sentence.problem:
            body = f"Line {sentence.problem_line + 1} of its CoNLL-U: {sentence.problem}.\n"
            body += "It is saved back exactly as it was."
            self._show_message("This sentence cannot be read", body, "Mend the CoNLL-U", self._show_source)
        elif review_of(sentence) is Review.RAW:
            body = "Its trees will appear here once the parser has reached it."
            self._show_message(
                "This text is not parsed yet", body, "Annotate it without the parser", self._annotate
            )
        else:
            self.hide()
        return not self.isHidden()

    def _show_message(self, heading: str, body: str, offer: str = "", action: QAction | None = None) -> None:
        self.heading.setText(heading)
        self.body.setText(body)
        self.button.setText(offer)
        self.button.setVisible(action is not None)
        self._action = action
        self.show()

    def _act(self) -> None:
        if self._action and not self._action.isChecked():
            self._action.trigger()
