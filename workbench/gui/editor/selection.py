"""Moves the selection over the words, and extends it to a range."""

from PySide6.QtCore import QObject, Signal

from workbench.gui.actions import Actions
from workbench.gui.editor.folds import Folds
from workbench.gui.editor.view import DiagramView
from workbench.gui.workspace import Workspace
from workbench.treebank.sentence import NodeId


class Selection(QObject):
    """The workspace has one selected node. A range runs from an anchor to it.

    On the diagram a folded phrase is selected like one word. A word selected elsewhere is unfolded.
    """

    changed = Signal()

    def __init__(self, workspace: Workspace, actions: Actions, diagram: DiagramView, folds: Folds) -> None:
        super().__init__(diagram)
        self._workspace, self._diagram, self._folds = workspace, diagram, folds
        self._anchor: NodeId | None = None
        self._extending = self._on_diagram = False
        workspace.selection_changed.connect(self._follow_workspace)
        workspace.moved.connect(self.collapse)
        folds.folding.connect(self.select)
        actions.bind("move.left", lambda: self.select(self._beside(-1)))
        actions.bind("move.right", lambda: self.select(self._beside(1)))
        actions.bind("move.extend_left", lambda: self.extend_to(self._beside(-1)))
        actions.bind("move.extend_right", lambda: self.extend_to(self._beside(1)))
        actions.bind("move.row_up", lambda: self._to_row(-1))
        actions.bind("move.row_down", lambda: self._to_row(1))
        actions.bind("move.first", lambda: self.select(min(diagram.shapes.nodes, default=None)))
        actions.bind("move.last", lambda: self.select(max(diagram.shapes.nodes, default=None)))
        actions.bind("move.head", self._to_head)
        actions.bind("move.dependent", self._to_dependent)
        actions.bind("move.up", lambda: self._to_sentence(-1))
        actions.bind("move.down", lambda: self._to_sentence(1))

    @property
    def nodes(self) -> list[NodeId]:
        selected, sentence = self._workspace.selected, self._workspace.sentence
        if selected is None or sentence is None or self._anchor is None:
            return [selected] if selected else []
        first, last = sorted((self._anchor, selected))
        return [node.id for node in sentence.nodes if first <= node.id <= last]

    @property
    def words(self) -> list[NodeId]:
        return [node for node in self.nodes if not node.empty]

    def select(self, node: NodeId | None) -> None:
        self.collapse()
        self._on_diagram = node in self._diagram.shapes.nodes
        self._workspace.select(node)
        self._on_diagram = False

    def extend_to(self, node: NodeId | None) -> None:
        self._anchor = self._anchor or self._workspace.selected
        self._extending = True
        self._workspace.select(node)
        self._extending = False

    def collapse(self) -> None:
        if self._anchor is not None:
            self._anchor = None
            self.changed.emit()

    def _follow_workspace(self) -> None:
        if not self._extending:
            self._anchor = None
        if not self._on_diagram:
            self._folds.unfold(self.nodes)
        self.changed.emit()

    def _beside(self, step: int) -> NodeId | None:
        """The node to the left (-1) or the right (1) on the screen; with none selected, the first."""
        nodes, selected = list(self._diagram.shapes.nodes), self._workspace.selected
        if selected not in nodes:
            return next(iter(nodes), None)
        position = nodes.index(selected) + (-step if self._diagram.graph.right_to_left else step)
        return nodes[max(0, min(position, len(nodes) - 1))]

    def _to_row(self, step: int) -> None:
        shapes, selected = self._diagram.shapes, self._workspace.selected
        if selected is None:
            self.select(next(iter(shapes.nodes), None))
        elif (row := shapes.row_of(selected)) and 0 <= (n := shapes.rows.index(row) + step) < len(
            shapes.rows
        ):
            x = shapes.nodes[selected].box.centre.x
            self.select(min(shapes.rows[n].nodes, key=lambda node: abs(shapes.nodes[node].box.centre.x - x)))

    def _to_sentence(self, step: int) -> None:
        if 0 <= (index := self._workspace.index + step) < len(self._workspace.document):
            self._workspace.go_to(index)

    def _to_head(self) -> None:
        heads = (arc.head for arc in self._diagram.graph.arcs if arc.dependent == self._workspace.selected)
        if (head := next(heads, None)) in self._diagram.shapes.nodes:
            self.select(head)

    def _to_dependent(self) -> None:
        self._folds.unfold(self.nodes)
        dependents = (
            arc.dependent for arc in self._diagram.graph.arcs if arc.head == self._workspace.selected
        )
        if dependent := next(dependents, None):
            self.select(dependent)
