"""What differs between two versions of a sentence, with renumbering discounted."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from operator import attrgetter

from workbench.treebank.references import renumber
from workbench.treebank.sentence import COLUMNS, ROOT, NodeId, Sentence, Word

# Nodes are recognised by their forms or, where words were split or joined, by their annotation.
_LIKENESSES = (attrgetter("form"), attrgetter("upos", "xpos", "feats", "deprel"))


def align_nodes(before: Sentence, after: Sentence) -> dict[NodeId, NodeId]:
    """The new ID of each old node that is still there. A node that is respelt in place is still there."""
    words = _pairs(before.words, after.words, _LIKENESSES)
    return dict([(ROOT, ROOT), *words, *_pairs(before.empty_nodes, after.empty_nodes, _LIKENESSES)])


def changed_columns(before: Sentence, after: Sentence) -> dict[NodeId, set[str]]:
    """The columns that differ, for each node of `after` that has any. A new node gives its filled ones."""
    aligned = align_nodes(before, after)
    ids = {node.id: None for node in before.nodes} | aligned
    origins = {aligned[node.id]: node for node in before.nodes if node.id in aligned}
    if any(old != new for old, new in ids.items()):
        origins = {new: renumber(node, ids) for new, node in origins.items()}
    changes = {}
    for node in after.nodes:
        origin = origins.get(node.id) or Word(node.id, "")
        if origin is not node and (columns := {c for c in COLUMNS if getattr(origin, c) != getattr(node, c)}):
            changes[node.id] = columns
    return changes


def _pairs(
    old: Sequence[Word], new: Sequence[Word], likenesses: Sequence[Callable[[Word], Hashable]]
) -> Iterator[tuple[NodeId, NodeId]]:
    likeness, *fallbacks = likenesses
    old_keys, new_keys = [*map(likeness, old)], [*map(likeness, new)]
    if old_keys == new_keys:
        yield from ((one.id, other.id) for one, other in zip(old, new, strict=True))
        return
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        was, now = old[old_start:old_end], new[new_start:new_end]
        if len(was) == len(now):
            yield from ((one.id, other.id) for one, other in zip(was, now, strict=True))
        elif fallbacks:
            yield from _pairs(was, now, fallbacks)
