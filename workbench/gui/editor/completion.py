"""Finds a label from a few of its letters."""

import re
from collections.abc import Iterable

_PART_BREAK = re.compile(r"[:=@_ -]")


def completions(typed: str, labels: Iterable[str]) -> list[str]:
    """The labels that fit, best first. Equally good ones keep their order."""
    ranks = ((_rank(typed, label), label) for label in labels)
    fitting = [(rank, label) for rank, label in ranks if rank is not None]
    return [label for _, label in sorted(fitting, key=lambda pair: pair[0])]


def _rank(typed: str, label: str) -> int | None:
    if typed == label:
        return 0
    typed, label = typed.casefold(), label.casefold()
    if label.startswith(typed):
        return 1 if typed == label else 2
    if any(part.startswith(typed) for part in _PART_BREAK.split(label)):
        return 3  # "poss" for nmod:poss, "pl" for Number=Plur
    if typed in label:
        return 4
    letters = iter(label)
    return 5 if typed[0] == label[:1] and all(letter in letters for letter in typed) else None
