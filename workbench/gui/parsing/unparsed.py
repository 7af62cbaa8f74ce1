"""Which sentences have no tree yet, how they are handed to the parser, and to which model."""

import re

from workbench.document.document import Document
from workbench.gui.document_settings import settings_of
from workbench.lessons.exercises import is_exercise
from workbench.pipeline.catalog import NO_MODEL, language_of
from workbench.pipeline.stages import UD, WordSource
from workbench.treebank.partial import Partial
from workbench.treebank.review import Review, as_draft, is_approved, review_of, takes_pins, with_pins
from workbench.treebank.sentence import Sentence

# Splitting a million words into columns would take seconds.
_HEADLESS_WORD = re.compile(r"\n\d+\t(?:[^\t\n]*\t){5}_\t")
_FIRST_FEW = 50
_OPEN_TO_THE_PARSER = (Review.RAW, Review.DRAFT, Review.EDITED)


def lacks_tree(sentence: Sentence) -> bool:
    """True for raw text and for words without a head, unless approved, flagged or set as an exercise."""
    return (
        _HEADLESS_WORD.search("\n" + sentence.source) is not None
        and not is_exercise(sentence)
        and review_of(sentence) not in (Review.DONE, Review.FLAGGED)
        and (review_of(sentence) is Review.RAW or not sentence.problem)
    )


def awaits_parser(sentence: Sentence) -> bool:
    return review_of(sentence) in _OPEN_TO_THE_PARSER and lacks_tree(sentence) and not is_manual(sentence)


def is_manual(sentence: Sentence) -> bool:
    return sentence.comment("parser") == NO_MODEL


def is_draft(sentence: Sentence) -> bool:
    """Whether the parser may rewrite whatever is not pinned."""
    return takes_pins(sentence) and not is_manual(sentence) and bool(sentence.words)


def without_parser(sentence: Sentence) -> Sentence:
    return with_pins(sentence, ()).with_comment("parser", NO_MODEL)


def document_model(document: Document) -> str:
    """The model that the user switched this document to, if any."""
    return settings_of(document).model


def document_words(document: Document) -> WordSource | None:
    """The segmenter that the user chose for this document's Chinese, if any."""
    return WordSource.read(settings_of(document).words)


def document_criterion(document: Document) -> str:
    """The one chosen here, or else the one that a colleague's file began with."""
    recorded = (words_for(sentence) for sentence in document.sentences[:_FIRST_FEW])
    source = document_words(document) or next(filter(None, recorded), None)
    return source.criterion if source else UD


def words_for(sentence: Sentence) -> WordSource | None:
    return WordSource.read(sentence.comment("segmenter"))


def with_word_source(sentence: Sentence, source: WordSource | None) -> Sentence:
    is_chinese = language_of(sentence.text) == "zh"
    return sentence.with_comment("segmenter", str(source) if source and is_chinese else None)


def model_for(sentence: Sentence, preferred: str = "") -> str:
    """A draft's own model; else the preferred one, the one that drafted it, or the one for its script."""
    named = "" if is_manual(sentence) else sentence.comment("parser")
    first, second = (preferred, named) if is_approved(sentence) else (named, preferred)
    return first or second or language_of(sentence.text)


def for_parser(sentence: Sentence, model: str | None) -> Sentence:
    """A person's own annotation becomes a draft in which all that they gave is pinned."""
    if review_of(sentence) is Review.FINISHED:
        given = Partial.of(sentence).decided
        sentence = with_pins(sentence, given) if given else as_draft(sentence)
    return sentence.with_comment("parser", model) if model or is_manual(sentence) else sentence
