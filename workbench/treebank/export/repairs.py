"""The mechanical repairs that level 2 of the UD validator asks of a sentence. None changes an analysis."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from workbench.treebank.attributes import attribute, join_items, split_items, with_attribute
from workbench.treebank.conllu import format_sentence
from workbench.treebank.edits.comments import space_as_text
from workbench.treebank.edits.workpiece import Workpiece
from workbench.treebank.errors import EditError
from workbench.treebank.references import format_deps
from workbench.treebank.sentence import Sentence, Word, comment_key

_UNTIDY_CELL = re.compile(r"\t\s|[^\S\n]\t|[^\S\t\n]\s")
_SINGLE_COMMENTS = ("sent_id", "text", "newdoc", "newpar")


def _normalise(sentence: Sentence) -> Sentence:
    return _with_source(sentence, unicodedata.normalize("NFC", sentence.source))


def _drop_extra_columns(sentence: Sentence) -> Sentence:
    return _with_source(sentence, format_sentence(sentence))


def _tidy_cells(sentence: Sentence) -> Sentence:
    if not _UNTIDY_CELL.search(sentence.body):
        return sentence
    rows = (line.split("\t") for line in sentence.body.rstrip("\n").split("\n"))
    lines = ("\t".join(re.sub(r"\s{2,}", " ", cell.strip()) or "_" for cell in row) for row in rows)
    return _with_source(sentence, "\n".join([*sentence.comments, *lines, "\n"]))


def _drop_projective_heads(sentence: Sentence) -> Sentence:
    return _map_nodes(sentence, lambda w: replace(w, deps="_", misc="_") if w.has_projective_head else w)


def _sort_lists(sentence: Sentence) -> Sentence:
    return _map_nodes(sentence, _with_sorted_lists)


def _with_sorted_lists(word: Word) -> Word:
    feats, deps = word.feats, word.deps
    if "|" in feats or "," in feats:
        pairs = (item.partition("=") for item in split_items(feats))
        items = {
            key + sign + ",".join(sorted(set(values.split(",")), key=str.lower))
            for key, sign, values in pairs
        }
        feats = join_items(sorted(items, key=str.lower))
    if "|" in deps and len(word.enhanced) == len(split_items(deps)):
        deps = format_deps(word.enhanced)
    return word if (feats, deps) == (word.feats, word.deps) else replace(word, feats=feats, deps=deps)


def _lift_spacing(sentence: Sentence) -> Sentence:
    """Some tokenisers put SpaceAfter on the words of a multiword token."""
    misplaced = [
        (word.id.word, word.id.word == token.last)
        for token in sentence.multiwords
        for word in sentence.words[token.first - 1 : token.last]
        if attribute(word.misc, "SpaceAfter")
    ]
    if not misplaced:
        return sentence
    work = Workpiece(sentence)
    for word, is_last in misplaced:
        if is_last and attribute(work[word].misc, "SpaceAfter") == "No":
            work.set_space_after(word, False)
        work.update(word, misc=with_attribute(work[word].misc, "SpaceAfter", None))
    return work.finish().replace(comments=sentence.comments)


def _drop_repeated_comments(sentence: Sentence) -> Sentence:
    comments, seen = [], set()
    for line in sentence.comments:
        key = comment_key(line).removesuffix(" id")
        if key not in seen:
            comments.append(line.rstrip() if key in _SINGLE_COMMENTS else line)
        if key in _SINGLE_COMMENTS:
            seen.add(key)
    return sentence.replace(comments=comments)


def _reconcile_text(sentence: Sentence) -> Sentence:
    """Where the text spells the words, it knows their spacing. Otherwise the words are right."""
    if sentence.comment("text"):
        with suppress(EditError):
            return space_as_text(sentence)
    return sentence.with_comment("text", sentence.surface_text())


def _with_source(sentence: Sentence, source: str) -> Sentence:
    return sentence if source == sentence.source else Sentence.from_source(source)


def _map_nodes(sentence: Sentence, change: Callable[[Word], Word]) -> Sentence:
    words, empty_nodes = tuple(map(change, sentence.words)), tuple(map(change, sentence.empty_nodes))
    if (words, empty_nodes) == (sentence.words, sentence.empty_nodes):
        return sentence
    return sentence.replace(words=words, empty_nodes=empty_nodes)


REPAIRS: dict[str, Callable[[Sentence], Sentence]] = {
    "Normalised Unicode to NFC": _normalise,
    "Dropped the columns after the tenth": _drop_extra_columns,
    "Tidied stray spaces and empty cells": _tidy_cells,
    "Dropped PHEAD and PDEPREL, which CoNLL-U lacks": _drop_projective_heads,
    "Sorted FEATS or DEPS": _sort_lists,
    "Moved SpaceAfter to its multiword token": _lift_spacing,
    "Tidied repeated or padded sent_id, text, newdoc or newpar comments": _drop_repeated_comments,
    "Made the text comment and the words agree": _reconcile_text,
}
