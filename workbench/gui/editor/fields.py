"""Manages the open popover, and tracks its word through scrolling, edits and re-parses."""

from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtWidgets import QWidget

from workbench.drawing.graph import DrawnArc
from workbench.drawing.shapes import Box
from workbench.gui.editor.diagram import EditableDiagram
from workbench.gui.editor.popover import Popover
from workbench.gui.editor.table import WordTable
from workbench.gui.workspace import Workspace
from workbench.treebank.changes import align_nodes
from workbench.treebank.sentence import NodeId, Sentence


class Fields(QObject):
    def __init__(
        self, workspace: Workspace, pane: QWidget, diagram: EditableDiagram, table: WordTable
    ) -> None:
        super().__init__(pane)
        self._workspace, self.pane, self.diagram, self._table = workspace, pane, diagram, table
        self.current: Popover | None = None
        self._in_table = False
        self._opened_on: Sentence | None = None
        self._renumbered: dict[NodeId, NodeId] | None = None
        diagram.view_changed.connect(self._follow)
        table.verticalScrollBar().valueChanged.connect(self._follow)
        workspace.moved.connect(self.close)
        workspace.current_changed.connect(self._realign)

    def open(self, field: Popover, node: NodeId, part: str, arc: DrawnArc | None = None) -> None:
        """Opens at a table cell if the user is working in the table, and on the diagram otherwise."""
        if self.current is None:  # One field may lead to the next, which then opens in the same view.
            self._in_table = self._table.hasFocus()
        self.close()
        self.diagram.propose(None)
        self.current, self._opened_on, self._renumbered = field, self._workspace.sentence, None
        field.closed.connect(self._forget)
        if not self._in_table:
            self.diagram.reveal(node)
        field.open(lambda: self._anchor(node, part, arc), self._table if self._in_table else self.diagram)

    def close(self) -> None:
        if self.current:
            self.current.dismiss()

    def present(self, node: NodeId) -> NodeId | None:
        """The ID that a node has now, given the one it had when the field opened. None if it is gone."""
        return node if self._renumbered is None else self._renumbered.get(node)

    def _realign(self) -> None:
        if self.current and self._opened_on and self._workspace.sentence:
            self._renumbered = align_nodes(self._opened_on, self._workspace.sentence)

    def _forget(self) -> None:
        if self.sender() is self.current:
            self.current = self._renumbered = None
            self.diagram.propose(None)

    def _follow(self) -> None:
        if self.current:
            self.current.follow()

    def _anchor(self, opened_as: NodeId, part: str, arc: DrawnArc | None) -> QRect | None:
        node = self.present(opened_as)
        if node is None:
            return None
        view = self._table if self._in_table else self.diagram
        rect = self._table.cell_rect(node, part) if self._in_table else self._on_diagram(node, part, arc)
        return None if rect is None else rect.translated(view.viewport().mapTo(self.pane, QPoint()))

    def _on_diagram(self, node: NodeId, part: str, arc: DrawnArc | None) -> QRect | None:
        """In line with the label that is being edited, and clear of both it and the word."""
        shapes = self.diagram.shapes
        if node not in shapes.nodes:
            return None
        word = shapes.nodes[node].box
        if part == "token":
            label = next((shape.label.box for shape in shapes.tokens if shape.token.first == node.word), word)
        else:
            label = next((shape.label.box for shape in shapes.arcs if shape.arc == arc), word)
        box = Box.around([word, label])._replace(left=label.left, right=label.right)
        return self.diagram.to_screen(box).toRect()
