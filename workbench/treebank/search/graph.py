"""A sentence as a graph for matching. It is a temporary view, so searching keeps no parsed words."""

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter
from typing import Literal

from workbench.treebank.attributes import attribute
from workbench.treebank.limits import MAX_SENTENCE_WORDS
from workbench.treebank.sentence import COLUMNS, NodeId, Sentence

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMNS))
TEXT_COLUMNS = {"form": FORM, "lemma": LEMMA, "upos": UPOS, "xpos": XPOS, "deprel": DEPREL}
ENHANCED_PREFIX = "E:"

Row = list[str]
Edge = tuple[int, int, str]  # the rows of the head and the dependent, and the label
Reader = Callable[["Graph", int], str | None]

_ROOT_ROW = ["0", "__0__", *"________"]
_LABELS = [str(number) for number in range(MAX_SENTENCE_WORDS + 1)]
_WORD_IDS = [NodeId(number) for number in range(MAX_SENTENCE_WORDS + 1)]


class Graph:
    """Row 0 is ROOT. Empty nodes and the arcs of DEPS are there only in an `enhanced` graph."""

    def __init__(self, sentence: Sentence, enhanced: bool = False) -> None:
        self.sentence = sentence
        self.enhanced = enhanced
        self.rows = [_ROOT_ROW, *[line.split("\t") for line in sentence.body.split("\n")[:-2]]]
        self.ids = _WORD_IDS
        self.multiwords: dict[int, tuple[int, str]] = {}  # from the first word to the last and the form
        self.readable = min(map(len, self.rows)) >= len(COLUMNS) and self._index()

    def _index(self) -> bool:
        if not _numbered(self.rows):
            lines = self.rows
            self.rows = [row for row in lines if row[ID].isdecimal()]
            if not _numbered(self.rows):
                return False
            try:
                for row in lines:
                    if "-" in row[ID]:
                        first, last = map(int, row[ID].split("-"))
                        self.multiwords[first] = last, row[FORM]
                if self.enhanced:
                    self.rows = [row for row in lines if "-" not in row[ID]]
                    self.ids = [NodeId.parse(row[ID]) for row in self.rows]
            except ValueError:
                return False
        return len(self.rows) > 1

    @cached_property
    def edges(self) -> list[Edge]:
        rows = dict(zip(map(itemgetter(ID), self.rows), range(len(self.rows)), strict=True))
        edges = [
            (rows[row[HEAD]], node, row[DEPREL]) for node, row in enumerate(self.rows) if row[HEAD] in rows
        ]
        if self.enhanced:
            for node, row in enumerate(self.rows):
                for arc in row[DEPS].split("|"):
                    head, _, relation = arc.partition(":")
                    if relation and head in rows:
                        edges.append((rows[head], node, ENHANCED_PREFIX + relation))
        return edges

    @cached_property
    def outgoing(self) -> list[list[Edge]]:
        return self._edges_by(0)

    @cached_property
    def incoming(self) -> list[list[Edge]]:
        return self._edges_by(1)

    def _edges_by(self, end: Literal[0, 1]) -> list[list[Edge]]:
        grouped: list[list[Edge]] = [[] for _ in self.rows]
        for edge in self.edges:
            grouped[edge[end]].append(edge)
        return grouped

    def ancestors(self, node: int) -> set[int]:
        found: set[int] = set()
        waiting = [node]
        while waiting:
            for head, _, _ in self.incoming[waiting.pop()]:
                if head not in found:
                    found.add(head)
                    waiting.append(head)
        return found

    def is_cyclic(self) -> bool:
        return any(node in self.ancestors(node) for node in range(len(self.rows)))

    def is_forest(self) -> bool:
        return all(len(edges) <= 1 for edges in self.incoming) and not self.is_cyclic()

    def is_tree(self) -> bool:
        return len(self.edges) == len(self.rows) - 1 and len(self.outgoing[0]) == 1 and self.is_forest()

    def is_projective(self) -> bool:
        open_ends: list[int] = []
        for left, right in sorted((min(a, b), -max(a, b)) for a, b, _ in self.edges):
            while open_ends and open_ends[-1] <= left:
                open_ends.pop()
            if open_ends and open_ends[-1] < -right:
                return False
            open_ends.append(-right)
        return True


def feature_reader(name: str) -> Reader:
    """How to get a node's value for one of Grew's feature names. None stands for no value."""
    if name in TEXT_COLUMNS:
        column = TEXT_COLUMNS[name]

        def from_column(graph: Graph, node: int) -> str | None:
            row = graph.rows[node]
            is_underscore = column in (FORM, LEMMA) and row[FORM] == "_"
            return row[column] if row[column] != "_" or is_underscore else None

        return from_column
    if name in COMPUTED_FEATURES:
        return COMPUTED_FEATURES[name]

    def from_attributes(graph: Graph, node: int) -> str | None:
        row = graph.rows[node]
        value = attribute(row[FEATS], name) if name in row[FEATS] else None
        return attribute(row[MISC], name) if value is None and name in row[MISC] else value

    return from_attributes


def _textform(graph: Graph, node: int) -> str:
    """A multiword token's form on its first word, and `_` on its others."""
    word = graph.ids[node].word
    for first, (last, form) in graph.multiwords.items():
        if first <= word <= last:
            return form if word == first else "_"
    return graph.rows[node][FORM]


COMPUTED_FEATURES: dict[str, Reader] = {
    "textform": _textform,
    "wordform": lambda graph, node: (
        attribute(graph.rows[node][MISC], "CorrectForm") or graph.rows[node][FORM]
    ),
    "__id__": lambda graph, node: graph.rows[node][ID],
}


def _numbered(rows: list[Row]) -> bool:
    return [row[ID] for row in rows] == _LABELS[: len(rows)]
