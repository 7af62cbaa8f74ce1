"""Parse Workbench: draft, correct and export dependency treebanks.

The names in `__all__` are the public API, which docs/api.md describes. Every module is internal. The names
are imported on first use, so that the commands start quickly.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.api import Parser, Pipeline, Segmenter, Sentence, Tagger, Treebank, Word, WorkbenchError

__all__ = ["Parser", "Pipeline", "Segmenter", "Sentence", "Tagger", "Treebank", "Word", "WorkbenchError"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from workbench import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
