"""The parts of a document that can be exported."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from workbench.gui.messages import shortened
from workbench.gui.workspace import Workspace
from workbench.treebank import edits
from workbench.treebank.markers import inherit_markers
from workbench.treebank.sentence import Sentence, comment_line
from workbench.treebank.spans import ENTITY


class Scope(Enum):
    ALL = auto()
    SELECTION = auto()
    MATCHES = auto()
    SUBTREE = auto()


class Portion(NamedTuple):
    label: str
    file_suffix: str
    sentences: Sequence[Sentence]
    indexes: Sequence[int]


def portions(workspace: Workspace, matches: Sequence[int]) -> dict[Scope, Portion]:
    """What each scope holds at this moment."""
    sentences = workspace.document.sentences
    return {
        Scope.ALL: Portion("All sentences", "export", sentences, range(len(sentences))),
        Scope.SELECTION: Portion("Selected sentences", "selection", sentences, workspace.chosen),
        Scope.MATCHES: Portion("Search results", "matches", sentences, matches),
        Scope.SUBTREE: _subtree(workspace),
    }


def _subtree(workspace: Workspace) -> Portion:
    sentence, node = workspace.sentence, workspace.selected
    if sentence is None or node is None or node.empty or sentence.node(node).head is None:
        return Portion("Subtree of the selected word", "subtree", (), ())
    subtree = edits.subtree(sentence, node.word)
    if f"{ENTITY}=" in subtree.source:  # Coreference tools need the `# global.Entity` of an earlier sentence.
        earlier = workspace.document.sentences[workspace.index :: -1]
        if fields := next(filter(None, (each.comment("global.Entity") for each in earlier)), None):
            subtree = inherit_markers(subtree, [comment_line("global.Entity", fields)])
    return Portion(f"Subtree “{shortened(subtree.text, 36)}”", "subtree", (subtree,), (0,))
