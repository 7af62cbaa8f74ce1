"""The orders of the sentence list, each as a priority for every sentence. The highest comes first."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import islice

from workbench.document.document import Document
from workbench.gui.document_settings import settings_of, update_settings
from workbench.training.online.teaching_order import teaching_order
from workbench.treebank.review import doubt_of, is_approved, takes_pins
from workbench.treebank.sentence import Sentence

LAST = -1.0
# Beyond this many, the drafts stay in the file's order until the list is ranked again.
_MOST_RANKED = 1000
_MOST_CONSIDERED = 10_000


class Order(IntEnum):
    FILE = 0
    DOUBT = 1
    TEACHING = 2


def order_of(document: Document) -> Order:
    chosen = settings_of(document)
    return Order.TEACHING if chosen.by_teaching else Order.DOUBT if chosen.by_doubt else Order.FILE


def store_order(document: Document, order: Order) -> None:
    update_settings(document, by_doubt=order is Order.DOUBT, by_teaching=order is Order.TEACHING)


def doubts_of(sentences: Sequence[Sentence]) -> list[float]:
    return [LAST if doubt is None else doubt for doubt in map(doubt_of, sentences)]


def teaching_priorities(sentences: Sequence[Sentence]) -> list[float]:
    """This can take a second, so it runs on a worker."""
    drafts = [index for index, sentence in enumerate(sentences) if takes_pins(sentence)]
    priorities = [LAST] * len(sentences)
    for index in drafts:
        priorities[index] = 0
    approved = islice(filter(is_approved, sentences), _MOST_CONSIDERED)
    order = teaching_order([sentences[index] for index in drafts[:_MOST_CONSIDERED]], approved)
    for rank, place in enumerate(islice(order, _MOST_RANKED)):
        priorities[drafts[place]] = _MOST_RANKED - rank
    return priorities
