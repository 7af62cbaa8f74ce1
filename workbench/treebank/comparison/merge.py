"""Three-way merge by sentence: what only one side changed is taken, and the rest is a conflict."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from workbench.treebank.comparison.alignment import Hunk, hunks, patched
from workbench.treebank.sentence import Sentence


class Conflict(NamedTuple):
    """A stretch that both sides changed, differently. An empty side has deleted it."""

    mine: tuple[Sentence, ...]
    theirs: tuple[Sentence, ...]


Resolutions = Mapping[Conflict, Sequence[Sentence]]


class Merge(NamedTuple):
    """`changes` apply to my version."""

    changes: list[Hunk]
    conflicts: list[Conflict]


def merge(
    base: Sequence[Sentence], mine: Sequence[Sentence], theirs: Sequence[Sentence], resolutions: Resolutions
) -> Merge:
    changes, conflicts, shift = [], [], 0
    for my_hunks, their_hunks in _overlapping(hunks(base, mine), hunks(base, theirs)):
        start = min(hunk.start for hunk in my_hunks + their_hunks)
        stop = max(hunk.stop for hunk in my_hunks + their_hunks)
        sides = Conflict(_patched(base, start, stop, my_hunks), _patched(base, start, stop, their_hunks))
        result = _settle(sides, tuple(base[start:stop]), resolutions)
        if result is None:
            conflicts.append(sides)
        elif result != sides.mine:
            changes.append(Hunk(start + shift, start + shift + len(sides.mine), result))
        shift += len(sides.mine) - (stop - start)
    return Merge(changes, conflicts)


def _settle(
    sides: Conflict, base: tuple[Sentence, ...], resolutions: Resolutions
) -> tuple[Sentence, ...] | None:
    if sides.theirs in (base, sides.mine):
        return sides.mine
    if sides.mine == base:
        return sides.theirs
    if not base:
        # Both added sentences in one place. Only two versions of the same sentence need a choice.
        known = set(sides.mine)
        added = tuple(sentence for sentence in sides.theirs if sentence not in known)
        if {s.sent_id for s in known}.isdisjoint(s.sent_id for s in added if s.sent_id):
            return sides.mine + added
    return tuple(resolutions[sides]) if sides in resolutions else None


def _overlapping(mine: list[Hunk], theirs: list[Hunk]) -> Iterator[tuple[list[Hunk], list[Hunk]]]:
    """Groups of hunks that touch the same sentences, or that insert at the same place."""
    tagged = [(hunk, side) for side, found in enumerate((mine, theirs)) for hunk in found]
    group: tuple[list[Hunk], list[Hunk]] = ([], [])
    stop, previous = 0, (0, 0)
    for hunk, side in sorted(tagged, key=lambda item: item[0][:2]):
        if any(group) and hunk.start >= stop and (hunk.start, hunk.stop) != previous:
            yield group
            group = ([], [])
        group[side].append(hunk)
        stop, previous = max(stop, hunk.stop), (hunk.start, hunk.stop)
    if any(group):
        yield group


def _patched(base: Sequence[Sentence], start: int, stop: int, changes: list[Hunk]) -> tuple[Sentence, ...]:
    return patched(base[start:stop], [Hunk(h.start - start, h.stop - start, h.sentences) for h in changes])
