"""What the parser thinks of a sentence, as plain values that need no torch."""

from typing import NamedTuple

from workbench.treebank.sentence import Sentence

DOUBTFUL = 0.8
"""An arc or a tag with a lower probability deserves a look."""


def percent(probability: float) -> str:
    """A probability as a percentage, which is never rounded to 0% or 100%."""
    if 0 < probability < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= probability < 1 - 1e-9 else f"{probability:.0%}"


class ArcChoice(NamedTuple):
    head: int
    deprel: str
    probability: float


class TagChoice(NamedTuple):
    upos: str
    probability: float


class WordOpinion(NamedTuple):
    arc: float
    """The probability of the head and relation that the word has now."""
    tag: float
    """The probability of the UPOS that it has now."""
    arcs: tuple[ArcChoice, ...]
    """The likeliest, best first."""
    tags: tuple[TagChoice, ...]

    @property
    def is_doubtful(self) -> bool:
        return min(self.arc, self.tag) < DOUBTFUL


class Alternative(NamedTuple):
    sentence: Sentence
    probability: float
    """Of these heads, among all the trees that the pins allow."""


class Disagreement(NamedTuple):
    """A place where the parser is confident of something other than the annotation."""

    word: int
    choice: ArcChoice | TagChoice
