"""Where real text never breaks. The treebanks have too few such places for a network to learn them."""

from collections.abc import Sequence

import numpy as np
import regex

Spans = Sequence[tuple[int, int]]

_CLINGS = regex.compile(r"[\p{Pe}\p{Pf}\p{Sentence_Terminal}]")
_HASHTAG = regex.compile(r"(?<!\S)#(?=\p{LC})")
_WITHIN_CHINESE = regex.compile(r"\p{Han}(?=\p{Han})")


def keep_closing_marks(text: str, spans: Spans, ends_sentence: np.ndarray) -> None:
    """A closing quote or bracket, or one more stop, belongs to the sentence that it touches."""
    for atom in np.flatnonzero(ends_sentence).tolist():
        while atom + 1 < len(spans) and _CLINGS.match(text, spans[atom][1]):
            ends_sentence[atom : atom + 2] = False, True
            atom += 1


def keep_words_whole(text: str, spans: Spans, ends_token: np.ndarray, language: str) -> None:
    """A hashtag is one token, and so is a Chinese expression that an English text quotes."""
    patterns = [_HASHTAG, *[_WITHIN_CHINESE] * (language == "en")]
    if joints := {match.end() for pattern in patterns for match in pattern.finditer(text)}:
        ends_token[[end in joints for _, end in spans]] = False
