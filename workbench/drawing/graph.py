"""What a diagram shows of a sentence, before anything has a place."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.treebank.attributes import attribute, split_items
from workbench.treebank.sentence import ROOT, MultiwordToken, NodeId, Sentence, Word

REMEMBERED = 12_000
"""How many words' drawings are cached. An edit changes few words, so most of a redraw is found there."""


class DrawnArc(NamedTuple):
    head: NodeId
    dependent: NodeId
    label: str
    below: bool = False
    """Under the words: an enhanced arc, or in a comparison, the other annotation's."""


class Node(NamedTuple):
    id: NodeId
    form: str
    details: tuple[tuple[str, str], ...] = ()
    """The lines under the form, each as a column's name and a text."""
    loose: bool = False
    """Whether it is a word that has no head yet."""


@dataclass(frozen=True)
class Graph:
    """Nodes are in reading order. Their IDs need only be unique, and a node may have any number of arcs."""

    nodes: tuple[Node, ...] = ()
    arcs: tuple[DrawnArc, ...] = ()
    tokens: tuple[MultiwordToken, ...] = ()
    right_to_left: bool = False
    faulty: frozenset[DrawnArc] = frozenset()
    """The arcs of a cycle, and those from a node that is not there."""


class Enhanced(StrEnum):
    """Which enhanced arcs to show."""

    NONE = auto()
    DIFFERENT = auto()  # those that do not just repeat a basic arc
    ALL = auto()


class Detail(NamedTuple):
    """How much of the annotation to show."""

    columns: tuple[str, ...] = ("upos", "id")
    """CoNLL-U columns, and "gloss" for MISC's Translit and Gloss."""
    enhanced: Enhanced = Enhanced.DIFFERENT
    longest_text: int | None = 40
    """Longer forms and values are cut short with an ellipsis."""


FIGURE = Detail(("upos",), longest_text=None)


def graph_of(sentence: Sentence, detail: Detail | None = None) -> Graph:
    detail = detail or Detail()
    parts = [_parts_of(word, detail) for word in sentence.nodes]
    nodes = tuple(node for node, _ in parts)
    arcs = [arc for _, incoming in parts for arc in incoming]
    right_to_left = is_right_to_left(node.form for node in nodes)
    return Graph(nodes, tuple(arcs), sentence.multiwords, right_to_left, _faulty(nodes, arcs))


def figure_graph(sentence: Sentence, detail: Detail = FIGURE) -> Graph:
    """The graph for a printed figure, which leaves out the rows that no word has filled."""
    if sentence.problem or not sentence.words:
        name = f"Sentence {sentence.sent_id}" if sentence.sent_id else "This sentence"
        raise WorkbenchError(f"{name} cannot be drawn: {sentence.problem or 'it has no words'}.")
    filled = tuple(
        column
        for column in detail.columns
        if any(text != "_" for word in sentence.nodes for text in _texts(word, column))
    )
    return graph_of(sentence, detail._replace(columns=filled))


def basic_arc(word: Word) -> DrawnArc | None:
    return None if word.head is None or word.id.empty else DrawnArc(NodeId(word.head), word.id, word.deprel)


def is_right_to_left(forms: Iterable[str]) -> bool:
    """Each word votes with its first letter, so a long Latin name does not turn an Arabic sentence."""
    votes = Counter(map(_direction, forms))
    return votes["R"] + votes["AL"] >= max(votes["L"], 1)


def _faulty(nodes: Iterable[Node], arcs: list[DrawnArc]) -> frozenset[DrawnArc]:
    present = {ROOT, *(node.id for node in nodes)}
    faulty = {arc for arc in arcs if arc.head not in present or arc.head == arc.dependent}
    unvisited = {arc.dependent: arc for arc in arcs if not arc.below}
    while unvisited:
        climb = [unvisited.popitem()[1]]
        while climb[-1].head in unvisited:
            climb.append(unvisited.pop(climb[-1].head))
        passed = [arc.dependent for arc in climb]
        if climb[-1].head in passed:
            faulty.update(climb[passed.index(climb[-1].head) :])
    return frozenset(faulty)


@lru_cache(maxsize=REMEMBERED)
def _direction(form: str) -> str:
    return next((kind for kind in map(unicodedata.bidirectional, form) if kind in ("L", "R", "AL")), "")


@lru_cache(maxsize=REMEMBERED)
def _parts_of(word: Word, detail: Detail) -> tuple[Node, tuple[DrawnArc, ...]]:
    return _node(word, detail), tuple(dict.fromkeys(_arcs(word, detail.enhanced)))


def _node(word: Word, detail: Detail) -> Node:
    def shortened(text: str) -> str:
        limit = detail.longest_text
        return text[: limit - 1] + "…" if limit and len(text) > limit else text

    details = tuple((column, shortened(text)) for column in detail.columns for text in _texts(word, column))
    return Node(word.id, shortened(word.form), details, loose=word.head is None and not word.id.empty)


def _texts(word: Word, column: str) -> list[str]:
    if column == "feats":
        return split_items(word.feats) or ["_"]
    if column == "gloss":
        return [text for key in ("Translit", "Gloss") if (text := attribute(word.misc, key))] or ["_"]
    return [word.column(column)]


def _arcs(word: Word, enhanced: Enhanced) -> Iterator[DrawnArc]:
    basic = basic_arc(word)
    if basic:
        yield basic
    if enhanced is not Enhanced.NONE:
        for head, label in word.enhanced:
            if enhanced is Enhanced.ALL or DrawnArc(head, word.id, label) != basic:
                yield DrawnArc(head, word.id, label, below=True)
