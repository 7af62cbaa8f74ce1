"""Which sentences have no tree yet, and how they are handed to the parser."""

import re

from workbench.treebank.partial import Partial
from workbench.treebank.review import Review, as_draft, review_of, with_pins
from workbench.treebank.sentence import Sentence

# Splitting a million words into columns would take seconds.
_HEADLESS_WORD = re.compile(r"\n\d+\t(?:[^\t\n]*\t){5}_\t")
_OPEN_TO_THE_PARSER = (Review.RAW, Review.DRAFT, Review.EDITED)


def lacks_tree(sentence: Sentence) -> bool:
    """True for raw text and for words without a head, unless a person has approved or flagged them."""
    return (
        _HEADLESS_WORD.search("\n" + sentence.source) is not None
        and review_of(sentence) not in (Review.DONE, Review.FLAGGED)
        and (review_of(sentence) is Review.RAW or not sentence.problem)
    )


def awaits_parser(sentence: Sentence) -> bool:
    return review_of(sentence) in _OPEN_TO_THE_PARSER and lacks_tree(sentence)


def for_parser(sentence: Sentence, model: str | None) -> Sentence:
    """A person's own annotation becomes a draft in which all that they gave is pinned."""
    if review_of(sentence) is Review.FINISHED:
        given = Partial.of(sentence).decided
        sentence = with_pins(sentence, given) if given else as_draft(sentence)
    return sentence.with_comment("parser", model) if model else sentence
