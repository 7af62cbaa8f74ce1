"""Paragraph detection in plain text: unwraps hard-wrapped lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from workbench.treebank.hyphens import SOFT_HYPHEN, Hyphenation, parts_around_break, without_ligatures
from workbench.treebank.spacing import UNSPACED, meet_unspaced

_FIRST_WORD = regex.compile(rf"[^\s{UNSPACED}]+|\S")
_BETWEEN_SCRIPTS = regex.compile(rf"[{UNSPACED}] [A-Za-z0-9]|[!-~] [{UNSPACED}]")
_WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]")
_BULLET = regex.compile(r"(?:[-*•–]|[0-9]{1,2}[.)])\s")
_BROKEN_AT_HYPHEN = regex.compile(r"(?r)\w[-‐]+\Z")
_CLOSED = regex.compile(r"""(?r)[\p{Sentence_Terminal}…:：][\p{Pe}\p{Pf}"']*\Z""")

# Text is wrapped at a width in this range. Ragged and proportional text fills only most of it.
_WRAP_COLUMNS = range(20, 240)
_FULL = 0.8


class _Width(NamedTuple):
    """Tools wrap by characters or by screen columns, of which a Chinese character takes two."""

    characters: int
    columns: int

    @classmethod
    def of(cls, line: str) -> "_Width":
        return cls(len(line), len(line) + (0 if line.isascii() else len(_WIDE.findall(line))))

    def is_filled_by(self, line: str, following: str) -> bool:
        """Whether the first word of `following` would hardly have fitted on `line`."""
        word = _FIRST_WORD.search(following)
        needed = _Width.of(f"{line} {word[0] if word else ''}")
        return needed.characters > _FULL * self.characters or needed.columns > _FULL * self.columns


def paragraphs(text: str) -> Iterator[str]:
    """Each paragraph of running text, on one line and dehyphenated."""
    text = without_ligatures(text)
    hyphenation = Hyphenation(text)
    for lines in _paragraph_lines(text):
        parts = []
        for line, following in pairwise(lines):
            divided = parts_around_break(line, following) if line.endswith(("-", "‐")) else None
            if line.endswith(SOFT_HYPHEN) or (divided and hyphenation.is_one_word(*divided)):
                parts.append(line[:-1])
            else:
                parts.append(line + _joint(line, following))
        if paragraph := "".join([*parts, lines[-1]]).replace(SOFT_HYPHEN, "").strip():
            yield paragraph


def _paragraph_lines(text: str) -> Iterator[list[str]]:
    lines = (line.rstrip() for line in text.splitlines())
    blocks = [list(block) for filled, block in groupby(lines, key=bool) if filled]
    common_width = _wrap_width(blocks)
    for block in blocks:
        width = common_width or _wrap_width([block])
        parts = [block[0].lstrip()]
        for line, following in pairwise(block):
            if _continues(parts[0], line, following, width):
                parts.append(following.lstrip())
            else:
                yield parts
                parts = [following.lstrip()]
        yield parts


def _wrap_width(blocks: Sequence[Sequence[str]]) -> _Width | None:
    """The width at which these lines are wrapped, if they are."""
    breaks = [pair for block in blocks for pair in pairwise(block)]
    if not breaks:
        return None
    widths = [_Width.of(line) for block in blocks if len(block) > 1 for line in block]
    # Not the very longest line, which may be a web address that could not be wrapped.
    width = _Width(*(sorted(measure)[len(widths) * 9 // 10] for measure in zip(*widths, strict=True)))
    if width.columns not in _WRAP_COLUMNS:
        return None
    kinds = [(width.is_filled_by(line, following), _is_closed(line)) for line, following in breaks]
    wraps, headings, sentences = (kinds.count(kind) for kind in ((True, False), (False, False), (True, True)))
    # Without any punctuation, lines of uneven length are more likely to be sentences than headings.
    punctuated = any(_is_closed(line) for block in blocks for line in block)
    most_headings = 1 + wraps // 3 if punctuated else 0
    return width if wraps >= max(sentences, 1) and headings <= most_headings else None


def _continues(opening: str, line: str, following: str, width: _Width | None) -> bool:
    """Whether `following` goes on from `line`, in the paragraph whose first line is `opening`."""
    start, closed = following.lstrip(), _is_closed(line)
    if line.endswith(SOFT_HYPHEN) or (line[-2:-1].isalnum() and line[-1] in "-‐" and start[0].isalnum()):
        return True
    if _BULLET.match(start) and (closed or _BULLET.match(opening)):
        return False
    if closed and len(following) - len(start) > len(line) - len(line.lstrip()):
        return False
    if width and width.is_filled_by(line, start):
        return True
    return not closed and start[0].islower() and (opening[0].isupper() or line.endswith(","))


def _is_closed(line: str) -> bool:
    return bool(_CLOSED.match(line))


def _joint(line: str, following: str) -> str:
    if meet_unspaced(line, following):
        # Between two scripts, some writers put a space and some do not.
        mixed = _BETWEEN_SCRIPTS.fullmatch(f"{line[-1]} {following[0]}")
        return " " if mixed and _BETWEEN_SCRIPTS.search(f"{line}\n{following}") else ""
    if (line[-1] + following[0]).isdecimal() and " " not in line + following and _WIDE.search(line):
        return ""  # Text without spaces is wrapped anywhere, even inside a number.
    return "" if _BROKEN_AT_HYPHEN.match(line) and following[0].isalnum() else " "
