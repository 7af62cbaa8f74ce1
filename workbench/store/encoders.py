"""The full-size encoders that accurate models stand on. They live in Hugging Face's own cache."""

import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from workbench.errors import WorkbenchError

WEIGHTS = "model.safetensors"

_log = logging.getLogger(__name__)


class DownloadError(WorkbenchError):
    """An encoder is not on this computer, and cannot be fetched."""


@dataclass(frozen=True)
class BaseEncoder:
    """A published encoder, and the rank of the adapter on it."""

    name: str
    """At Hugging Face, or else a folder."""
    revision: str | None
    architecture: str
    megabytes: int
    rank: int

    def __str__(self) -> str:
        return f"{self.name} ({self.megabytes:,} MB)"

    def on_disk(self) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        if Path(self.name).is_absolute():
            return Path(self.name, WEIGHTS)
        found = try_to_load_from_cache(self.name, WEIGHTS, revision=self.revision)
        return Path(found) if isinstance(found, str) else None

    def needed(self, model: str) -> Path:
        """The path of the weights. Raises if they are missing, since opening a file must not download."""
        if path := self.on_disk():
            return path
        raise DownloadError(
            f"The model {model} needs the encoder {self}, which is not on this computer. "
            f"Choose the model in Parser → Models, or run: workbench models --download {model}"
        )

    def fetch(self, on_progress: Callable[[float], None] | None = None) -> Path:
        """Downloads it unless it is here. `on_progress` gets the share done, or else a terminal does."""
        if path := self.on_disk():
            return path
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        _log.warning("downloading the encoder %s from Hugging Face; this happens once", self)
        try:
            # Offline, this fails at once. The download itself would try for half a minute.
            get_hf_file_metadata(hf_hub_url(self.name, WEIGHTS, revision=self.revision))
            return Path(
                hf_hub_download(self.name, WEIGHTS, revision=self.revision, tqdm_class=_bar(on_progress))
            )
        except Exception as error:  # The hub's client raises errors of several libraries.
            full = isinstance(error, OSError) and error.strerror
            raise DownloadError(
                f"The encoder {self} could not be downloaded: {full or 'Hugging Face did not deliver it'}. "
                "Check the network and the free disk space, or use a default model, which works offline."
            ) from error

    def remove_partial_download(self) -> None:
        """Deletes what a killed download has left. Otherwise the hub's client cleans up itself."""
        from huggingface_hub import constants
        from huggingface_hub.file_download import repo_folder_name

        folder = Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=self.name, repo_type="model"))
        for partial in folder.glob("blobs/*.incomplete"):
            with contextlib.suppress(OSError):
                partial.unlink()


def published_base(name: str, architecture: str, rank: int) -> BaseEncoder:
    """An encoder, pinned to the revision on this computer, since an adapter fits no other."""
    is_folder = Path(name).is_dir()
    base = BaseEncoder(str(Path(name).resolve()) if is_folder else name, None, architecture, 0, rank)
    if not (path := base.on_disk()) or not path.is_file():
        raise DownloadError(f"{name} has no {WEIGHTS}, which an adapter needs. Choose another encoder.")
    revision = None if is_folder else path.parent.name
    return replace(base, revision=revision, megabytes=round(path.stat().st_size / 1e6))


def _bar(on_progress: Callable[[float], None] | None) -> Any:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *_: Any, total: int | None = None, initial: int = 0, **__: Any) -> None:
            hidden = True if on_progress else None
            super().__init__(
                total=total, initial=initial, unit="B", unit_scale=True, leave=False, disable=hidden
            )
            self._received = initial

        def update(self, n: float | None = 1) -> None:
            super().update(n or 0)
            self._received += int(n or 0)
            if on_progress and self.total:
                on_progress(self._received / self.total)

    return Bar
