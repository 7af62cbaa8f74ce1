"""Collapses subtrees of a graph into single nodes. A fold is named by the word that heads its subtree."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby

from workbench.drawing.graph import Graph, Node
from workbench.treebank.offsets import word_offsets
from workbench.treebank.sentence import NodeId, Sentence
from workbench.treebank.trees import descendants


def phrase_of(sentence: Sentence, head: NodeId) -> list[NodeId]:
    """A word and its descendants, in order, with the empty nodes that stand between two of them."""
    words = descendants(sentence, head.word)
    return [
        node.id
        for node in sentence.nodes
        if node.id.word in words and (not node.id.empty or node.id.word + 1 in words)
    ]


def ancestors(sentence: Sentence, node: NodeId) -> list[NodeId]:
    """The nearest first. A word in a cycle is its own ancestor."""
    found: dict[NodeId, None] = {}
    head = None if node.empty else sentence.node(node).head
    while head and head <= len(sentence.words) and NodeId(head) not in found:
        found[NodeId(head)] = None
        head = sentence.words[head - 1].head
    return list(found)


def can_fold(sentence: Sentence, node: NodeId) -> bool:
    has_dependents = not node.empty and any(word.head == node.word for word in sentence.words)
    return has_dependents and node.word <= len(sentence.words) and node not in ancestors(sentence, node)


def folds_around(sentence: Sentence, nodes: Iterable[NodeId]) -> set[NodeId]:
    """The folds that leave open only `nodes` and the paths from them to the root."""
    anchors = {NodeId(max(node.word, 1)) for node in nodes}
    kept = anchors.union(*(ancestors(sentence, node) for node in anchors))
    return {
        word.id
        for word in sentence.words
        if word.id not in kept
        and (not word.head or NodeId(word.head) in kept)
        and can_fold(sentence, word.id)
    }


def fold(graph: Graph, sentence: Sentence, heads: Collection[NodeId]) -> Graph:
    """A folded phrase keeps its head's ID, place and incoming arcs. Arcs of the other words are left out."""
    present = {node.id for node in graph.nodes}
    phrases = {
        head: [node for node in phrase_of(sentence, head) if node in present]
        for head in heads
        if head in present and can_fold(sentence, head)
    }
    hidden = {node for head, phrase in phrases.items() for node in phrase if node != head}
    if not hidden:
        return graph
    nodes = tuple(
        _folded(node, phrases[node.id], sentence) if phrases.get(node.id, [])[1:] else node
        for node in graph.nodes
        if node.id not in hidden
    )
    plain = {node.id for node in nodes if not node.folded}
    return replace(
        graph,
        nodes=nodes,
        arcs=tuple(arc for arc in graph.arcs if arc.head not in hidden and arc.dependent not in hidden),
        tokens=tuple(token for token in graph.tokens if {NodeId(token.first), NodeId(token.last)} <= plain),
    )


def _folded(head: Node, phrase: list[NodeId], sentence: Sentence) -> Node:
    words = [node.word for node in phrase if not node.empty]
    runs = [[word for _, word in run] for _, run in groupby(enumerate(words), lambda pair: pair[1] - pair[0])]
    text, spans = word_offsets(sentence)
    spelling = " … ".join(text[spans[run[0] - 1][0] : spans[run[-1] - 1][1]] for run in runs)
    numbers = (("id", f"{words[0]}–{words[-1]}"),) if "id" in dict(head.details) else ()
    return head._replace(details=numbers, folded=tuple(phrase), phrase=spelling.strip() or head.form)
