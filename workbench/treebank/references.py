"""References between nodes (HEAD, DEPS, IDs in MISC): renumbering and reachability."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from workbench.treebank.attributes import join_items, split_items
from workbench.treebank.sentence import ROOT, EnhancedArc, NodeId, Word

# MISC attributes whose comma-separated values each start with a node's ID.
_MISC_REFERENCES = ("CopyOf", "CxnElt", "CheckAttachment")

# The new ID of each node, or None for one that has gone.
Renumbering = Mapping[NodeId, NodeId | None]


def format_deps(arcs: Iterable[EnhancedArc]) -> str:
    return join_items(map(str, sorted(set(arcs))))


def renumber(node: Word, ids: Renumbering) -> Word:
    """`node` with its own ID and all its references rewritten. References to what has gone are dropped."""
    new_id = ids[node.id]
    assert new_id is not None
    head = None if node.head is None else ids[NodeId(node.head)]
    misc = join_items(filter(None, (_renumber_item(item, ids) for item in split_items(node.misc))))
    return replace(
        node,
        id=new_id,
        head=None if head is None else head.word,
        deps=_renumber_deps(node, ids),
        misc=misc if any(key in node.misc for key in _MISC_REFERENCES) else node.misc,
    )


def _renumber_deps(node: Word, ids: Renumbering) -> str:
    if node.has_projective_head:
        return _renumber_value(node.deps, ids) or "_"
    items = split_items(node.deps)
    renumbered = [_renumber_value(item, ids) for item in items]
    if renumbered == items:
        return node.deps
    kept = [item for item in renumbered if item and not item.startswith(f"{ids[node.id]}:")]
    arcs = replace(node, deps=join_items(kept)).enhanced
    # A malformed item is the validator's to report, and is not lost here.
    return format_deps(arcs) if len(arcs) == len(kept) else join_items(kept)


def _renumber_item(item: str, ids: Renumbering) -> str | None:
    key, _, values = item.partition("=")
    if key not in _MISC_REFERENCES or not values:
        return item
    kept = ",".join(filter(None, (_renumber_value(value, ids) for value in values.split(","))))
    return f"{key}={kept}" if kept else None


def _renumber_value(value: str, ids: Renumbering) -> str | None:
    """Rewrite the ID in `7` or `7:obl`. Anything else, such as the -1 of `CopyOf=-1`, stays."""
    label, colon, rest = value.partition(":")
    try:
        old = NodeId.parse(label)
    except ValueError:
        return value
    new = ids.get(old, old)
    return None if new is None else f"{new}{colon}{rest}"


def reachable(arcs: Iterable[tuple[NodeId, NodeId]]) -> set[NodeId]:
    """The nodes that can be reached from the root along (head, dependent) arcs."""
    dependents = defaultdict(list)
    for head, dependent in arcs:
        dependents[head].append(dependent)
    reached, frontier = set(), [ROOT]
    while frontier:
        found = dependents.pop(frontier.pop(), [])
        reached.update(found)
        frontier += found
    return reached
