"""Words over the diagram: what the marks mean, and why there is no tree. Neither moves the diagram."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QVBoxLayout, QWidget

from workbench.drawing.shapes import Box
from workbench.gui.editor.marks import Marks, styled_marks
from workbench.gui.figures.canvas import QtCanvas
from workbench.gui.messages import plain_label
from workbench.gui.theme import theme
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import NodeId, Sentence

MOST_MESSAGES = 3
MARGIN = 8


class MarkCaptions(QWidget):
    """The marks' messages, along the bottom: the selected word's first, then the gravest."""

    def __init__(self, viewport: QWidget) -> None:
        super().__init__(viewport)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.labels = [_Caption(self) for _ in range(MOST_MESSAGES)]

    def show_marks(self, marks: Marks, sentence: Sentence | None, selected: NodeId | None) -> None:
        forms = {word.id: word.form for word in sentence.nodes} if sentence and any(marks.values()) else {}
        told = [
            (mark, style) for mark, style in reversed(styled_marks(marks, theme().colors)) if mark.message
        ]
        told.sort(key=lambda pair: pair[0].node != selected)
        for number, label in enumerate(self.labels):
            label.setVisible(number < len(told))
            if number < len(told):
                mark, style = told[number]
                subject = f"{mark.node} “{forms[mark.node]}”: " if mark.node in forms else ""
                hidden = len(told) - MOST_MESSAGES if number == MOST_MESSAGES - 1 else 0
                label.tell(f"{subject}{mark.message}", f"  (and {hidden} more)" * (hidden > 0), style.fill)
        self.place()

    def place(self) -> None:
        viewport = self.parentWidget()
        assert viewport is not None
        y = 0
        for label in self.labels:
            if not label.isHidden():
                label.shorten_to(viewport.width() - 2 * MARGIN)
                label.move(MARGIN, y)
                y += label.height() + 3
        self.setGeometry(0, viewport.height() - y - 4, viewport.width(), y)


class _Caption(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setContentsMargins(9, 3, 9, 3)
        self.hide()
        self._message, self._ending, self._fill = "", "", ""

    def tell(self, message: str, ending: str, fill: str | None) -> None:
        self._message, self._ending, self._fill = " ".join(message.split()), ending, fill or ""
        self.update()

    def shorten_to(self, width: int) -> None:
        metrics = self.fontMetrics()
        room = width - 24 - metrics.horizontalAdvance(self._ending)
        self.setText(metrics.elidedText(self._message, Qt.TextElideMode.ElideRight, room) + self._ending)
        self.adjustSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            QtCanvas(painter).box(Box(0, 0, self.width(), self.height()), 6, self._fill, None, False)
        super().paintEvent(event)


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

    def stand_in_for(self, sentence: Sentence | None) -> bool:
        """Shows itself if there is no tree to draw, and says whether it did."""
        if sentence is None:
            self._say("No sentences yet", "Append some text, or paste sentences into the list.")
        elif sentence.problem:
            body = f"Line {sentence.problem_line + 1} of its CoNLL-U: {sentence.problem}.\n"
            body += "It is saved back exactly as it was."
            self._say("This sentence cannot be read", body, "Mend the CoNLL-U", self._show_source)
        elif review_of(sentence) is Review.RAW:
            body = "Its trees will appear here once the parser has reached it."
            self._say("This text is not parsed yet", body, "Annotate it without the parser", self._annotate)
        else:
            self.hide()
        return not self.isHidden()

    def _say(self, heading: str, body: str, offer: str = "", action: QAction | None = None) -> None:
        self.heading.setText(heading)
        self.body.setText(body)
        self.button.setText(offer)
        self.button.setVisible(action is not None)
        self._action = action
        self.show()

    def _act(self) -> None:
        if self._action and not self._action.isChecked():
            self._action.trigger()
