"""The settings of a training run: those that all models share, and those of a parser."""

from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from workbench.errors import WorkbenchError
from workbench.neural.lstm.shapes import ParserShape, TaggerShape
from workbench.neural.settings import Settings, Share


def _one_a_line(value: object) -> object:
    return [line.strip() for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


Files = Annotated[list[Path], BeforeValidator(_one_a_line)]
Rate = Annotated[float, Field(gt=0, le=1)]


class ConfigError(WorkbenchError):
    """A config cannot be used."""


class ModelSection(Settings):
    name: str = Field(min_length=1)
    language: str = "und"
    description: str = ""
    licence: str = "Not stated."
    seed: int = 1


class DataSection(Settings):
    train: Files = Field(min_length=1)
    dev: Files = Field(default=[])
    test: Files = Field(default=[])
    word_list: Annotated[Path | None, BeforeValidator(lambda name: name or None)] = None
    credit: str = ""


class EncoderSection(Settings):
    name: str
    keep_labels: bool = False
    layers: int | None = Field(default=None, ge=1)
    lowercase: bool = False
    prune: bool = False
    finds_words: bool = False
    adapter: int = Field(default=0, ge=0, le=256)


class Schedule(Settings):
    epochs: int = Field(default=20, ge=0)
    batch_size: int = Field(default=2500, ge=1)
    learning_rate: Rate = 3e-3
    warmup: Share = 0.06
    cooldown: Share = 0.0
    cooldown_rate: Share = 0.0

    def rate_at(self, done: float) -> float:
        """The share of the peak learning rate, when a share of the run is done."""
        turns = [0, self.warmup, max(self.warmup, 1 - self.cooldown), 1]
        return float(np.interp(done, turns, [0, 1, self.cooldown_rate, 0]))


class ArcSchedule(Schedule):
    scorer: Literal["biaffine", "mlp"] | None = None
    loss: Literal["cross-entropy", "hinge"] = "cross-entropy"


class ParserSchedule(ArcSchedule):
    epochs: int = Field(default=8, ge=0)
    batch_size: int = Field(default=800, ge=1)
    learning_rate: Rate = 2e-3
    encoder_learning_rate: Rate = 2e-4
    masked_words: Share = 0.08


class DistilSection(Settings):
    teacher: str
    text: Files = Field(min_length=1)
    characters: int = Field(default=1_000_000, ge=1)


class Config(Settings):
    model: ModelSection
    data: DataSection
    encoder: EncoderSection
    parser: ParserSchedule = ParserSchedule()
    splitter: Schedule = Schedule()
    distil: DistilSection | None = None


class VectorsSection(Settings):
    file: Path
    most_words: int = Field(default=100_000, ge=1)


class TaggerSection(TaggerShape, Schedule):
    epochs: int = Field(default=15, ge=0)
    batch_size: int = Field(default=1000, ge=1)
    learning_rate: Rate = 6e-3

    @property
    def shape(self) -> TaggerShape:
        return TaggerShape(**self.model_dump(include=set(TaggerShape.model_fields)))


class TaggerConfig(Settings):
    model: ModelSection
    data: DataSection
    tagger: TaggerSection
    vectors: VectorsSection | None = None


class LstmSchedule(ArcSchedule):
    epochs: int = Field(default=25, ge=0)
    batch_size: int = Field(default=1000, ge=1)
    learning_rate: Rate = 4e-3


class LstmConfig(Settings):
    model: ModelSection
    data: DataSection
    lstm: ParserShape
    tagger: TaggerSection = TaggerSection()
    parser: LstmSchedule = LstmSchedule()
    splitter: Schedule = Schedule()
    vectors: VectorsSection | None = None
