"""Which of a person's sentences retraining keeps back, to judge the new model by."""

import zlib

FEWEST_TO_JUDGE = 8
_ONE_IN = 5


def is_held_out(text: str) -> bool:
    return text_hash(text) % _ONE_IN == 0


def text_hash(text: str) -> int:
    """A hash of the text alone, which stays the same when the sentence's words are corrected."""
    return zlib.crc32("".join(text.split()).encode())
