"""The edits that ask for something first: a label, a head, a form, a place to split."""

from collections.abc import Callable, Sequence
from functools import partial

from workbench.drawing.graph import Arc, basic_arc
from workbench.gui.editor.changes import COLUMN_NAMES, apply_edit, still_there
from workbench.gui.editor.chooser import Chooser, LabelChooser
from workbench.gui.editor.cuts import cut_offsets
from workbench.gui.editor.features import FeaturePicker
from workbench.gui.editor.fields import Fields
from workbench.gui.editor.labels import Labels
from workbench.gui.editor.overlays import cuts_in
from workbench.gui.editor.popover import Popover
from workbench.gui.workspace import Level, Workspace
from workbench.treebank import edits
from workbench.treebank.edits.arcs import UNSPECIFIED
from workbench.treebank.sentence import ROOT, NodeId, Sentence

# An edit, given the sentence as it is when the person answers, the node's ID in it, and the answer.
Answer = Callable[[Sentence, NodeId, str], Sentence]


class Prompts:
    def __init__(self, workspace: Workspace, fields: Fields, labels: Labels) -> None:
        self._workspace, self._fields, self._labels = workspace, fields, labels

    def column(self, node: NodeId, column: str) -> None:
        """Tab then goes on to the same column of the next word."""
        word = self._sentence.node(node)
        title = self._title(COLUMN_NAMES[column], node)
        apply = self._applier(
            f"Change {COLUMN_NAMES[column]}", node, lambda s, n, text: edits.set_column(s, n, column, text)
        )
        field: Popover
        if node.empty and column in ("head", "deprel"):
            self.enhanced_head(node)
            return
        if column == "head":
            field = self._head_chooser(node, title, below=False)
        elif column == "feats":
            field = self._feature_picker(node, title)
        elif column in ("upos", "xpos", "deprel"):
            labels = self._labels.for_column(column)
            field = LabelChooser(self._fields.pane, title, labels, word.column(column), apply)
        else:
            field = Popover(self._fields.pane, title, word.column(column), apply)
        field.tabbed.connect(partial(self._tab, column))
        self._fields.open(field, node, column, basic_arc(word) if column == "deprel" else None)

    def attach(self, dependent: NodeId, head: NodeId) -> bool:
        """Goes on to ask for the relation if the arc has none to keep."""
        description = "Set the root" if head == ROOT else "Attach a word"
        done = apply_edit(
            self._workspace, description, lambda s: edits.attach(s, dependent.word, head.word), dependent
        )
        if done and self._sentence.node(dependent).deprel in ("_", UNSPECIFIED):
            self.column(dependent, "deprel")
        return done

    def enhanced_head(self, node: NodeId) -> None:
        self._fields.open(
            self._head_chooser(node, self._title("enhanced head", node), below=True), node, "deps"
        )

    def enhanced_label(self, arc: Arc) -> None:
        """Relabels an enhanced arc, or adds one that has no label yet. A blank label removes it."""
        then = self._sentence

        def answer(sentence: Sentence, node: NodeId, label: str) -> Sentence:
            head = still_there(arc.head, then, sentence)
            if not arc.label:
                return edits.add_enhanced(sentence, node, head, label)
            if label == "_":
                return edits.remove_enhanced(sentence, node, head, arc.label)
            return edits.relabel_enhanced(sentence, node, head, arc.label, label)

        node = arc.dependent
        apply = self._applier("Change an enhanced arc" if arc.label else "Add an enhanced arc", node, answer)
        title, labels = self._title("enhanced relation", node), self._labels.for_column("deps")
        current = arc.label or then.node(node).deprel
        self._fields.open(LabelChooser(self._fields.pane, title, labels, current, apply), node, "deps", arc)
        if not arc.label:
            self._fields.diagram.propose(arc)

    def split(self, node: NodeId) -> None:
        form = self._sentence.node(node).form
        options = {str(offset): f"{form[:offset]} │ {form[offset:]}" for offset in cut_offsets(form[:200])}
        if not options:
            self._workspace.notify(f"“{form}” is one character, and cannot be split.", Level.WARNING)
            return
        diagram = self._fields.diagram

        def preview(offset: str) -> None:
            cuts = cuts_in(diagram.shapes.nodes[node]) if node in diagram.shapes.nodes else []
            diagram.propose(next((cut for cut in cuts if cut.offset == int(offset)), None))

        apply = self._applier("Split a word", node, lambda s, n, at: edits.split_word(s, n.word, int(at)))
        chooser = self._chooser(f"Split “{form}”", options, "", apply)
        chooser.highlighted.connect(preview)
        self._fields.open(chooser, node, "form")
        preview(next(iter(options)))

    def insert_word(self, node: NodeId, *, before: bool) -> None:
        def apply(form: str) -> bool:
            after = node.word - (before and not node.empty)
            function = partial(edits.insert_word, after=after, form=form)
            return apply_edit(self._workspace, "Insert a word", function, NodeId(after + 1))

        title = f"New word {'before' if before else 'after'} “{self._sentence.node(node).form}”"
        self._fields.open(Popover(self._fields.pane, title, "", apply), node, "form")

    def insert_empty_node(self, node: NodeId) -> None:
        """Most empty nodes restore an elided word, so the sentence's words are offered as models."""
        words = {str(word.id): f"{word.id}  Copy of “{word.form}”" for word in self._sentence.words}

        def apply(choice: str) -> bool:
            function = partial(edits.insert_empty_node, after=node, copy_of=int(choice) or None)
            return apply_edit(
                self._workspace, "Insert an empty node", function, NodeId(node.word, node.empty + 1)
            )

        title = f"Empty node after “{self._sentence.node(node).form}”"
        self._fields.open(self._chooser(title, {"0": "Blank", **words}, "", apply), node, "form")

    def group(self, words: Sequence[NodeId]) -> None:
        """Several words are given a surface form. A single word is given the words that it stands for."""
        node, more = words[0], len(words) - 1
        if not more and self._sentence.multiword_of(node.word):
            self.token(node, "form")
            return
        text = "".join(self._sentence.node(word).form for word in words)
        title = "How the token is written" if more else f"The words in “{text}”, with spaces between"

        def answer(sentence: Sentence, first: NodeId, typed: str) -> Sentence:
            if more:
                return edits.add_multiword(sentence, first.word, first.word + more, typed)
            return edits.expand_word(sentence, first.word, typed.split())

        apply = self._applier("Make a multiword token", node, answer)
        self._fields.open(Popover(self._fields.pane, title, text, apply), node, "form")

    def token(self, node: NodeId, column: str) -> None:
        """Edits the form or the MISC of the multiword token that holds a word."""
        token = self._sentence.multiword_of(node.word)
        assert token is not None
        apply = self._applier(
            "Change a multiword token",
            node,
            lambda s, n, text: edits.set_multiword(s, n.word, **{column: text}),
        )
        title = f"{_capitalised(COLUMN_NAMES[column])} of the token “{token.form}”"
        field = Popover(self._fields.pane, title, getattr(token, column), apply)
        self._fields.open(field, NodeId(token.first), "token")

    @property
    def _sentence(self) -> Sentence:
        assert self._workspace.sentence is not None
        return self._workspace.sentence

    def _title(self, subject: str, node: NodeId) -> str:
        return f"{_capitalised(subject)} of “{self._sentence.node(node).form[:30]}”"

    def _applier(self, description: str, node: NodeId, answer: Answer) -> Callable[[str], bool]:
        then = self._sentence

        def apply(text: str) -> bool:
            return apply_edit(
                self._workspace,
                description,
                lambda now: answer(now, still_there(node, then, now), text),
                node,
            )

        return apply

    def _chooser(
        self, title: str, options: dict[str, str], current: str, apply: Callable[[str], bool]
    ) -> Chooser:
        right_to_left = self._fields.diagram.graph.right_to_left
        return Chooser(self._fields.pane, title, options, current, apply, right_to_left=right_to_left)

    def _head_chooser(self, node: NodeId, title: str, *, below: bool) -> Chooser:
        then, diagram = self._sentence, self._fields.diagram
        candidates = then.nodes if below else then.words
        options = {"0": "0  (root)"} | {str(w.id): f"{w.id}  {w.form}" for w in candidates if w.id != node}

        def apply(choice: str) -> bool:
            try:
                dependent, head = (still_there(n, then, self._sentence) for n in (node, NodeId.parse(choice)))
            except edits.EditError as refusal:
                self._workspace.notify(str(refusal), Level.WARNING)
                return False
            if below:
                self.enhanced_label(Arc(head, dependent, "", below=True))
                return True
            return self.attach(dependent, head)

        def preview(choice: str) -> None:
            diagram.propose(Arc(NodeId.parse(choice), node, "", below))
            diagram.reveal(NodeId.parse(choice))

        head = then.node(node).head
        chooser = self._chooser(title, options, str(max(node.word - 1, 0) if head is None else head), apply)
        chooser.line.setPlaceholderText("Number, letters or ← →")
        chooser.highlighted.connect(preview)
        return chooser

    def _feature_picker(self, node: NodeId, title: str) -> FeaturePicker:
        then = self._sentence

        def feats() -> str:
            now = self._sentence
            return next((word.feats for word in now.nodes if word.id == node), "_")

        def set_feature(name: str, value: str | None) -> bool:
            return apply_edit(
                self._workspace,
                "Change features",
                lambda now: edits.set_feature(now, still_there(node, then, now), name, value),
            )

        return FeaturePicker(
            self._fields.pane, title, *self._labels.features(then.node(node).upos), feats, set_feature
        )

    def _tab(self, column: str, step: int) -> None:
        nodes = [
            word.id
            for word in (self._sentence.words if column in ("head", "deprel") else self._sentence.nodes)
        ]
        if self._fields.current is None and self._workspace.selected in nodes:
            position = nodes.index(self._workspace.selected) + step
            if 0 <= position < len(nodes):
                self._workspace.select(nodes[position])
                self.column(nodes[position], column)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
