"""The settings of a training run: those that all models share, and those of a parser."""

from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from workbench.errors import WorkbenchError
from workbench.neural.segmenters.shapes import Share


def _one_a_line(value: object) -> object:
    return [line.strip() for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


Files = Annotated[list[Path], BeforeValidator(_one_a_line)]
Rate = Annotated[float, Field(gt=0, le=1)]


class ConfigError(WorkbenchError):
    """A config cannot be used."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ModelSection(Section):
    name: str = Field(min_length=1)
    language: str = "und"
    description: str = ""
    licence: str = "Not stated."
    seed: int = 1


class DataSection(Section):
    train: Files = Field(min_length=1)
    dev: Files = []
    test: Files = []
    credit: str = ""


class EncoderSection(Section):
    name: str
    keep_labels: bool = False
    layers: int | None = Field(default=None, ge=1)
    lowercase: bool = False
    prune: bool = False
    finds_words: bool = False


class Schedule(Section):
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


class ParserSchedule(Schedule):
    epochs: int = Field(default=8, ge=0)
    batch_size: int = Field(default=800, ge=1)
    learning_rate: Rate = 2e-3
    encoder_learning_rate: Rate = 2e-4
    masked_words: Share = 0.08
    scorer: Literal["biaffine", "mlp"] | None = None
    loss: Literal["cross-entropy", "hinge"] = "cross-entropy"


class Config(Section):
    model: ModelSection
    data: DataSection
    encoder: EncoderSection
    parser: ParserSchedule = ParserSchedule()
    splitter: Schedule = Schedule()
