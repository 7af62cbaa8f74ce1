"""Which language's rules a document is held to."""

from PySide6.QtCore import QLocale

from workbench.document.document import Document
from workbench.gui.document_settings import settings_of
from workbench.treebank.inventory import UNIVERSAL
from workbench.treebank.language import treebank_language


def guessed_language(document: Document) -> str:
    return treebank_language(document.sentences, (file.path.name for file in document.files if file.path))


def document_language(document: Document) -> str:
    return settings_of(document).language or guessed_language(document)


def language_name(code: str) -> str:
    if code == UNIVERSAL:
        return "any language"
    language = QLocale.codeToLanguage(code)
    return (
        code if language == QLocale.Language.AnyLanguage else f"{QLocale.languageToString(language)} ({code})"
    )
