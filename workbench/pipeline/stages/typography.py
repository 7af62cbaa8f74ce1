"""Rules that forbid a token or sentence boundary, where treebanks have too few cases to learn from."""

from collections.abc import Sequence

import numpy as np
import regex

Spans = Sequence[tuple[int, int]]

_CLINGS = regex.compile(r"[\p{Pe}\p{Pf}\p{Sentence_Terminal}]")
_SITE_NAME = r"(?<![A-Za-z0-9@./-])(?:[A-Za-z0-9-]++\.)+(?:com|org|net|edu|gov)(?![A-Za-z0-9])"
_PATH = r"(?:/[A-Za-z0-9._~%/-]*[A-Za-z0-9/])?"
_HASHTAG = r"(?<!\S)#\p{LC}"
_ONE_WORD = regex.compile(f"{_SITE_NAME}{_PATH}|{_HASHTAG}")
_ONE_ENGLISH_WORD = regex.compile(rf"{_ONE_WORD.pattern}|\p{{Han}}+|(?<!\S)(?:w/o|b/c|w/)(?![\w/])")


def keep_closing_marks(text: str, spans: Spans, ends_sentence: np.ndarray) -> None:
    """A closing quote or bracket, or one more stop, belongs to the sentence that it touches."""
    for atom in np.flatnonzero(ends_sentence).tolist():
        while atom + 1 < len(spans) and _CLINGS.match(text, spans[atom][1]):
            ends_sentence[atom : atom + 2] = False, True
            atom += 1


def within_words(text: str, spans: Spans, language: str) -> np.ndarray:
    """Which atoms end inside a site's name or a hashtag, or inside Chinese or a `w/` in an English text."""
    words = (_ONE_ENGLISH_WORD if language == "en" else _ONE_WORD).finditer(text)
    joints = {joint for word in words for joint in range(word.start() + 1, word.end())}
    return np.array([end in joints for _, end in spans], dtype=bool)
