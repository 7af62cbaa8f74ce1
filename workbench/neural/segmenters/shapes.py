"""The settings of each segmenter's network, as a config gives them and a model folder keeps them."""

from typing import Self

from pydantic import Field, model_validator

from workbench.algorithms import WIDEST_BEAM
from workbench.neural.settings import Depth, Settings, Share, Width


class _Shape(Settings):
    width: Width = 100
    simplify: bool = False
    """Whether traditional characters are looked up as simplified ones."""


class CharacterShape(_Shape):
    hidden: Width = 256
    layers: Depth = 1
    characters: bool = True
    radicals: bool = False
    tied: bool = False
    bigrams: bool = False
    bigram_width: Width = 24
    most_bigrams: int = Field(default=100_000, ge=1)
    criterion_tokens: bool = False
    dropout: Share = 0.25

    @model_validator(mode="after")
    def _reads_something(self) -> Self:
        if not (self.characters or self.radicals):
            raise ValueError("turn on characters, radicals or both")
        if self.tied and not (self.characters and self.radicals):
            raise ValueError("tied needs both characters and radicals")
        return self


class WordShape(_Shape):
    width: Width = 50
    hidden: Width = 50
    longest_word: int = Field(default=4, ge=1, le=12)
    beam: int = Field(default=4, ge=1, le=WIDEST_BEAM)
    gates: bool = True
    word_score: bool = True
    link_score: bool = True
    margin: float = Field(default=0.2, gt=0, le=10)
    dropout: Share = 0.2

    @model_validator(mode="after")
    def _scores_something(self) -> Self:
        if not (self.word_score or self.link_score):
            raise ValueError("turn on word_score, link_score or both")
        return self


Shape = CharacterShape | WordShape
