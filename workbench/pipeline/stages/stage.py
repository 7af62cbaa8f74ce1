"""What a stage is, what passes between stages, and how the ones to run are chosen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto

from workbench.pipeline.stages.encoder_cache import Encoded
from workbench.pipeline.stages.scoring import ExternalTags, ScoredSentence
from workbench.treebank.partial import Partial
from workbench.treebank.sentence import Word


class Layer(Flag):
    """A layer of annotation, or what one is decoded from."""

    TEXT = auto()
    WORDS = auto()
    EXTERNAL_TAGS = auto()
    SCORES = auto()
    TAGS = auto()
    LEMMAS = auto()
    TREE = auto()
    ENHANCED = auto()


@dataclass
class Parse:
    """One sentence on its way through the stages. Each stage fills in what it gives."""

    partial: Partial
    """The sentence as it came in, with its pins."""
    source: int = 0
    """The index of the input that it is, or is a part of. Stages may change the order."""
    encoded: Encoded | None = None
    external: ExternalTags | None = None
    scored: ScoredSentence = field(init=False)
    words: list[Word] = field(init=False)


class Stage(ABC):
    needs: Layer
    gives: Layer

    @abstractmethod
    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        """Lazily where it can, so that only one batch's scores are in memory."""


def plan(stages: Sequence[Stage], given: Layer, wanted: Layer) -> list[Stage]:
    """The stages that lead from `given` to `wanted`. A stage may need and give one layer, to refine it."""
    chosen: list[Stage] = []
    missing = wanted & ~given
    for stage in reversed(stages):
        if stage.gives & missing:
            chosen.insert(0, stage)
            missing = (missing & ~stage.gives) | (stage.needs & ~given)
    if missing:
        raise ValueError(f"no stage gives {missing.name}")
    return chosen
