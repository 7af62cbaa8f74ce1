"""Word segmentation scores, as the SIGHAN bakeoffs define them."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

Words = Sequence[str]


def vocabulary_of(sentences: Iterable[Words]) -> set[str]:
    return set(map(_folded, {word for words in sentences for word in words}))


def bakeoff_scores(
    gold: Sequence[Words], system: Sequence[Words], vocabulary: Collection[str] | None = None
) -> dict[str, float]:
    """Percentages. A word is right if it has the same span as a gold word."""
    right = unseen = unseen_right = 0
    for wanted, found in zip(gold, system, strict=True):
        spans = set(_spans(found))
        for word, span in zip(wanted, _spans(wanted), strict=True):
            right += span in spans
            if vocabulary is not None and _folded(word) not in vocabulary:
                unseen += 1
                unseen_right += span in spans
    in_gold, in_system = sum(map(len, gold)), sum(map(len, system))
    scores = {"P": right / in_system, "R": right / in_gold, "F": 2 * right / (in_gold + in_system)}
    if unseen:
        scores["OOV recall"] = unseen_right / unseen
    return {metric: round(100 * value, 2) for metric, value in scores.items()}


def _spans(words: Words) -> list[tuple[int, int]]:
    return [(end - len(word), end) for word, end in zip(words, accumulate(map(len, words)), strict=True)]


def _folded(word: str) -> str:
    """NFKC, so that full-width digits do not make a word out-of-vocabulary."""
    return unicodedata.normalize("NFKC", word)
