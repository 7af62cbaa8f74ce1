"""Detects moved sentences before a three-way merge, which would see a deletion and an insertion."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from workbench.treebank.comparison.alignment import (
    SOURCE_AND_KEYS,
    are_related,
    hunks,
    longest_increasing_pairs,
    occurrence_keys,
    unspaced_text,
)
from workbench.treebank.sentence import Sentence

Run = Sequence[Sentence]

_START = -1


def apply_moves(base: Run, mine: Run, theirs: Run) -> tuple[Run, Run, Run]:
    """All three versions, reordered by both sides' moves. If both moved a sentence, mine wins."""
    my_origins, their_origins = _origins(base, mine), _origins(base, theirs)
    my_moves, their_moves = _moved(my_origins), _moved(their_origins)
    if not (my_moves or their_moves):
        return base, mine, theirs
    only_mine, their_moves = my_moves - their_moves, their_moves - my_moves
    order = list(my_origins.values())
    deleted = set(range(len(base))).difference(order)
    order = _placed(order, deleted, (index for index in range(len(base)) if index not in my_moves))
    order = _placed(order, their_moves, (index for index in their_origins.values() if index not in my_moves))
    return (
        [base[index] for index in order],
        _arranged(mine, my_origins, base, order, their_moves),
        _arranged(theirs, their_origins, base, order, only_mine),
    )


def _origins(base: Run, side: Run) -> dict[int, int]:
    """The index in `base` of each sentence of `side` that comes from there, in the side's order."""
    removed: list[int] = []
    added: list[int] = []
    for start, stop, sentences in hunks(base, side):
        position = start + len(added) - len(removed)
        added += range(position, position + len(sentences))
        removed += range(start, stop)
    unchanged = (
        sorted(set(range(len(run))).difference(rest)) for run, rest in ((side, added), (base, removed))
    )
    origins = dict(zip(*unchanged, strict=True))
    for key in SOURCE_AND_KEYS:
        places = dict(occurrence_keys(base, removed, key))
        found = {new: places[value] for value, new in occurrence_keys(side, added, key) if value in places}
        origins |= {new: old for new, old in found.items() if are_related(base[old], side[new])}
        added = [index for index in added if index not in origins]
        removed = sorted(set(removed).difference(origins.values()))
    return dict(sorted(origins.items()))


def _moved(origins: dict[int, int]) -> set[int]:
    """The smallest set of sentences that must have moved to give this order."""
    return set(origins.values()) - {old for _, old in longest_increasing_pairs(list(origins.items()))}


def _placed(order: list[int], loose: set[int], model: Iterable[int]) -> list[int]:
    """`order`, with each index in `loose` put after its predecessor in `model`."""
    followers, anchor = defaultdict(list), _START
    for index in model:
        if index in loose:
            followers[anchor].append(index)
        else:
            anchor = index
    fixed = [index for index in order if index not in loose]
    return followers[_START] + [index for anchor in fixed for index in (anchor, *followers[anchor])]


def _arranged(side: Run, origins: dict[int, int], base: Run, order: list[int], moving: set[int]) -> Run:
    """`side` in the merged order. A new sentence stays put, unless split off one that is `moving`."""
    blocks, latest, staying = defaultdict(list), _START, _START
    for index, sentence in enumerate(side):
        if index in origins:
            latest = origins[index]
            staying = staying if latest in moving else latest
        elif latest != staying and unspaced_text(sentence) not in unspaced_text(base[latest]):
            latest = staying
        blocks[latest].append(sentence)
    return [sentence for index in (_START, *order) for sentence in blocks[index]]
