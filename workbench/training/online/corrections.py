"""What the approved sentences cost their annotator, with the learner and without it."""

from collections.abc import Sequence
from typing import NamedTuple

RECENT_WORDS = 500
# docs/figures.md compares the learner with retraining on both sides of these.
_WORDS_TO_RETRAIN = 10_000
_WORDS_TO_RETRAIN_IF_FAR = 1_000
_FAR_ERROR_RATE = 0.4


class Corrections(NamedTuple):
    """How many words had a wrong head, relation, UPOS or features, before their sentence was learnt."""

    words: int
    needed: int
    needed_by_base: int


def recent(corrections: Sequence[Corrections]) -> Corrections:
    """The sum over the latest sentences that together have RECENT_WORDS."""
    total = Corrections(0, 0, 0)
    for each in reversed(corrections):
        if total.words >= RECENT_WORDS:
            break
        total = Corrections(*map(sum, zip(total, each, strict=True)))
    return total


def moving_rates(corrections: Sequence[Corrections], points: int) -> list[tuple[float, float]]:
    """Recent corrections per 100 words, of the learner and the base, at evenly spaced sentences."""
    ends = range(len(corrections), 0, -(len(corrections) // points + 1))
    totals = [recent(corrections[:end]) for end in reversed(ends)]
    return [(100 * total.needed / total.words, 100 * total.needed_by_base / total.words) for total in totals]


def is_retraining_better(corrections: Sequence[Corrections], approved_words: int) -> bool:
    """With much to learn from, or a text so far from the model's that its encoder has to change."""
    lately = recent(corrections)
    is_far = lately.needed > _FAR_ERROR_RATE * lately.words
    is_new = lately.needed < 0.9 * lately.needed_by_base  # Else the model has seen such text already.
    return is_new and approved_words >= (_WORDS_TO_RETRAIN_IF_FAR if is_far else _WORDS_TO_RETRAIN)
