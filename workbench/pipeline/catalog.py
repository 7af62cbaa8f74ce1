"""Finding model folders. Nothing here loads torch, so the window can list models at once."""

import json
import shutil
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import regex

from workbench.errors import WorkbenchError
from workbench.locations import BUNDLED_MODELS, user_data
from workbench.pipeline.downloads import Base

if TYPE_CHECKING:
    from pydantic import TypeAdapter

    from workbench.hanzi.embedding import Embedding

FORMAT_VERSION = 1
MANIFEST = "model.json"
CARD = "README.md"
_HEADLINE_METRICS = ("Words", "UPOS", "LAS", "F", "OOV recall")
_OPTIONAL_FIELDS = ("kind", "system", "tagger", "criteria", "base")
CHECKSUMS = "crc32"
DEFAULTS = ("en", "zh")
"""The default models, each named after its language."""
NO_MODEL = "none"
"""What `# parser` says of a sentence that a person annotates unaided."""

_NAME = regex.compile(r"\w[\w-]{0,59}")
_HAN = regex.compile(r"\p{Han}")
_CASED_WORD = regex.compile(r"\p{LC}+")


class ModelError(WorkbenchError):
    """A model is missing, damaged, or too new for this release."""


class Kind(StrEnum):
    PARSER = "parser"
    """Has every stage, from sentences to trees."""
    TRANSITIONS = "transition parser"
    """Gives trees, and borrows the other stages."""
    TAGGER = "tagger"
    """Gives tags, and borrows the other stages."""
    SEGMENTER = "segmenter"
    """Finds Chinese words, and borrows the other stages."""
    EMBEDDING = "embedding"
    """Character vectors, for a segmenter to start from."""


@dataclass(frozen=True)
class ModelInfo:
    name: str
    folder: Path
    language: str = ""
    description: str = ""
    scores: tuple[tuple[str, dict[str, float]], ...] = ()
    """Each set that it was scored on, with F1 by metric."""
    origin: str = ""
    """What it was retrained from."""
    problem: str | None = None
    kind: Kind = Kind.PARSER
    system: str = ""
    tagger: str = ""
    """A transition parser's system, and the model that it borrows from."""
    has_beam: bool = False
    """Whether it is a word-based segmenter."""
    criteria: tuple[str, ...] = ()
    """The standards that a segmenter can follow. The first is its default."""
    base: Base | None = None
    """The encoder that has to be downloaded for it."""

    @property
    def bundled(self) -> bool:
        return self.folder.parent == BUNDLED_MODELS

    @property
    def headline_scores(self) -> list[tuple[str, list[tuple[str, float]]]]:
        """For each set, the main metrics, or else all that it has."""
        return [
            (
                name,
                [(metric, row[metric]) for metric in _HEADLINE_METRICS if metric in row] or list(row.items()),
            )
            for name, row in self.scores
        ]

    @property
    def awaits_download(self) -> bool:
        return self.base is not None and self.base.on_disk() is None

    @property
    def megabytes(self) -> float:
        return sum(path.stat().st_size for path in self.folder.iterdir() if path.is_file()) / 1e6


def user_models_folder() -> Path:
    return user_data() / "models"


def installed_models() -> list[ModelInfo]:
    """The bundled models, then the user's own. A damaged one is listed with its problem."""
    homes = (BUNDLED_MODELS, user_models_folder())
    return [describe(path.parent) for home in homes for path in sorted(home.glob(f"[!.]*/{MANIFEST}"))]


def describe(folder: Path) -> ModelInfo:
    try:
        manifest = read_manifest(folder)
        fields = {name: manifest[name] for name in _OPTIONAL_FIELDS if name in manifest}
        fields |= {
            "name": folder.name,
            "folder": folder,
            "language": manifest["language"],
            "description": manifest["description"],
            "scores": tuple(manifest["scores"].items()),
            "origin": (manifest.get("origin") or {}).get("name", ""),
            "has_beam": "beam" in manifest.get("shape", ()),
        }
        return _info_type().validate_python(fields)
    except ModelError as error:
        return ModelInfo(folder.name, folder, problem=str(error))
    except (KeyError, AttributeError, TypeError, ValueError) as error:
        return ModelInfo(folder.name, folder, problem=str(damaged(folder / MANIFEST, error)))


@cache
def _info_type() -> "TypeAdapter[ModelInfo]":
    from pydantic import TypeAdapter

    return TypeAdapter(ModelInfo)


def usable(name: str | Path) -> ModelInfo:
    about = describe(find_model(name))
    if about.problem:
        raise ModelError(about.problem)
    return about


def fetch_encoders(*names: str | None) -> None:
    """For whichever of these are models that need one. Naming a model in a command is asking for it."""
    for name in names:
        if name and is_model(name) and (base := usable(name).base):
            base.fetch()


def kind_of(name: str | Path) -> Kind:
    return usable(name).kind


def is_model(name: str | Path) -> bool:
    return _folder_of(name) is not None


def find_model(name: str | Path, kind: Kind | None = None) -> Path:
    """The folder of an installed model's name, or else of a path."""
    if folder := _folder_of(name):
        if kind and (found := read_manifest(folder).get("kind", Kind.PARSER)) != kind:
            raise ModelError(
                f"The model {name} is of the kind {found}, and one of the kind {kind} is needed here."
            )
        return folder
    if Path(name).is_dir():
        raise ModelError(f"{name} is not a model folder: it has no {MANIFEST}.")
    known = ", ".join(model.name for model in installed_models()) or "none; install Parse Workbench again"
    raise ModelError(f"There is no model called {name}. Installed models: {known}.")


def load_embedding(folder: Path) -> "Embedding | None":
    """The character vectors that a model was pre-trained with, if it kept them."""
    from workbench.hanzi.embedding import EMBEDDING, Embedding

    check_file(folder / EMBEDDING, read_manifest(folder))
    try:
        return Embedding.load(folder) if (folder / EMBEDDING).exists() else None
    except Exception as error:  # safetensors has no common base for its errors.
        raise damaged(folder / EMBEDDING, error) from error


def check_criterion(model: str, criteria: Sequence[str], criterion: str | None) -> str:
    if criterion and criterion not in criteria:
        raise ModelError(f"The model {model} has no criterion {criterion}. It has {', '.join(criteria)}.")
    return criterion or criteria[0]


def _folder_of(name: str | Path) -> Path | None:
    is_bare_name = isinstance(name, str) and Path(name).name == name
    installed = [BUNDLED_MODELS / name, user_models_folder() / name] if is_bare_name else []
    return next((folder for folder in (*installed, Path(name)) if (folder / MANIFEST).is_file()), None)


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        newer = manifest["format"] > FORMAT_VERSION
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise damaged(folder / MANIFEST, error) from error
    if newer:
        raise ModelError(
            f"The model in {folder} has format {manifest['format']}, and this release reads format "
            f"{FORMAT_VERSION}. Update Parse Workbench."
        )
    return manifest


def checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"


def check_file(path: Path, manifest: dict[str, Any]) -> None:
    """A file that the manifest has no checksum for passes."""
    try:
        if (expected := manifest.get(CHECKSUMS, {}).get(path.name)) and checksum(path) != expected:
            raise ValueError("it is not the file that was saved with this model")
    except (OSError, ValueError, AttributeError) as error:
        raise damaged(path, error) from error


def damaged(path: Path, error: Exception) -> ModelError:
    cause = "it is missing" if not path.exists() else " ".join(str(error).split())[:200].rstrip(".")
    return ModelError(f"The model file {path} cannot be used: {cause}. Copy or install the model again.")


def name_problem(name: str) -> str | None:
    """Why a new model of the user's cannot have this name."""
    if not _NAME.fullmatch(name):
        return "A model's name has up to 60 letters, digits, hyphens and underscores."
    taken = (path.name for home in (BUNDLED_MODELS, user_models_folder()) for path in home.glob("*"))
    if name.casefold() in {NO_MODEL, *map(str.casefold, taken)}:
        return f"The name {name} is taken, and no model is ever overwritten. Choose another."
    return None


def criterion_problem(name: str) -> str | None:
    fits = _NAME.fullmatch(name) and len(name) <= 20 and name == name.lower()
    return None if fits else "A criterion's name has up to 20 small letters, digits and hyphens, such as pku."


def free_name(wish: str) -> str:
    stem = regex.sub(r"[^\w-]+", "-", wish)[:50].strip("-") or "model"
    return next(name for number in count(1) if not name_problem(name := f"{stem}-{number}"))


def add_model(folder: Path) -> str:
    """Copies a model folder into the user's own, and returns the name that it has there."""
    if problem := describe(find_model(folder)).problem:
        raise ModelError(problem)
    name = free_name(folder.name) if name_problem(folder.name) else folder.name
    user_models_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=user_models_folder()) as staging:
        copy = shutil.copytree(folder, Path(staging, name), copy_function=shutil.copyfile)
        Path(copy).rename(user_models_folder() / name)
    return name


def delete_model(model: ModelInfo) -> None:
    if model.folder.parent != user_models_folder():
        raise ModelError(f"{model.name} is not one of your own models, so it cannot be deleted.")
    shutil.rmtree(model.folder)


def language_of(text: str) -> str:
    """Which default model suits a text, by its script. A Chinese word has about two characters."""
    sample = text[:20_000]
    return "zh" if len(_HAN.findall(sample)) > len(_CASED_WORD.findall(sample)) else "en"
