"""Which model does which stage. Nothing here loads torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.pipeline.catalog import (
    Kind,
    ModelError,
    ModelInfo,
    check_criterion,
    describe,
    find_model,
    installed_models,
)

UD = "ud"
"""The criterion that the default Chinese model follows."""
MULTI_CRITERIA = "zh-multi"


class WordSource(NamedTuple):
    """A segmenter, and the standard by which it finds words in place of the parser's own."""

    model: str
    criterion: str

    @classmethod
    def read(cls, text: str | None) -> "WordSource | None":
        """From what `str` gave, as `# segmenter` holds it."""
        model, _, criterion = (text or "").rpartition(" ")
        return cls(model, criterion) if model else None

    def __str__(self) -> str:
        return f"{self.model} {self.criterion}"

    @property
    def title(self) -> str:
        return f"{self.criterion.upper()}, by {self.model}"


def word_sources() -> list[WordSource]:
    """Every criterion of every installed segmenter."""
    models = sorted(installed_models(), key=lambda model: model.name != MULTI_CRITERIA)
    return [WordSource(model.name, criterion) for model in models for criterion in model.criteria]


class Stages(NamedTuple):
    parser: Path
    """Does whatever the other two do not."""
    words: WordSource | None = None
    transitions: Path | None = None


def choose_stages(models: Sequence[str], criterion: str | None, language: str) -> Stages:
    """A stage that none of the models gives comes from the default."""
    parser, segmenter, transitions = (
        _only(k, models) for k in (Kind.PARSER, Kind.SEGMENTER, Kind.TRANSITIONS)
    )
    words = None
    if segmenter:
        name, about = segmenter
        words = WordSource(name, check_criterion(name, about.criteria, criterion))
    elif criterion and criterion != UD:
        words = _source_of(criterion)
    default = transitions[1].tagger if transitions else "zh" if words else language
    folder = parser[1].folder if parser else find_model(default, Kind.PARSER)
    return Stages(folder, words, transitions[1].folder if transitions else None)


def transition_parser(language: str, system: str) -> str | None:
    """The name of an installed one."""
    return next((m.name for m in installed_models() if (m.language, m.system) == (language, system)), None)


def _only(kind: Kind, names: Sequence[str]) -> tuple[str, ModelInfo] | None:
    found = []
    for name in dict.fromkeys(names):
        about = describe(find_model(name))
        if about.problem:
            raise ModelError(about.problem)
        if about.kind is Kind.EMBEDDING:
            raise ModelError(f"{name} holds only character vectors. Name it as a config's start_from.")
        if about.kind is kind:
            found.append((name, about))
    if len(found) > 1:
        raise ModelError(f"{' and '.join(name for name, _ in found)} are each a {kind}. Choose one.")
    return found[0] if found else None


def _source_of(criterion: str) -> WordSource:
    sources = word_sources()
    for source in sources:
        if source.criterion == criterion:
            return source
    known = ", ".join(dict.fromkeys([UD, *(source.criterion for source in sources)]))
    raise ModelError(f"No installed model has the criterion {criterion}. Choose from {known}.")
