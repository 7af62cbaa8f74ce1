"""Where the networks run: on a CUDA GPU if there is one, unless the user says otherwise."""

import contextlib
import functools
import os
import re
from collections.abc import Iterator
from contextvars import ContextVar

import torch
from torch import nn

from workbench.errors import WorkbenchError
from workbench.neural.precision import uses_bfloat16

CPU = torch.device("cpu")
_asked_for: ContextVar[str | None] = ContextVar("device", default=None)


@contextlib.contextmanager
def using_device(name: str | None) -> Iterator[None]:
    """Models that are loaded or trained within this use that device. None keeps the choice as it is."""
    token = _asked_for.set(name or _asked_for.get())
    try:
        chosen_device()
        yield
    finally:
        _asked_for.reset(token)


def chosen_device() -> torch.device:
    name = (_asked_for.get() or os.environ.get("WORKBENCH_DEVICE") or "auto").strip().lower()
    if not (match := re.fullmatch(r"auto|cpu|cuda(?::([0-9]{1,3}))?", name)):
        raise WorkbenchError(f"{name} is not a device. Choose auto, cpu, cuda, or cuda:1 for the second GPU.")
    if name == "cpu":
        return CPU
    number, count = int(match[1] or 0), _gpus()
    if number < count:
        return torch.device("cuda", number)
    if name != "auto":
        raise WorkbenchError(
            f"There is no device {name}: torch finds {count or 'no'} CUDA GPU here. Use cpu."
        )
    return CPU


def _gpus() -> int:
    return torch.cuda.device_count() if torch.cuda.is_available() else 0


@functools.cache
def share_cores(jobs: int) -> None:
    """Divides the cores among parallel jobs, and leaves one for the window."""
    torch.set_num_threads(max(1, (torch.get_num_threads() - 1) // jobs))


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def move(network: nn.Module, device: torch.device) -> None:
    if device != device_of(network):
        network.to(device).float()


def running(network: nn.Module, *, exact: bool = False) -> contextlib.AbstractContextManager[object]:
    """A context that selects the network's device or, on a CPU, bfloat16 autocast unless `exact`."""
    if (device := device_of(network)) != CPU:
        return device
    return torch.autocast("cpu", torch.bfloat16, enabled=uses_bfloat16() and not exact)
