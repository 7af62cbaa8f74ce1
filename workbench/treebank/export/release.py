"""Prepares sentences for release, so that complete trees pass level 2 of the UD validator."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from workbench.treebank.edits import copy_basic_to_enhanced
from workbench.treebank.edits.workpiece import Workpiece
from workbench.treebank.export.parallel import with_valid_parallel_ids
from workbench.treebank.export.repairs import REPAIRS
from workbench.treebank.export.report import Report
from workbench.treebank.ids import derived_id, numbered_ids
from workbench.treebank.markers import starts_paragraph
from workbench.treebank.references import reachable
from workbench.treebank.review import (
    Review,
    as_draft,
    is_reviewed,
    pins_of,
    review_of,
    takes_pins,
    with_pins,
    without_review,
)
from workbench.treebank.sentence import NodeId, Sentence, comment_line


def release(
    sentences: Sequence[Sentence], report: Report, *, keeps_review: Callable[[Sentence], bool], prefix: str
) -> list[Sentence]:
    identified = _with_unique_ids(_repaired(sentences, report), prefix, report)
    released = list(with_valid_parallel_ids(identified, report))
    if any(sentence.empty_nodes or any(word.deps != "_" for word in sentence.words) for sentence in released):
        released = [_with_enhanced_graph(sentence, report) for sentence in released]
    for position, (sentence, following) in enumerate(pairwise(released)):
        if starts_paragraph(following) and not sentence.tokens()[-1].space_after:
            work = Workpiece(sentence)
            work.set_space_after(len(sentence.words), True)
            released[position] = work.finish()
            report.add("Dropped SpaceAfter=No at the end of a paragraph", sentence)
    for position, (original, sentence) in enumerate(zip(sentences, released, strict=True)):
        if keeps_review(original):
            released[position] = _with_review_of(original, sentence)
            if not is_reviewed(original):
                report.add("Not approved, and still marked as such", sentence)
        elif not is_reviewed(original):
            report.add("Removed review comments from work that is not approved", sentence)
        elif original != without_review(original):
            report.add("Removed review comments", sentence)
        if fault := _validity_problem(sentence):
            report.add(f"Not valid UD yet, for {fault}", sentence)
    return released


def _repaired(sentences: Iterable[Sentence], report: Report) -> list[Sentence]:
    repaired = []
    for sentence in map(without_review, sentences):
        for remark, repair in REPAIRS.items():
            if (changed := repair(sentence)) != sentence:
                report.add(remark, sentence)
                sentence = changed
        repaired.append(sentence)
    return repaired


def _with_unique_ids(sentences: Sequence[Sentence], prefix: str, report: Report) -> Iterator[Sentence]:
    taken = {sentence.sent_id or "" for sentence in sentences}
    fresh, used = numbered_ids(prefix, taken), set()
    for sentence in sentences:
        old = sentence.sent_id
        if not old:
            comments = sentence.with_comment("sent_id", None).comments
            sentence = sentence.replace(comments=(comment_line("sent_id", next(fresh)), *comments))
            report.add("Added a missing sent_id", sentence)
        elif old in used:
            sentence = sentence.with_comment("sent_id", derived_id(_well_formed(old), taken))
            report.add("Renamed a repeated sent_id", sentence)
        elif (new := _well_formed(old)) != old:
            sentence = sentence.with_comment("sent_id", derived_id(new, taken) if new in taken else new)
            report.add("Replaced spaces or slashes in the sent_id", sentence)
        used.add(old)
        taken.add(sentence.sent_id or "")
        yield sentence


def _well_formed(sent_id: str) -> str:
    return re.sub(r"[\s/]+", "_", sent_id)


def _with_enhanced_graph(sentence: Sentence, report: Report) -> Sentence:
    if all(word.deps != "_" for word in sentence.words):
        return sentence
    filled = copy_basic_to_enhanced(sentence)
    if filled != sentence:
        report.add("Copied the basic tree into blank DEPS, as UD wants DEPS everywhere or nowhere", sentence)
    return filled


def _validity_problem(sentence: Sentence) -> str | None:
    """Why a sentence is not valid UD in a way that no automatic repair can fix, or None."""
    words = sentence.words
    if any(word.head is None or word.deprel == "_" for word in words):
        return "words without a head or a relation"
    basic = [(NodeId(word.head or 0), word.id) for word in words]
    if sum(word.head == 0 for word in words) != 1 or len(reachable(basic)) < len(words):
        return "a cycle or a second root"
    if any(word.upos == "_" for word in words):
        return "words without UPOS"
    enhanced = [(arc.head, node.id) for node in sentence.nodes for arc in node.enhanced]
    if enhanced and len(reachable(enhanced)) < len(sentence.nodes):
        return "nodes that the enhanced graph does not reach"
    return None


def _with_review_of(original: Sentence, released: Sentence) -> Sentence:
    """Restore the review comments, with a checksum that covers the repairs."""
    plain = without_review(original)
    if released == plain:
        return original
    review = [line for line in original.comments if line not in plain.comments]
    restored = released.replace(comments=(*released.comments, *review))
    if review_of(original) is Review.DRAFT:
        return as_draft(restored)
    return with_pins(restored, pins_of(original)) if takes_pins(original) else restored
