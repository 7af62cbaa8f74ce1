"""The settings of a transition parser's training run."""

from typing import Literal, Self

from pydantic import Field, model_validator

from workbench.algorithms.transitions.oracles import has_dynamic_oracle
from workbench.algorithms.transitions.systems import SYSTEMS, SystemName
from workbench.neural.settings import Depth, Settings, Share, Width
from workbench.training.config import DataSection, ModelSection, Schedule


class Transitions(Schedule):
    system: SystemName = "arc-hybrid"
    oracle: Literal["static", "dynamic"] = "static"
    exploration: float = Field(default=0.9, ge=0, le=1)
    tagger: str | None = None
    most_words: int = Field(default=4000, ge=1)
    word_width: Width = 32
    hidden: Width = 192
    layers: Depth = 2
    mlp: Width = 100
    hidden_inputs: Share = 0.1
    epochs: int = Field(default=10, ge=1)
    batch_size: int = Field(default=1000, ge=1)

    @model_validator(mode="after")
    def _has_its_oracle(self) -> Self:
        if self.oracle == "dynamic" and not has_dynamic_oracle(SYSTEMS[self.system]):
            raise ValueError(f"{self.system} has no dynamic oracle")
        return self


class TransitionConfig(Settings):
    model: ModelSection
    data: DataSection
    transitions: Transitions
