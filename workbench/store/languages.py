"""The languages that the installed models serve. A new language is a model folder, and needs no code."""

from functools import lru_cache
from pathlib import Path

from workbench.store.catalog import Kind, describe, installed_folders
from workbench.store.manifests import ModelError
from workbench.treebank.language import detect_language

FALLBACK_LANGUAGE = "en"
"""For text that points to no installed language."""
_UNDETERMINED = ("", "und")


def default_models() -> dict[str, str]:
    """For each language, the parser that is named after it, or else its first."""
    return _default_models(tuple(installed_folders()))


def default_model(language: str) -> str:
    models = default_models()
    if language not in models:
        raise ModelError(
            f"No installed model is for the language {language}. Choose from {', '.join(models)}."
        )
    return models[language]


def language_of(text: str) -> str:
    """The installed language that suits a text best."""
    return detect_language(text, among=default_models()) or FALLBACK_LANGUAGE


@lru_cache(1)
def _default_models(folders: tuple[Path, ...]) -> dict[str, str]:
    defaults: dict[str, str] = {}
    for model in sorted(map(describe, folders), key=lambda model: model.name != model.language):
        if model.kind is Kind.PARSER and model.language not in _UNDETERMINED:
            defaults.setdefault(model.language, model.name)
    return defaults
