"""Keeps `Entity` and `XML` spans balanced when nodes are split, joined, added or removed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from workbench.treebank.attributes import with_attribute
from workbench.treebank.sentence import NodeId, Word
from workbench.treebank.spacing import is_punctuation
from workbench.treebank.spans import ENTITY, LINKS, SPAN_KEYS, XML, Span, read_spans, write_spans

# What each node has become: itself, its parts with the annotated one first, the word it joined, or nothing.
NodeMapping = Mapping[NodeId, Sequence[NodeId]]


def follow_spans(
    before: Sequence[Word], after: Sequence[Word], node_map: NodeMapping, excerpt: bool
) -> list[Word]:
    """`after`, with the spans of `before` over the same stretches of text.

    In an `excerpt` the other words live on elsewhere, so a mention stays only if its head does.
    """
    if not any(key in node.misc for node in before for key in SPAN_KEYS):
        return list(after)
    spans = read_spans(before)
    old, new = ({node.id: node for node in nodes} for nodes in (before, after))
    order = list(new)
    if excerpt:
        anchored = _without_headless(spans, old, node_map)
    else:
        anchored = [_off_deleted_node(span, list(old), node_map) for span in spans]
    moved = [span for span in (_moved(span, new, node_map) for span in anchored) if span]
    old_values, new_values = write_spans(spans, list(old)), write_spans(_well_formed(moved), order)
    for node, key in sorted(old_values.keys() | new_values.keys()):
        value = new_values.get((node, key))
        if node in new and value != old_values.get((node, key)):
            new[node] = replace(new[node], misc=with_attribute(new[node].misc, key, value))
    return list(new.values())


def _without_headless(spans: list[Span], words: Mapping[NodeId, Word], node_map: NodeMapping) -> list[Span]:
    headless = {
        (span.closing, span.parts)
        for span in spans
        if span.is_mention and not node_map[span.heads[0] if span.heads else _head_of(span.nodes, words)]
    }
    return [span for span in spans if span.key == XML or (span.closing, span.parts) not in headless]


def _off_deleted_node(span: Span, order: list[NodeId], node_map: NodeMapping) -> Span:
    """Move a bracket from a deleted node to the nearest one, if its partner is in another sentence."""
    node = span.nodes[0]
    if span.is_whole or span.key in LINKS or node_map[node]:
        return span
    position = order.index(node)
    later, earlier = order[position:], order[position::-1]
    nearest = next(
        other for other in (later + earlier if span.opening else earlier + later) if node_map[other]
    )
    return replace(span, parts=((nearest,),))


def _moved(span: Span, words: Mapping[NodeId, Word], node_map: NodeMapping) -> Span | None:
    order = list(words)
    runs: list[tuple[int, int]] = []
    for part in span.parts:
        if positions := sorted(order.index(new) for node in part for new in node_map[node]):
            touches = runs and positions[0] <= runs[-1][1] + 1
            runs.append((runs.pop()[0] if touches else positions[0], positions[-1]))
    if not runs:
        return None
    parts = tuple(tuple(order[first : last + 1]) for first, last in runs)
    if not span.is_whole:
        parts = ((parts[0][0 if span.opening else -1],),)
    heads = [node_map[head][0] for head in span.heads if node_map[head]]
    return span.moved(parts, heads or [_head_of([node for part in parts for node in part], words)])


def _head_of(nodes: Sequence[NodeId], words: Mapping[NodeId, Word]) -> NodeId:
    """The first word that depends on none of the others."""

    def rank(node: NodeId) -> tuple[bool, bool, bool]:
        word = words[node]
        return bool(node.empty), NodeId(word.head or 0) in nodes, is_punctuation(word.form)

    return min(nodes, key=rank)


def _well_formed(spans: list[Span]) -> list[Span]:
    """Drop a mention that a join has made identical to another, and uncross XML elements."""
    kept: list[Span] = []
    for span in spans:
        rivals = [other for other in kept if other.key == span.key and other.is_whole]
        if span.key == ENTITY and any((span.closing, span.parts) == (o.closing, o.parts) for o in rivals):
            continue
        crosses = any(len(other.nodes) > 1 and other.nodes[-1] == span.nodes[0] for other in rivals)
        if span.key == XML and len(span.nodes) > 1 and crosses:
            span = replace(span, parts=(span.nodes[1:],))
        kept.append(span)
    return kept
