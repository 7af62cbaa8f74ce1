"""Which rules a document is held to. The choice is remembered for each file or folder."""

from hashlib import sha256
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLocale

from workbench.document.document import Document
from workbench.gui.settings import settings, switch
from workbench.treebank.inventory import UNIVERSAL, guess_language


class Rules(NamedTuple):
    language: str = ""  # empty for whatever is guessed
    validated: bool = True


_chosen: WeakKeyDictionary[Document, Rules] = WeakKeyDictionary()


def rules_of(document: Document) -> Rules:
    if document not in _chosen:
        if document.path is None:
            return Rules()
        key = _key(document)
        language = str(settings().value(f"{key}/language", ""))
        _chosen[document] = Rules(language, switch(f"{key}/validated", True))
    return _chosen[document]


def choose_rules(document: Document, rules: Rules) -> None:
    _chosen[document] = rules
    remember_rules(document)


def remember_rules(document: Document) -> None:
    """Stores the choice under the document's present path, which a save may have given it."""
    if document.path and document in _chosen:
        store, key, rules = settings(), _key(document), _chosen[document]
        store.remove(key)
        for name, value in rules._asdict().items() if rules != Rules() else ():
            store.setValue(f"{key}/{name}", value)


def guessed_language(document: Document) -> str:
    return guess_language(document.sentences, (file.path.name for file in document.files if file.path))


def document_language(document: Document) -> str:
    return rules_of(document).language or guessed_language(document)


def language_name(code: str) -> str:
    if code == UNIVERSAL:
        return "any language"
    language = QLocale.codeToLanguage(code)
    return (
        code if language == QLocale.Language.AnyLanguage else f"{QLocale.languageToString(language)} ({code})"
    )


def _key(document: Document) -> str:
    return "rules/" + sha256(str(document.path).encode(errors="surrogateescape")).hexdigest()[:16]
