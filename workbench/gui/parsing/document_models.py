"""The models that the user chose for a document."""

from workbench.document.document import Document
from workbench.gui.document_settings import settings_of
from workbench.scheduler.routing import words_for
from workbench.store.standards import UD, WordStandard

_FIRST_FEW = 50


def document_model(document: Document) -> str:
    """The model that the user switched this document to, if any."""
    return settings_of(document).model


def document_words(document: Document) -> WordStandard | None:
    """The segmenter that the user chose for this document's Chinese, if any."""
    return WordStandard.read(settings_of(document).words)


def document_criterion(document: Document) -> str:
    """The one chosen here, or else the one that a colleague's file began with."""
    recorded = (words_for(sentence) for sentence in document.sentences[:_FIRST_FEW])
    source = document_words(document) or next(filter(None, recorded), None)
    return source.criterion if source else UD
