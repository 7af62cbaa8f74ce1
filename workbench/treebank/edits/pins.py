"""Edits of pins: confirming a word, unpinning columns, and adopting another tree."""

from collections.abc import Collection

from workbench.treebank.edits.arcs import move
from workbench.treebank.edits.workpiece import Workpiece
from workbench.treebank.errors import EditError
from workbench.treebank.review import Pin, pins_of, takes_pins, with_pins
from workbench.treebank.sentence import Sentence

CONFIRMED_COLUMNS = ("upos", "head", "deprel")


def confirm_word(sentence: Sentence, word: int) -> Sentence:
    """Pin the tag and the arc that a word has."""
    given = Workpiece(sentence)[word]
    confirmed = {Pin(word, column) for column in CONFIRMED_COLUMNS if given.column(column) != "_"}
    return _repinned(sentence, pins_of(sentence) | confirmed)


def lift_pins(sentence: Sentence, pins: Collection[Pin]) -> Sentence:
    """Unpin columns, so that the parser may change them when it next runs."""
    return _repinned(sentence, pins_of(sentence) - set(pins))


def adopt_arcs(sentence: Sentence, other: Sentence) -> Sentence:
    """Take the tree of `other`, which has the same words. Only the arcs that differ are pinned."""
    work = Workpiece(sentence)
    for old, new in zip(sentence.words, other.words, strict=True):
        if (old.head, old.deprel) != (new.head, new.deprel):
            move(work, new.id.word, new.head, new.deprel)
            work.pin(new.id, "head", "deprel")
    return work.finish()


def _repinned(sentence: Sentence, pins: frozenset[Pin]) -> Sentence:
    if not takes_pins(sentence):
        raise EditError("Only the parser's drafts have pins.")
    return sentence if pins == pins_of(sentence) else with_pins(sentence, pins)
