"""Naming the annotation in MISC that an edit could not keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from operator import attrgetter

from workbench.treebank.attributes import split_items
from workbench.treebank.edits.misc import OFFSETS, Kind, kind_of
from workbench.treebank.sentence import Sentence, Word, comment_key
from workbench.treebank.spans import ENTITY, XML, Span, read_spans, unmatched_brackets

# What a deleted word takes with it as a matter of course.
_OF_THE_WORD = (Kind.RANGE, Kind.SPELLING, Kind.MORPHS, Kind.LEMMA)
# An offset between two words ends with that boundary.
_OFFSET_KEYS = {key for pair in OFFSETS for key in pair}
_NODE_REFERENCE = re.compile(r"^\d+(\.\d+)?:")


def describe_losses(before: Sequence[Sentence], after: Sequence[Sentence]) -> str:
    """A message on what splitting, joining or deleting has dropped or left to check. Empty if nothing."""
    if [_forms(sentence) for sentence in before] == [_forms(sentence) for sentence in after]:
        return ""
    coinciding = _coinciding_mentions(before)
    lists = {
        "Not kept": [
            *_lost_comments(before, after),
            *_lost_spans(before, after),
            *_lost_items(before, after),
        ],
        "Not divided between the parts": _undivided_items(before, after),
        "Mentions that now cover the same words": [
            names for names in _coinciding_mentions(after) if names not in coinciding
        ],
    }
    return " ".join(f"{heading}: {'; '.join(items)}." for heading, items in lists.items() if items)


def describe_deleted_brackets(deleted: Sequence[Sentence]) -> str:
    """A message on the spans that deleting these sentences cuts in half. Empty if there are none."""
    bracketed = (each for each in deleted if f"{ENTITY}=" in each.source or f"{XML}=" in each.source)
    brackets = unmatched_brackets([node for sentence in bracketed for node in sentence.nodes])
    names = "; ".join(map(_name, brackets))
    return f"Deleted one end of a span that goes on in another sentence: {names}." if names else ""


def _lost_comments(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[str]:
    """The IDs of which joined sentences can keep only the first."""
    kept = {line for sentence in after for line in sentence.comments}
    lines = (line for sentence in before[1:] for line in sentence.comments if line not in kept)
    return [line for line in lines if comment_key(line) in ("parallel_id", "newpar id")]


def _coinciding_mentions(sentences: Sequence[Sentence]) -> list[str]:
    """The entities that have a mention over exactly the same words, which CorefUD's validator rejects."""
    entities = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for span in read_spans(sentence.nodes):
            if span.is_mention:
                entities[number, span.parts].append(span.closing)
    return [" and ".join(sorted(names)) for names in entities.values() if len(names) > 1]


def _lost_items(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[str]:
    lost = []
    old_items, new_items = _all_items(before), _all_items(after)
    for old, new in _changed_stretches(before, after):
        lost += [
            f"{item} of “{word.form}”"
            for word in old
            for item in split_items(word.misc)
            # An item that is as frequent as before has passed to a neighbour or to a range line.
            if not word.has_projective_head and new_items[item] < old_items[item] and _is_lost(item, new)
        ]
    values = "|".join(new_items)
    for token in (token for sentence in before for token in sentence.multiwords):
        lost += [
            f"{item} of “{token.form}”"
            for item in split_items(token.misc)
            if _kind(item) is not Kind.SPACING and item.rpartition("=")[2] not in values
        ]
    return lost


def _undivided_items(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[str]:
    """Spellings and glosses of a whole word that now stand on one of its parts."""
    return [
        f"{item} of “{old[0].form}”"
        for old, new in _changed_stretches(before, after)
        if len(old) == 1 < len(new)
        for item in split_items(old[0].misc)
        if _kind(item) in (Kind.RANGE, Kind.SPELLING, Kind.MORPHS)
        and any(item in split_items(word.misc) for word in new)
    ]


def _kind(item: str) -> Kind:
    return kind_of(item.partition("=")[0])


def _all_items(sentences: Sequence[Sentence]) -> Counter[str]:
    columns = [line.misc for each in sentences for lines in (each.nodes, each.multiwords) for line in lines]
    return Counter(item for misc in columns for item in split_items(misc))


def _forms(sentence: Sentence) -> list[str]:
    return [line.form for lines in (sentence.nodes, sentence.multiwords) for line in lines]


def _changed_stretches(
    before: Sequence[Sentence], after: Sequence[Sentence]
) -> Iterator[tuple[list[Word], list[Word]]]:
    """The nodes that were split, joined or deleted, with those that stand in their place."""
    # Empty nodes are aligned apart, because a join can move one to the other side of its word.
    for nodes_of in (attrgetter("words"), attrgetter("empty_nodes")):
        old, new = ([node for sentence in side for node in nodes_of(sentence)] for side in (before, after))
        yield from _differing_runs(old, new)


def _differing_runs(old: list[Word], new: list[Word]) -> Iterator[tuple[list[Word], list[Word]]]:
    # With their tags and MISC, so that the right one of two equal words is found to have gone.
    old_keys, new_keys = (
        [(node.form, node.upos, _plain_items(node)) for node in nodes] for nodes in (old, new)
    )
    matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        if end - start != new_end - new_start:
            yield old[start:end], new[new_start:new_end]


def _plain_items(node: Word) -> tuple[str, ...]:
    """The items that an edit of another word cannot change. One that ends in a digit may be a node's ID."""
    steady = (*_OF_THE_WORD, Kind.UNKNOWN)
    items = split_items(node.misc)
    return tuple(item for item in items if _kind(item) in steady and not item[-1:].isdigit())


def _is_lost(item: str, heirs: Sequence[Word]) -> bool:
    key, _, value = item.partition("=")
    kind = kind_of(key)
    if kind in (Kind.SPACING, Kind.SPAN) or key in _OFFSET_KEYS:
        return False
    kept = [other for heir in heirs for other in split_items(heir.misc) if other.partition("=")[0] == key]
    if kind in _OF_THE_WORD and not heirs:
        return False
    if kind in (Kind.RANGE, Kind.SPELLING, Kind.MORPHS) or key == "LTranslit":
        return not kept
    if kind is Kind.LIST:
        return not _members(value) <= {member for other in kept for member in _members(other[len(key) + 1 :])}
    return item not in kept


def _members(value: str) -> set[str]:
    return {_NODE_REFERENCE.sub("", member) for member in value.split(",")}


def _lost_spans(before: Sequence[Sentence], after: Sequence[Sentence]) -> Iterator[str]:
    remaining = Counter(_name(span) for sentence in after for span in read_spans(sentence.nodes))
    for sentence in before:
        # Of two spans with one name, the shorter is the likelier to have gone.
        for span in sorted(read_spans(sentence.nodes), key=lambda span: -len(span.nodes)):
            remaining[_name(span)] -= 1
            if remaining[_name(span)] < 0:
                yield f"{_name(span)} on “{' '.join(sentence.node(node).form for node in span.nodes)}”"


def _name(span: Span) -> str:
    if span.key == ENTITY:
        return f"the mention of {span.closing or span.opening.partition('-')[0]}"
    if span.key == XML:
        return span.opening or span.closing
    return f"{span.key}={span.opening}"
