"""The standards for Chinese words that the installed segmenters can follow."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.store.catalog import installed_models
from workbench.store.manifests import ModelError

UD = "ud"
"""The criterion that the default Chinese model follows."""
MULTI_CRITERIA = "zh-multi"


class WordStandard(NamedTuple):
    """A segmenter, and the standard by which it finds words in place of the parser's own."""

    model: str
    criterion: str

    @classmethod
    def read(cls, text: str | None) -> "WordStandard | None":
        """From what `str` gave, as `# segmenter` holds it."""
        model, _, criterion = (text or "").rpartition(" ")
        return cls(model, criterion) if model else None

    def __str__(self) -> str:
        return f"{self.model} {self.criterion}"

    @property
    def title(self) -> str:
        return f"{self.criterion.upper()}, by {self.model}"


def word_standards() -> list[WordStandard]:
    """Every criterion of every installed segmenter."""
    models = sorted(installed_models(), key=lambda model: model.name != MULTI_CRITERIA)
    return [WordStandard(model.name, criterion) for model in models for criterion in model.criteria]


def standard_for(criterion: str) -> WordStandard:
    standards = word_standards()
    for standard in standards:
        if standard.criterion == criterion:
            return standard
    known = ", ".join(dict.fromkeys([UD, *(standard.criterion for standard in standards)]))
    raise ModelError(f"No installed model has the criterion {criterion}. Choose from {known}.")


def check_criterion(model: str, criteria: Sequence[str], criterion: str | None) -> str:
    if criterion and criterion not in criteria:
        raise ModelError(f"The model {model} has no criterion {criterion}. It has {', '.join(criteria)}.")
    return criterion or criteria[0]
