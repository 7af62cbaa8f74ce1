"""New sentence IDs. An ID in use is never given out again, and never renumbered."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import count


def numbered_ids(prefix: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """`prefix-1`, `prefix-2` and so on, from past the highest number in use, `prefix-7.2` counting as 7."""
    # UD forbids spaces in an ID, and keeps the slash for parallel treebanks.
    prefix = re.sub(r"[\s/]+", "_", prefix.strip()) or "s"
    numbered = re.compile(re.escape(prefix) + r"-([0-9]{1,18})")
    highest = max((int(match[1]) for sent_id in taken if (match := numbered.match(sent_id))), default=0)
    return (f"{prefix}-{number}" for number in count(highest + 1))


def derived_id(original: str, taken: Container[str]) -> str:
    """An ID for a part or a copy of the sentence `original`."""
    return next(sent_id for number in count(2) if (sent_id := f"{original}-{number}") not in taken)
