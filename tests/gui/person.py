"""Works an editor pane through real mouse, key and input-method events."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from workbench.document.document import Document
from workbench.treebank.rawtext import raw_sentences
from workbench.treebank.review import pins_of
from workbench.treebank.sentence import NodeId, Sentence, Word

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
PATIENCE = 300_000


class Person:
    def __init__(self, frame, pane, qtbot, press):
        self.frame, self.workspace, self.qtbot, self._press = frame, frame.workspace, qtbot, press
        self.pane = pane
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


class Linguist(Person):
    """Works with the parser, in the whole window."""

    def __init__(self, window, pipeline, qtbot, press):
        super().__init__(window, window.editor, qtbot, press)
        self.window, self.pipeline = window, pipeline

    def drafts(self, *lines):
        blocks = raw_sentences("\n".join(lines), layout="tokens", prefix="s")
        return [draft for [draft] in self.pipeline.draft(blocks)]

    def open_drafts(self, *lines):
        self.open(*self.drafts(*lines))
        self.wait()

    def wait(self):
        """Until the parser has nothing more to say."""
        window = self.window

        def is_quiet():
            opinions = window.opinions
            heard = opinions.words or opinions.problem or not opinions.wanted
            return bool(heard) and not (window.reparsing.busy or window.drafting.busy)

        self.qtbot.waitUntil(is_quiet, timeout=PATIENCE)
        QApplication.processEvents()

    def arc(self, number):
        word = self.workspace.sentence.words[number - 1]
        return word.head, word.deprel

    def pins(self):
        return sorted(map(str, pins_of(self.workspace.sentence)))

    def marked(self, layer):
        return [mark.node.word for mark in self.workspace.marks.get(layer, ())]

    def push(self, button):
        self.qtbot.mouseClick(button, LEFT)
