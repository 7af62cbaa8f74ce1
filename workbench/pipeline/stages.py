"""Which model does which stage. Nothing here loads torch."""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.pipeline.catalog import (
    DEFAULTS,
    Kind,
    ModelError,
    check_criterion,
    find_model,
    installed_models,
    kind_of,
    usable,
)
from workbench.pipeline.mix import Mix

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


class Request(NamedTuple):
    """What a command line, a program or a web client says of the models to use."""

    models: Sequence[str] = ()
    """Each does the stages that it has, and the most specialised comes first."""
    language: str | None = None
    criterion: str | None = None
    segmenter: str | None = None
    tagger: str | None = None
    """These two take that one stage from a model, even from one that has them all."""
    beam: int | None = None
    projective: bool = False
    device: str | None = None


class Stages(NamedTuple):
    mix: Mix
    """Does whatever the other two do not."""
    words: WordSource | None = None
    transitions: str | None = None


def choose_stages(request: Request, script: str) -> Stages:
    """A stage that no model gives comes from their language's default, or else the script's."""
    splitter = request.segmenter if request.segmenter and kind_of(request.segmenter) is Kind.PARSER else ""
    if request.segmenter and not splitter:
        find_model(request.segmenter, Kind.SEGMENTER)
    names = [*request.models, *[request.segmenter or ""] * bool(request.segmenter and not splitter)]
    kinds = Kind.PARSER, Kind.SEGMENTER, Kind.TRANSITIONS, Kind.TAGGER
    parser, segmenter, transitions, tagger = (_only(kind, names) for kind in kinds)
    words = None
    if segmenter:
        words = WordSource(
            segmenter, check_criterion(segmenter, usable(segmenter).criteria, request.criterion)
        )
    elif request.criterion and request.criterion != UD:
        words = _source_of(request.criterion)
    if words and request.language not in (None, "zh"):
        raise ModelError(f"{words.model} finds Chinese words, so leave out --lang {request.language}.")
    tagger = request.tagger or tagger
    if transitions and not parser:
        parser = usable(transitions).tagger
    languages = (usable(name).language for name in (tagger, splitter, words and words.model) if name)
    default = request.language or next(filter(DEFAULTS.__contains__, languages), script)
    return Stages(Mix(parser or default, tagger or "", splitter).completed(), words, transitions)


def transition_parser(language: str, system: str) -> str | None:
    """The name of an installed one."""
    return next((m.name for m in installed_models() if (m.language, m.system) == (language, system)), None)


def _only(kind: Kind, names: Sequence[str]) -> str | None:
    kinds = {name: kind_of(name) for name in names}
    if vectors := [name for name in kinds if kinds[name] is Kind.EMBEDDING]:
        raise ModelError(f"{vectors[0]} holds only character vectors. Name it as a config's start_from.")
    found = [name for name in kinds if kinds[name] is kind]
    if len(found) > 1:
        remedy = ", or name the other with --tagger or --segmenter" * (kind is Kind.PARSER)
        raise ModelError(f"{' and '.join(found)} are each a {kind}. Choose one{remedy}.")
    return found[0] if found else None


def _source_of(criterion: str) -> WordSource:
    sources = word_sources()
    for source in sources:
        if source.criterion == criterion:
            return source
    known = ", ".join(dict.fromkeys([UD, *(source.criterion for source in sources)]))
    raise ModelError(f"No installed model has the criterion {criterion}. Choose from {known}.")
