"""The enhanced graph: its arcs and empty nodes, and how it follows the basic tree."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from workbench.treebank.changes import align_nodes, changed_columns
from workbench.treebank.edits.workpiece import Workpiece, checked_text
from workbench.treebank.errors import EditError
from workbench.treebank.nodes import universal_relation
from workbench.treebank.references import format_deps, reachable
from workbench.treebank.sentence import ROOT, EnhancedArc, NodeId, Sentence, Word

# The relations whose enhanced labels end in a case marker, and those that supply such an ending.
_CASE_MARKED = {"obl", "nmod", "advcl", "acl"}
_MARKERS = {"case", "mark", "cc", "fixed"}
# Their subtypes that stand in the place of such an ending.
_UNMARKED_SUBTYPES = {"poss", "desc", "unmarked", "tmod", "npmod", "relcl"}


def add_enhanced(sentence: Sentence, dependent: NodeId, head: NodeId, deprel: str) -> Sentence:
    """Add an arc. The graph must cover every word, so a sentence's first arc brings the basic tree along."""
    work = Workpiece(sentence)
    if not work.has_enhanced_graph:
        attach_loose_words(work)
    set_arcs(work, dependent, {*work[dependent].enhanced, EnhancedArc(head, deprel)})
    return work.finish()


def remove_enhanced(sentence: Sentence, dependent: NodeId, head: NodeId, deprel: str) -> Sentence:
    work = Workpiece(sentence)
    set_arcs(work, dependent, _other_arcs(work[dependent], EnhancedArc(head, deprel)))
    return work.finish()


def relabel_enhanced(sentence: Sentence, dependent: NodeId, head: NodeId, old: str, new: str) -> Sentence:
    work = Workpiece(sentence)
    set_arcs(work, dependent, _other_arcs(work[dependent], EnhancedArc(head, old)) | {EnhancedArc(head, new)})
    return work.finish()


def copy_basic_to_enhanced(sentence: Sentence) -> Sentence:
    """Give each word without an enhanced arc its basic one."""
    work = Workpiece(sentence)
    attach_loose_words(work)
    return work.finish()


def insert_empty_node(
    sentence: Sentence, after: NodeId, form: str = "_", copy_of: int | None = None
) -> Sentence:
    """Add an empty node after a node, or first for ROOT. A copy takes its word's form, lemma and tags."""
    work = Workpiece(sentence)
    node = work.add(checked_text(form or "_", "form"), after=after, empty=True)
    if copy_of is not None:
        word = work[copy_of]
        work.nodes[node] = replace(
            word, id=node, head=None, deprel="_", deps="_", misc=f"CopyOf={copy_of}", extra=()
        )
    return work.finish()


def delete_empty_node(sentence: Sentence, node: NodeId) -> Sentence:
    if not node.empty:
        raise EditError(f"{node} is a word, not an empty node.")
    work = Workpiece(sentence)
    remove_nodes(work, {node})
    return work.finish()


def set_arcs(work: Workpiece, dependent: NodeId, arcs: set[EnhancedArc]) -> None:
    existing = set(work[dependent].enhanced)
    new = {EnhancedArc(head, checked_text(deprel, "deps")) for head, deprel in arcs - existing}
    for head, deprel in new:
        if deprel == "_" or "|" in deprel:
            raise EditError("An enhanced arc needs a relation, without | in it.")
        if head != ROOT and work[head].id == dependent:
            raise EditError("A word cannot depend on itself.")
    work.update(dependent, deps=format_deps((arcs & existing) | new))
    work.pin(dependent, "deps")


def remove_nodes(work: Workpiece, gone: set[NodeId]) -> None:
    """Remove nodes, and reconnect whatever that cuts off from the enhanced graph's root."""
    connected = _connected(work.original.nodes) - gone
    for node in gone:
        work.remove(node)
    loose = connected - _connected(work.nodes.values())
    while loose:
        # What hangs from an empty node or from a higher word needs nothing once that is connected.
        node = min(loose, key=lambda node: (-1 if node.empty else work.depth(node.word), node))
        arcs = _reattachment_arcs(work, work[node]) if node.empty else _basic_arcs(work[node])
        work.update(node, deps=format_deps([*work[node].enhanced, *arcs]))
        loose -= _connected(work.nodes.values()) | {node}


def _reattachment_arcs(work: Workpiece, empty_node: Word) -> list[EnhancedArc]:
    """The arc for an empty node that has lost all its heads: to the root word, or to ROOT."""
    root = next((word for word in work.words if word.head == 0), None)
    if root is None or any(arc.head == ROOT or arc.head in work.nodes for arc in empty_node.enhanced):
        return []
    if any(arc.head == ROOT for arc in root.enhanced):
        return [EnhancedArc(root.id, empty_node.enhanced[0].deprel)]
    return [EnhancedArc(ROOT, root.deprel)]


def _connected(nodes: Iterable[Word]) -> set[NodeId]:
    return reachable((arc.head, node.id) for node in nodes for arc in node.enhanced)


def attach_loose_words(work: Workpiece) -> None:
    for word in work.words:
        if word.deps == "_":
            work.update(word.id, deps=format_deps(_basic_arcs(word)))


def follow_basic_arc(work: Workpiece, old: Word, in_place_of: Word | None = None) -> None:
    """Move the enhanced arc that mirrored the basic arc of `old` to where that arc now is.

    An ending such as the `:in` of `nmod:in` belongs to a place in the tree. A word that moves with its
    phrase keeps its own, and one that moves into the place of another takes that word's.
    """
    new = work[old.id]
    if old.has_projective_head:
        if (old.deps, old.misc) == (str(old.head), old.deprel):
            work.update(old.id, deps=new.column("head"), misc=new.deprel)
    elif counterpart := _enhanced_counterpart(old):
        suffix = _case_suffix(in_place_of or old, new.deprel)
        moved = {EnhancedArc(head, deprel + suffix) for head, deprel in _basic_arcs(new)}
        work.update(old.id, deps=format_deps(_other_arcs(old, counterpart) | moved))
    elif work.has_enhanced_graph and old.deps == "_":
        work.update(old.id, deps=format_deps(_basic_arcs(new)))


def _case_suffix(word: Word, deprel: str) -> str:
    """The case suffix of a word's enhanced relation, such as `:in`, if `deprel` can take it."""
    counterpart = _enhanced_counterpart(word)
    suffix = counterpart.deprel.removeprefix(word.deprel) if counterpart else ""
    if deprel == word.deprel:
        return suffix
    relations = {word.udeprel, universal_relation(deprel)}
    takes_same_suffixes = len(relations) == 1 or relations <= _CASE_MARKED
    if not takes_same_suffixes or deprel.partition(":")[2] in _UNMARKED_SUBTYPES:
        return ""
    # `obl:agent` is no case suffix of `obl` when the person has just chosen it.
    return "" if deprel.endswith(suffix) else suffix


def _exchanged_with(old: Word, before: Sentence, after: Sentence) -> Word | None:
    """The word whose arc with `old` has been reversed."""
    number = old.id.word
    for other in (old.head, after.words[number - 1].head):
        if other and other <= len(before.words):
            heads = {(side.words[number - 1].head, side.words[other - 1].head) for side in (before, after)}
            if any(own == other for own, _ in heads) and any(theirs == number for _, theirs in heads):
                return before.words[other - 1]
    return None


def follow_basic_tree(before: Sentence, after: Sentence, but: Collection[int] = ()) -> Sentence:
    """Update the enhanced graph of `after`, which is `before` with a new basic tree."""
    if all(word.deps == "_" for word in before.words):
        return after
    work = Workpiece(after)
    for old, new in zip(before.words, after.words, strict=True):
        if (
            (old.head, old.deprel) != (new.head, new.deprel)
            and old.head is not None
            and old.id.word not in but
        ):
            follow_basic_arc(work, old, _exchanged_with(old, before, after))
    return after.replace(words=work.words)


def doubtful_enhanced(before: Sentence, after: Sentence) -> list[tuple[NodeId, str]]:
    """The nodes of `after` whose enhanced arcs an edit may have made wrong, each with the reason."""
    if not any(node.enhanced for node in before.nodes):
        return []
    aligned = align_nodes(before, after)
    changes = changed_columns(before, after)
    doubts: list[tuple[NodeId, str]] = []
    for old in before.nodes:
        if old.id not in aligned:
            if old.udeprel in _MARKERS:
                doubts += _stale_suffixes(after, old, {aligned.get(NodeId(old.head or 0))})
            continue
        new, columns = after.node(aligned[old.id]), changes.get(aligned[old.id], set())
        if new is old:
            continue
        old_head = aligned.get(NodeId(old.head or 0))
        if columns & {"head", "deprel"}:
            doubts += _stale_arcs(after, new, old_head)
        if columns & {"head", "deprel", "lemma"} and {old.udeprel, new.udeprel} & _MARKERS:
            doubts += _stale_suffixes(after, new, {old_head, NodeId(new.head or 0)})
        doubts += [
            (new.id, f"The enhanced arc {arc} lost its head.")
            for arc in _added_arcs(old)
            if arc.head not in aligned and arc.deprel not in {kept.deprel for kept in _added_arcs(new)}
        ]
    return sorted(set(doubts))


def _stale_arcs(sentence: Sentence, moved: Word, old_head: NodeId | None) -> Iterator[tuple[NodeId, str]]:
    """Arcs beyond the basic tree that end at a moved word, start at it, or were passed down through it."""
    for node in sentence.nodes:
        for arc in _added_arcs(node):
            passed_down = node.head == moved.id.word and arc.head == old_head
            if moved.id in (node.id, arc.head) or passed_down:
                yield node.id, f"Check the enhanced arc {arc}: the basic arc of “{moved.form}” has changed."


def _stale_suffixes(
    sentence: Sentence, marker: Word, heads: set[NodeId | None]
) -> Iterator[tuple[NodeId, str]]:
    for word in sentence.words:
        if (
            word.id in heads
            and (arc := _enhanced_counterpart(word))
            and word.udeprel in _CASE_MARKED | {"conj"}
        ):
            yield word.id, f"Check the ending of the enhanced arc {arc}: “{marker.form}” has changed."


def _enhanced_counterpart(word: Word) -> EnhancedArc | None:
    """The enhanced arc with the head and relation of the basic one, perhaps with a suffix."""
    arcs = (arc for arc in word.enhanced if arc.head == (word.head, 0))
    return min((arc for arc in arcs if f"{arc.deprel}:".startswith(f"{word.deprel}:")), default=None)


def _added_arcs(word: Word) -> set[EnhancedArc]:
    return set(word.enhanced) - {_enhanced_counterpart(word)}


def _basic_arcs(word: Word) -> list[EnhancedArc]:
    return [] if word.head is None or word.deprel == "_" else [EnhancedArc(NodeId(word.head), word.deprel)]


def _other_arcs(word: Word, arc: EnhancedArc) -> set[EnhancedArc]:
    if arc not in word.enhanced:
        raise EditError(f"“{word.form}” has no enhanced arc {arc}.")
    return set(word.enhanced) - {arc}
