"""The INI file that describes a training run. A wrong key or value is named before anything starts."""

import configparser
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from workbench.errors import WorkbenchError


def _one_a_line(value: object) -> object:
    return [line.strip() for line in value.splitlines() if line.strip()] if isinstance(value, str) else value


Files = Annotated[list[Path], BeforeValidator(_one_a_line)]
Share = Annotated[float, Field(ge=0, lt=1)]
Rate = Annotated[float, Field(gt=0, le=1)]


class ConfigError(WorkbenchError):
    """A config cannot be used."""


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ModelSection(_Section):
    name: str = Field(min_length=1)
    language: str = "und"
    description: str = ""
    licence: str = "Not stated."
    seed: int = 1


class DataSection(_Section):
    train: Files = Field(min_length=1)
    dev: Files = []
    test: Files = []
    credit: str = ""


class EncoderSection(_Section):
    name: str
    keep_labels: bool = False
    layers: int | None = Field(default=None, ge=1)
    lowercase: bool = False
    prune: bool = False
    finds_words: bool = False


class Schedule(_Section):
    epochs: int = Field(default=20, ge=0)
    batch_size: int = Field(default=2500, ge=1)
    learning_rate: Rate = 3e-3
    warmup: Share = 0.06


class ParserSchedule(Schedule):
    epochs: int = Field(default=8, ge=0)
    batch_size: int = Field(default=800, ge=1)
    learning_rate: Rate = 2e-3
    encoder_learning_rate: Rate = 2e-4
    masked_words: Share = 0.08


class Config(_Section):
    model: ModelSection
    data: DataSection
    encoder: EncoderSection
    parser: ParserSchedule = ParserSchedule()
    splitter: Schedule = Schedule()

    def to_ini(self) -> str:
        lines = []
        for section, values in self.model_dump(exclude_none=True).items():
            lines.append(f"[{section}]")
            for key, value in values.items():
                text = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
                lines.append(f"{key} = {text}".replace("\n", "\n    ").rstrip())
            lines.append("")
        return "\n".join(lines)


def read_config(path: Path) -> Config:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_string(path.read_text(encoding="utf-8-sig"), str(path))
        return Config.model_validate({name.lower(): dict(parser[name]) for name in parser.sections()})
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path}: this is not UTF-8 text. Save the config as UTF-8.") from error
    except configparser.Error as error:
        raise ConfigError(f"{path}: {' '.join(error.message.split())}") from error
    except ValidationError as error:
        raise ConfigError(
            f"{path}: {'; '.join(_explain(**problem) for problem in error.errors())}"
        ) from error


def _explain(type: str, loc: tuple[int | str, ...], msg: str, input: object, **_: object) -> str:
    section, *key = map(str, loc[:2])
    where = " ".join([f"[{section}]", *key])
    if type == "extra_forbidden":
        owner = Config.model_fields[section].annotation if key else Config
        return f"{where} is unknown (choose from {', '.join(getattr(owner, 'model_fields', ()))})"
    return f"{where} is missing" if type == "missing" else f"{where} = {input}: {msg.lower()}"
