"""Readers for POS-tagged corpora: a word and its tag on each line, or a line of word/TAG pairs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from workbench.treebank.edits.workpiece import checked_text
from workbench.treebank.errors import FormatError
from workbench.treebank.limits import MAX_SENTENCE_WORDS
from workbench.treebank.sentence import NodeId, Sentence, Word

UNIVERSAL_TAGS = frozenset(
    re.findall(r"\w+", "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
)

_FEW_TAGS = 50
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')

Pair = tuple[str, str]


def parse_tagged(text: str, name: str = "the text") -> list[Sentence]:
    lines = [line.strip() for line in text.splitlines()]
    sample = [line.split() for line in lines[:1000] if line]
    in_pairs = 2 * sum(all("/" in field[1:-1] for field in fields) for fields in sample) > len(sample)
    sentences = list((_a_sentence_a_line if in_pairs else _a_word_a_line)(lines, name))
    forms, tags = ([pair[side] for pairs in sentences for pair in pairs] for side in (0, 1))
    universal = are_universal(tags)
    if not universal and (are_universal(forms) or len(set(tags)) > max(_FEW_TAGS, len(set(forms)))):
        raise FormatError(f"{name}: the tags seem to come before the words; put each word first")
    return [tagged_sentence(pairs, universal) for pairs in sentences]


def tag_of(word: Word, xpos: bool = False) -> str:
    """A word's UPOS, or its XPOS if asked for or if it has no UPOS."""
    return word.xpos if xpos or word.upos == "_" else word.upos


def are_universal(tags: Iterable[str]) -> bool:
    """Whether at least half the tags are UPOS, so that one typo does not make them all XPOS."""
    known = [tag in UNIVERSAL_TAGS for tag in tags if tag != "_"]
    return 2 * sum(known) >= len(known)


def sentence_from(items: Iterable[str] | Iterable[Pair]) -> Sentence:
    """A sentence from a list of words, or of (word, tag) pairs."""
    if isinstance(items, str):
        raise TypeError("expected a list of words, not text; a Pipeline takes text")
    pairs = []
    for item in items:
        pair = (item, "_") if isinstance(item, str) else item
        if not (
            isinstance(pair, tuple | list) and len(pair) == 2 and all(isinstance(each, str) for each in pair)
        ):
            raise TypeError(f"expected a word, or a pair of a word and its tag, not {item!r}")
        pairs.append((checked_text(pair[0], "form"), checked_text(pair[1] or "_", "xpos")))
    if not 0 < len(pairs) <= MAX_SENTENCE_WORDS:
        raise FormatError(f"A sentence has 1 to {MAX_SENTENCE_WORDS:,} words, and this has {len(pairs):,}.")
    return tagged_sentence(pairs, are_universal(tag for _, tag in pairs))


def tagged_sentence(pairs: Sequence[Pair], universal: bool) -> Sentence:
    """The tags go into UPOS, or else into XPOS."""
    return Sentence(
        Word(NodeId(number), form, upos=tag if universal else "_", xpos="_" if universal else tag)
        for number, (form, tag) in enumerate(pairs, 1)
    )


def _a_sentence_a_line(lines: Sequence[str], name: str) -> Iterator[list[Pair]]:
    for number, line in enumerate(lines, 1):
        pairs = [field.rpartition("/")[::2] for field in line.split()]
        if bare := next((form + tag for form, tag in pairs if not (form and tag)), None):
            raise FormatError(f"{name}, line {number}: {bare} is not a word/TAG pair, as the others are")
        if pairs:
            yield pairs


def _a_word_a_line(lines: Sequence[str], name: str) -> Iterator[list[Pair]]:
    pairs: list[Pair] = []
    for number, line in enumerate([*lines, ""], 1):
        fields = [field.strip() for field in line.split("\t")] if "\t" in line else line.split()
        if len(fields) == 2:
            form, tag = map(_unquoted, fields)
            pairs.append((form, tag))
        elif fields:
            raise FormatError(
                f"{name}, line {number}: expected a word and its tag, or word/TAG pairs, or CoNLL-U"
            )
        elif pairs:
            yield pairs
            pairs = []


def _unquoted(field: str) -> str:
    """Remove a spreadsheet's quoting."""
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(field)) else field
