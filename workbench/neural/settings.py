"""The types of a network's settings. Nothing here loads torch, so a config is checked at once."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Width = Annotated[int, Field(ge=2, le=2048, multiple_of=2)]
Depth = Annotated[int, Field(ge=1, le=8)]
Share = Annotated[float, Field(ge=0, lt=1)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
