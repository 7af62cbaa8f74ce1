"""Sentences as a file for others: CoNLL-U fit for release, CoNLL-X, or plain text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from workbench.treebank.export.release import release
from workbench.treebank.export.report import Report
from workbench.treebank.markers import keep_sentences, starts_paragraph
from workbench.treebank.review import Review, is_approved, review_of
from workbench.treebank.sentence import Sentence, Word


class Format(StrEnum):
    CONLLU = "conllu"
    CONLLX = "conllx"
    TEXT = "text"

    @property
    def suffix(self) -> str:
        return ".txt" if self is Format.TEXT else f".{self}"


class Export(NamedTuple):
    text: str
    sentence_count: int
    report: tuple[str, ...]
    """What was changed, left out or is still invalid, a line for each kind."""


_NOT_IN_CONLLX: dict[str, Callable[[Sentence], object]] = {
    "comments": lambda sentence: sentence.comments,
    "multiword tokens": lambda sentence: sentence.multiwords,
    "empty nodes": lambda sentence: sentence.empty_nodes,
    "enhanced arcs": lambda sentence: any(word.enhanced for word in sentence.words),
    "MISC": lambda sentence: any(
        word.misc != "_" and not word.has_projective_head for word in sentence.words
    ),
    "extra columns": lambda sentence: any(word.extra for word in sentence.words),
}


def export(
    sentences: Sequence[Sentence],
    to: Format = Format.CONLLU,
    *,
    indexes: Iterable[int] | None = None,
    only_approved: bool = False,
    keep_review: bool = False,
    prefix: str = "s",
) -> Export:
    """Export all sentences, or those at `indexes`. Any that lacks an ID gets one that starts with `prefix`."""
    report, kept = Report(), set()
    # Unparsed text without its review comment would pass for somebody's finished work.
    holds_raw_text = to is Format.TEXT or (to is Format.CONLLU and keep_review)
    for index in range(len(sentences)) if indexes is None else indexes:
        sentence = sentences[index]
        if only_approved and not is_approved(sentence):
            report.add("Left out, as not approved", sentence)
        elif sentence.problem and not (to is Format.TEXT and sentence.text):
            report.add("Left out, as unreadable", sentence)
        elif review_of(sentence) is Review.RAW and not holds_raw_text:
            report.add("Left out, as not parsed yet", sentence)
        else:
            kept.add(index)
    chosen = [sentence for _, sentence in keep_sentences(sentences, kept)]
    if to is Format.CONLLU:
        blocks = [
            sentence.source for sentence in release(chosen, report, keep_review=keep_review, prefix=prefix)
        ]
    elif to is Format.CONLLX:
        blocks = [_conllx_block(sentence, report) for sentence in chosen]
    else:
        blocks = ["\n" * starts_paragraph(sentence) + sentence.text + "\n" for sentence in chosen]
    return Export("".join(blocks).lstrip("\n"), len(chosen), report.lines())


def _conllx_block(sentence: Sentence, report: Report) -> str:
    for name, is_present in _NOT_IN_CONLLX.items():
        if is_present(sentence):
            report.add(f"Dropped {name}, which CoNLL-X lacks", sentence)
    block = "".join(_conllx_line(word) + "\n" for word in sentence.words) + "\n"
    unspaced, spaces = re.subn(r"[^\S\t\n]", "_", block)
    if spaces:
        report.add("Wrote _ for spaces inside words, which CoNLL-X forbids", sentence)
    return unspaced


def _conllx_line(word: Word) -> str:
    deps, misc = (word.deps, word.misc) if word.has_projective_head else ("_", "_")
    return replace(word, deps=deps, misc=misc, extra=()).line
