"""Keeps the one open field beside its word, whatever happens to the sentence meanwhile."""

from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtWidgets import QWidget

from workbench.drawing.graph import Arc
from workbench.drawing.shapes import Box
from workbench.gui.editor.diagram import EditableDiagram
from workbench.gui.editor.popover import Popover
from workbench.gui.editor.table import WordTable
from workbench.gui.workspace import Workspace
from workbench.treebank.sentence import NodeId


class Fields(QObject):
    def __init__(
        self, workspace: Workspace, pane: QWidget, diagram: EditableDiagram, table: WordTable
    ) -> None:
        super().__init__(pane)
        self.pane, self.diagram, self._table = pane, diagram, table
        self.current: Popover | None = None
        diagram.view_changed.connect(self._follow)
        table.verticalScrollBar().valueChanged.connect(self._follow)
        workspace.moved.connect(self.close)

    def open(self, field: Popover, node: NodeId, part: str, arc: Arc | None = None) -> None:
        """Opens at a table cell if the person is working in the table, and on the diagram otherwise."""
        in_table = self._table.hasFocus()
        self.close()
        self.current = field
        field.closed.connect(self._forget)
        view = self._table if in_table else self.diagram

        def anchor() -> QRect | None:
            rect = self._table.cell_rect(node, part) if in_table else self._on_diagram(node, part, arc)
            return None if rect is None else rect.translated(view.viewport().mapTo(self.pane, QPoint()))

        if not in_table:
            self.diagram.reveal(node)
        field.open(anchor, view)

    def close(self) -> None:
        if self.current:
            self.current.dismiss()

    def _forget(self) -> None:
        self.current = None
        self.diagram.propose(None)

    def _follow(self) -> None:
        if self.current:
            self.current.follow()

    def _on_diagram(self, node: NodeId, part: str, arc: Arc | None) -> QRect | None:
        """The word's card with its label's place, so that the field hides neither the word nor the arc."""
        shapes = self.diagram.shapes
        if node not in shapes.nodes:
            return None
        box = shapes.nodes[node].box
        labels = [shape.label.box for shape in shapes.arcs if shape.arc == arc]
        if part == "token":
            labels = [shape.label.box for shape in shapes.tokens if shape.token.first == node.word]
        if labels:
            box = Box(
                labels[0].left,
                min(labels[0].top, box.top),
                labels[0].right,
                max(labels[0].bottom, box.bottom),
            )
        return self.diagram.to_screen(box).toRect()
