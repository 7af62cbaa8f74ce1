"""Worksheets: sentences without their trees. A practice sheet carries its key, and a graded one does not."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.lessons.examples import with_arcs
from workbench.treebank.attributes import split_items
from workbench.treebank.ids import numbered_ids
from workbench.treebank.review import Review, review_of, takes_pins
from workbench.treebank.sentence import Sentence, Word, comment_line
from workbench.treebank.trees import has_whole_tree

PRACTICE, GRADED = "practice", "graded"
_TAGS = ("lemma", "upos", "xpos", "feats")


class Worksheet(NamedTuple):
    questions: list[Sentence]
    key: list[Sentence]
    """Every right tree, under the ID of its question."""
    left_out: int
    """How many sentences had no whole tree."""
    unchecked: int
    """How many of the right trees are drafts that nobody has approved."""


def is_exercise(sentence: Sentence) -> bool:
    return sentence.comment("exercise") in (PRACTICE, GRADED)


def is_graded(sentence: Sentence) -> bool:
    return sentence.comment("exercise") == GRADED


def is_unanswered(sentence: Sentence) -> bool:
    return is_exercise(sentence) and review_of(sentence) is Review.FINISHED and not has_whole_tree(sentence)


def worksheet(sentences: Sequence[Sentence], name: str, *, graded: bool) -> Worksheet:
    """Sentences with the same words become one question, for which each of their trees is right."""
    trees = list(filter(has_whole_tree, sentences))
    if not trees:
        raise WorkbenchError("None of these sentences has a whole tree, so there would be no key.")
    questions, key = [], []
    for sent_id, readings in zip(numbered_ids(name), by_words(trees), strict=False):
        comments = [comment_line("sent_id", sent_id), comment_line("text", readings[0].surface_text())]
        question = _question(readings).replace(comments=comments)
        key += [_with_tree_of(question, reading) for reading in readings]
        question = question.with_comment("exercise", GRADED if graded else PRACTICE)
        questions.append(
            question if graded else question.with_comment("key", " | ".join(map(_written, readings)))
        )
    return Worksheet(questions, key, len(sentences) - len(trees), sum(map(takes_pins, trees)))


def by_words(sentences: Iterable[Sentence]) -> list[list[Sentence]]:
    groups: dict[tuple[str, ...], list[Sentence]] = {}
    for sentence in sentences:
        groups.setdefault(sentence.forms, []).append(sentence)
    return list(groups.values())


def key_of(question: Sentence) -> list[Sentence]:
    """The right trees of a practice sentence."""
    trees = []
    for written in (question.comment("key") or "").split(" | "):
        arcs = [arc.partition(":") for arc in written.split()]
        if len(arcs) != len(question.words) or not all(head.isdecimal() for head, _, _ in arcs):
            raise WorkbenchError(
                "The key no longer fits this sentence. Undo any change to its words or comments."
            )
        trees.append(with_arcs(question, [int(head) for head, _, _ in arcs], [label for *_, label in arcs]))
    return trees


def _question(readings: Sequence[Sentence]) -> Sentence:
    """The words without their tree, and without the MISC or tags that would reveal it."""
    words = []
    for first, *others in zip(*(reading.words for reading in readings), strict=True):
        tags = {
            tag: first.column(tag) for tag in _TAGS if all(o.column(tag) == first.column(tag) for o in others)
        }
        words.append(replace(Word(first.id, first.form, misc=_spacing(first.misc)), **tags))
    tokens = (replace(token, misc=_spacing(token.misc), extra=()) for token in readings[0].multiwords)
    return Sentence(words, tokens)


def _spacing(misc: str) -> str:
    return "SpaceAfter=No" if "SpaceAfter=No" in split_items(misc) else "_"


def _with_tree_of(question: Sentence, tree: Sentence) -> Sentence:
    return with_arcs(question, [word.head for word in tree.words], [word.deprel for word in tree.words])


def _written(tree: Sentence) -> str:
    return " ".join(f"{word.head}:{''.join(word.deprel.split())}" for word in tree.words)
