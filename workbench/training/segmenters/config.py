"""The settings of a segmenter's training run. With only [pretraining], the result is an embedding."""

from typing import Self

from pydantic import Field, model_validator

from workbench.neural.segmenters.shapes import CharacterShape, Shape, WordShape
from workbench.neural.settings import Settings, Width
from workbench.store.user_models import criterion_problem
from workbench.training.config import Files, ModelSection, Rate, Schedule


class SegmenterSection(ModelSection):
    language: str = "zh"
    credit: str = ""


class Criterion(Settings):
    train: Files = Field(min_length=1)
    dev: Files = Field(default=[])
    test: Files = Field(default=[])
    repeat: int = Field(default=1, ge=1, le=20)


class Pretraining(Schedule):
    text: Files = Field(min_length=1)
    radicals: bool = True
    bigrams: bool = False
    window: int = Field(default=2, ge=1, le=10)
    width: Width | None = None
    epochs: int = Field(default=30, ge=1)
    batch_size: int = Field(default=250, ge=1)
    learning_rate: Rate = 1e-2


class Training(Schedule):
    start_from: str | None = None
    """A segmenter to go on from, or an embedding."""
    epochs: int = Field(default=10, ge=1)
    batch_size: int = Field(default=2000, ge=1)


class SegmenterConfig(Settings):
    model: SegmenterSection
    criteria: dict[str, Criterion] = Field(default={}, alias="criterion")
    character_based: CharacterShape | None = Field(default=None, alias="character-based")
    word_based: WordShape | None = Field(default=None, alias="word-based")
    pretraining: Pretraining | None = None
    training: Training = Training()

    @property
    def shape(self) -> Shape | None:
        return self.character_based or self.word_based

    @model_validator(mode="after")
    def _is_one_model(self) -> Self:
        if self.character_based and self.word_based:
            raise ValueError("a segmenter is [character-based] or [word-based], not both")
        if self.pretraining and self.training.start_from:
            raise ValueError("a segmenter has [pretraining] or [training] start_from, not both")
        if not self.criteria and (self.shape or not self.pretraining):
            raise ValueError("a segmenter needs a corpus, in a section such as [criterion pku]")
        if problem := next(filter(None, map(criterion_problem, self.criteria)), None):
            raise ValueError(problem)
        if self.shape and self.pretraining and self.pretraining.width not in (None, self.shape.width):
            raise ValueError(f"[pretraining] width must be that of the segmenter, {self.shape.width}")
        if self.pretraining and self.pretraining.bigrams and not getattr(self.shape, "bigrams", False):
            raise ValueError("[pretraining] bigrams needs [character-based] bigrams")
        return self
