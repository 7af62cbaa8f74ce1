"""Sentences as a file for others: CoNLL-U fit for release, CoNLL-X, or plain text."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from workbench.treebank.export.release import release
from workbench.treebank.export.report import Report
from workbench.treebank.markers import keep_sentences, starts_paragraph
from workbench.treebank.review import is_approved, is_raw, is_reviewed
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


@dataclass(frozen=True)
class Exporter:
    """The two steps of an export, for one file or for several that share a report.

    `keep_review` keeps every sentence's review comments, and `mark_drafts` those of unapproved work only.
    """

    to: Format = Format.CONLLU
    only_approved: bool = False
    keep_review: bool = False
    mark_drafts: bool = False
    report: Report = field(default_factory=Report)

    @property
    def writes_raw_text(self) -> bool:
        """Without its review comment, unparsed text would pass for somebody's finished work."""
        return self.to is Format.TEXT or (self.to is Format.CONLLU and self.keep_review)

    def select(self, sentences: Sequence[Sentence], indexes: Iterable[int]) -> list[int]:
        """Those of `indexes` that can be written."""
        kept = []
        for index in indexes:
            if reason := self._reason_against(sentences[index]):
                self.report.add(f"Left out, as {reason}", sentences[index])
            else:
                kept.append(index)
        return kept

    def write(self, sentences: Sequence[Sentence], kept: Iterable[int], prefix: str) -> str:
        """The text of a file of the selected sentences. New IDs start with `prefix`."""
        chosen = [sentence for _, sentence in keep_sentences(sentences, set(kept))]
        if self.to is Format.CONLLU:
            released = release(chosen, self.report, keeps_review=self._keeps_review, prefix=prefix)
            return "".join(sentence.source for sentence in released)
        if self.to is Format.CONLLX:
            for sentence in chosen:
                if not is_reviewed(sentence):
                    self.report.add("Not approved, which CoNLL-X cannot mark", sentence)
            return "".join(_conllx_block(sentence, self.report) for sentence in chosen)
        lines = (f"\n{each.text}\n" if starts_paragraph(each) else f"{each.text}\n" for each in chosen)
        return "".join(lines).lstrip("\n")

    def _keeps_review(self, sentence: Sentence) -> bool:
        return self.keep_review or (self.mark_drafts and not is_reviewed(sentence))

    def _reason_against(self, sentence: Sentence) -> str | None:
        if self.only_approved and not is_approved(sentence):
            return "not approved"
        if self.to is Format.TEXT:
            return None if sentence.text else "unreadable"
        if sentence.problem:
            return "unreadable"
        return "not parsed yet" if is_raw(sentence) and not self.writes_raw_text else None


def export(
    sentences: Sequence[Sentence],
    to: Format = Format.CONLLU,
    *,
    indexes: Iterable[int] | None = None,
    only_approved: bool = False,
    keep_review: bool = False,
    prefix: str = "s",
) -> Export:
    """Export all sentences, or those at `indexes`, as one text."""
    exporter = Exporter(to, only_approved, keep_review)
    kept = exporter.select(sentences, range(len(sentences)) if indexes is None else indexes)
    return Export(exporter.write(sentences, kept, prefix), len(kept), exporter.report.lines())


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
