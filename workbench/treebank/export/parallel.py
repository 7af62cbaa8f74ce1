"""`# parallel_id`, whose alternatives and parts UD wants numbered from 1 without a gap."""

import re
from collections.abc import Iterable, Iterator

from workbench.treebank.export.report import Report
from workbench.treebank.sentence import Sentence, comment_key, comment_line

_KEY = "parallel_id"
_PARALLEL_ID = re.compile(
    r"([a-z]+/[-0-9a-z]+)(?:/(?=.)(?:alt([1-9][0-9]{0,8}))?(?:part([1-9][0-9]{0,8}))?)?"
)


def with_valid_parallel_ids(sentences: Iterable[Sentence], report: Report) -> Iterator[Sentence]:
    """An ID that does not fit is dropped, since renumbering would tie it to another translation."""
    latest: dict[str, tuple[int, ...]] = {}
    for sentence in sentences:
        lines = [line for line in sentence.comments if comment_key(line).startswith(_KEY)]
        match = _PARALLEL_ID.fullmatch(sentence.comment(_KEY) or "")
        valid = []
        if match:
            numbers = tuple(int(number or 0) for number in match.groups()[1:])
            before = latest.get(match[1])
            if _follows(numbers, before):
                latest[match[1]], valid = numbers, [comment_line(_KEY, match[0])]
        if lines != valid:
            report.add("Dropped a parallel_id that is malformed, repeated or out of sequence here", sentence)
            sentence = sentence.replace(comments=[*(c for c in sentence.comments if c not in lines), *valid])
        yield sentence


def _follows(numbers: tuple[int, ...], before: tuple[int, ...] | None) -> bool:
    if before is None:
        return max(numbers) <= 1
    return any(before) and numbers == tuple(number and number + 1 for number in before)
