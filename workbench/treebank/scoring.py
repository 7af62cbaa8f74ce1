"""Scores of a system's output against gold, by the official UD scorer."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from udtools import udeval

from workbench.errors import WorkbenchError
from workbench.treebank.conllu import format_sentence
from workbench.treebank.sentence import Sentence

SEGMENTATION_METRICS = ("Tokens", "Sentences", "Words")
METRICS = (
    *SEGMENTATION_METRICS,
    "UPOS",
    "XPOS",
    "UFeats",
    "AllTags",
    "Lemmas",
    "UAS",
    "LAS",
    "CLAS",
    "MLAS",
    "BLEX",
)
_TAG_METRICS = {"UPOS": "upos", "XPOS": "xpos", "UFeats": "feats", "Lemmas": "lemma"}


class Score(NamedTuple):
    """Percentages."""

    precision: float
    recall: float
    f1: float


def score_trees(
    gold: Iterable[Sentence], system: Iterable[Sentence], names: tuple[str, str] = ("gold", "system")
) -> dict[str, Score]:
    """Both must spell the same text. As the scorer does, this ignores the subtypes of relations."""
    loaded = [_load(sentences, name) for sentences, name in zip((gold, system), names, strict=True)]
    try:
        scores = udeval.evaluate(*loaded)
    except udeval.UDError as error:
        raise WorkbenchError(
            f"{names[1]} does not have the text of {names[0]}: {_one_line(error)}"
        ) from error
    return {m: Score(100 * scores[m].precision, 100 * scores[m].recall, 100 * scores[m].f1) for m in METRICS}


def score_segmentation(
    gold: Iterable[Sentence], system: Iterable[Sentence], names: tuple[str, str] = ("gold", "system")
) -> dict[str, Score]:
    """The scores that need no trees."""
    scores = score_trees(map(_with_any_tree, gold), map(_with_any_tree, system), names)
    return {metric: scores[metric] for metric in SEGMENTATION_METRICS}


def score_tags(gold: Sequence[Sentence], system: Sequence[Sentence]) -> dict[str, float]:
    """Accuracy over the same words, in each column that gold fills. It needs no trees."""
    pairs = [pair for a, b in zip(gold, system, strict=True) for pair in zip(a.words, b.words, strict=True)]
    return {
        metric: round(100 * sum(a.column(column) == b.column(column) for a, b in pairs) / len(pairs), 2)
        for metric, column in _TAG_METRICS.items()
        if any(word.column(column) != "_" for word, _ in pairs)
    }


def _with_any_tree(sentence: Sentence) -> Sentence:
    if sentence.problem:
        return sentence
    return sentence.replace(words=(replace(w, head=min(w.id.word - 1, 1), deps="_") for w in sentence.words))


def _load(sentences: Iterable[Sentence], name: str) -> object:
    sentences = list(sentences)
    for number, sentence in enumerate(sentences, 1):
        cause = sentence.problem or next(
            (f"word {w.id} has no head" for w in sentence.words if w.head is None), None
        )
        if cause:
            raise WorkbenchError(
                f"{name}, sentence {sentence.sent_id or number}: {cause}, so it cannot be scored"
            )
    # Enhanced graphs are not scored, and CoNLL-X keeps something else in their column.
    basic = (s.replace(words=(replace(w, deps="_") for w in s.words)) for s in sentences)
    try:
        return udeval.load_conllu(io.StringIO("".join(map(format_sentence, basic))), name, {})
    except udeval.UDError as error:
        raise WorkbenchError(f"{name}: {_one_line(error)}") from error


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
