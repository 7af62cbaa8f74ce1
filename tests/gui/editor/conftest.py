"""The editor pane on a bare frame, worked through real mouse, key and input-method events."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from workbench.document.document import Document
from workbench.gui.editor.pane import EditorPane
from workbench.treebank.sentence import NodeId, Sentence, Word

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Person:
    def __init__(self, frame, qtbot, press):
        self.frame, self.workspace, self.qtbot, self._press = frame, frame.workspace, qtbot, press
        self.pane = EditorPane(frame.workspace, frame.commands, frame)
        frame.setCentralWidget(self.pane)
        self.pane.show()
        self.diagram, self.viewport = self.pane.diagram, self.pane.diagram.viewport()
        QApplication.processEvents()
        self.pane.setFocus()

    @property
    def field(self):
        return self.pane.fields.current

    def open(self, *sentences):
        self.workspace.set_document(Document.untitled("test", sentences))

    def open_chain(self, size, form="word{}"):
        words = [Word(NodeId(n), form.format(n), head=n - 1, deprel="dep") for n in range(1, size + 1)]
        self.open(Sentence(words))

    def column(self, name):
        return [node.column(name) for node in self.workspace.sentence.nodes]

    def at(self, box):
        return self.diagram.to_screen(box).center().toPoint()

    def word(self, node, column="form"):
        return self.at(self.diagram.shapes.nodes[NodeId.parse(str(node))].text_of(column).box)

    def label(self, node, below=False):
        arcs = self.diagram.shapes.arcs
        return self.at(
            next(s for s in arcs if (s.arc.dependent.word, s.arc.below) == (node, below)).label.box
        )

    def sees(self, node):
        box = self.diagram.to_screen(self.diagram.shapes.nodes[NodeId(node)].box)
        return self.viewport.rect().contains(box.toRect())

    def click(self, position, modifier=PLAIN):
        self.qtbot.mouseClick(self.viewport, LEFT, modifier, position)

    def pick_up(self, position, modifier=PLAIN):
        self.qtbot.mousePress(self.viewport, LEFT, modifier, position)
        self.qtbot.mouseMove(self.viewport, position + QPoint(15, -15))

    def drop(self, position):
        self.qtbot.mouseMove(self.viewport, position)
        self.qtbot.mouseRelease(self.viewport, LEFT, PLAIN, position)

    def drag(self, start, end, modifier=PLAIN):
        self.pick_up(start, modifier)
        self.drop(end)

    def press(self, *keys):
        for key in keys:
            self._press(key)

    def type(self, text):
        for character in text:
            self.qtbot.keyClicks(QApplication.focusWidget(), character)

    def answer(self, key, text):
        self.press(key)
        self.type(text)
        self.press("Return")

    def select(self, node):
        self.workspace.select(NodeId.parse(str(node)))

    def compose(self, preedit, commit=""):
        event = QInputMethodEvent(preedit, [])
        event.setCommitString(commit)
        QApplication.sendEvent(QApplication.focusWidget(), event)


@pytest.fixture
def person(frame, qtbot, press):
    """Looking at "The cat chased a mouse ." """
    return Person(frame, qtbot, press)
