"""What differs between two versions of a sentence, with renumbering discounted."""

from difflib import SequenceMatcher

from workbench.treebank.sentence import ROOT, EnhancedArc, NodeId, Sentence, Word

_TEXT_COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "deprel", "misc")


def align_nodes(before: Sentence, after: Sentence) -> dict[NodeId, NodeId]:
    """The new ID of each old node that is still there. A node that is respelt in place is still there."""
    aligned = {ROOT: ROOT}
    for old, new in ((before.words, after.words), (before.empty_nodes, after.empty_nodes)):
        matcher = SequenceMatcher(None, [node.form for node in old], [node.form for node in new])
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if old_end - old_start == new_end - new_start:
                pairs = zip(old[old_start:old_end], new[new_start:new_end], strict=True)
                aligned.update((was.id, now.id) for was, now in pairs)
    return aligned


def changed_columns(before: Sentence, after: Sentence) -> dict[NodeId, set[str]]:
    """The columns that differ, for each node of `after` that has any. A new node gives its filled ones."""
    aligned = align_nodes(before, after)
    origins = {new: before.node(old) for old, new in aligned.items() if old != ROOT}
    changes = {
        node.id: _differences(origins.get(node.id) or Word(node.id, ""), node, aligned)
        for node in after.nodes
    }
    return {node: columns for node, columns in changes.items() if columns}


def changed_nodes(before: Sentence, after: Sentence) -> frozenset[NodeId]:
    return frozenset(changed_columns(before, after))


def _differences(old: Word, new: Word, aligned: dict[NodeId, NodeId]) -> set[str]:
    columns = {name for name in _TEXT_COLUMNS if getattr(old, name) != getattr(new, name)}
    if old.head is None or new.head is None:
        same_head = old.head == new.head
    else:
        same_head = aligned.get(NodeId(old.head)) == NodeId(new.head)
    if not same_head:
        columns.add("head")
    if {EnhancedArc(aligned.get(head, NodeId(-1)), deprel) for head, deprel in old.enhanced} != {
        *new.enhanced
    }:
        columns.add("deps")
    return columns
