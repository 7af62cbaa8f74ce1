"""The folded phrases of the current sentence. They are view state, and never reach the file."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, Signal

from workbench.document.change import Cause, Change
from workbench.drawing.folding import ancestors, can_fold, folds_around, phrase_of
from workbench.gui.actions import Actions
from workbench.gui.editor.marks import SEARCH_LAYER
from workbench.gui.workspace import Workspace
from workbench.treebank.changes import align_nodes, changed_columns
from workbench.treebank.sentence import NodeId, Sentence


class Folds(QObject):
    """The selected word is never hidden in a fold, though it may be a fold's head."""

    changed = Signal()
    folding = Signal(object)
    """The head of a phrase that is about to be folded with the selected word in it."""

    def __init__(self, workspace: Workspace, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._actions = workspace, actions
        self.heads: frozenset[NodeId] = frozenset()
        self._sentence: Sentence | None = workspace.sentence
        self._remembered: WeakKeyDictionary[Sentence, frozenset[NodeId]] = WeakKeyDictionary()
        self._undoing = False
        actions.bind("fold.toggle", self._toggle_selected)
        actions.bind("fold.others", self._fold_others)
        actions.bind("fold.none", lambda: self._set(()), lambda: bool(self.heads))
        workspace.document_replaced.connect(self._forget)
        workspace.sentences_changed.connect(self._note_cause)
        workspace.moved.connect(self._change_sentence)
        workspace.current_changed.connect(self._follow_edit)
        # Queued, because a search marks its match after it has gone there.
        workspace.word_sought.connect(self._unfold_found, Qt.ConnectionType.QueuedConnection)

    def toggle(self, node: NodeId) -> None:
        """A word with no dependents folds the phrase that it is in."""
        sentence = self._sentence
        if node in self.heads:
            self._set(self.heads - {node})
        elif sentence:
            word = NodeId(max(node.word, 1))
            head = next((n for n in (word, *ancestors(sentence, word)) if can_fold(sentence, n)), None)
            if head is None:
                self._workspace.notify("This word is in no phrase that can be folded.")
                return
            if self._workspace.selected in phrase_of(sentence, head):
                self.folding.emit(head)
            self._set(self.heads | {head})

    def unfold(self, nodes: Iterable[NodeId]) -> None:
        """Shows each of `nodes` as a word of its own."""
        if self.heads and (wanted := set(nodes)):
            self._set(head for head in self.heads if wanted.isdisjoint(self._phrase(head)))

    def _phrase(self, head: NodeId) -> list[NodeId]:
        return phrase_of(self._sentence, head) if self._sentence else []

    def _set(self, heads: Iterable[NodeId]) -> None:
        if (heads := frozenset(heads)) != self.heads:
            self.heads = heads
            self._actions.refresh()
            self.changed.emit()

    def _toggle_selected(self) -> None:
        if self._workspace.selected:
            self.toggle(self._workspace.selected)

    def _fold_others(self) -> None:
        if self._sentence and self._workspace.selected:
            selected = self._workspace.selected
            self._set(self._sparing({selected}, folds_around(self._sentence, [selected])))

    def _sparing(self, nodes: set[NodeId | None], heads: Iterable[NodeId]) -> frozenset[NodeId]:
        """Those of the folds that hide none of `nodes`."""
        return frozenset(head for head in heads if (nodes - {head}).isdisjoint(self._phrase(head)))

    def _unfold_found(self) -> None:
        found = [mark.node for mark in self._workspace.marks.get(SEARCH_LAYER, ())]
        self.unfold(node for node in (self._workspace.selected, *found) if node)

    def _note_cause(self, change: Change) -> None:
        self._undoing = change.cause in (Cause.UNDO, Cause.REDO)

    def _forget(self) -> None:
        self._remembered.clear()
        self.heads, self._sentence = frozenset(), None

    def _change_sentence(self) -> None:
        if self._sentence is not None and (self.heads or self._sentence in self._remembered):
            self._remembered[self._sentence] = self.heads
        self._sentence = sentence = self._workspace.sentence
        self.heads = frozenset() if sentence is None else self._remembered.get(sentence, frozenset())

    def _follow_edit(self) -> None:
        """Runs before the diagram is redrawn, so it announces nothing."""
        before, after = self._sentence, self._workspace.sentence
        self._sentence = after
        if not (self.heads and before and after):
            self.heads = frozenset()
            return
        now = align_nodes(before, after)
        heads = (now[head] for head in self.heads if head in now and can_fold(after, now[head]))
        undone = changed_columns(before, after) if self._undoing else {}  # Nothing is undone out of sight.
        self.heads = self._sparing({self._workspace.selected, *undone}, heads)
