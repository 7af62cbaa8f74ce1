"""Which short number formats the processor computes in. Each about doubles the speed of the one before."""

import functools
import os

import torch

from workbench.errors import WorkbenchError

_VARIABLE = "WORKBENCH_ARITHMETIC"
_FORMATS = ("float32", "bfloat16", "int8")


# Without the instructions torch emulates these formats, which is slower than float32.
@functools.cache
def uses_bfloat16() -> bool:
    return _is_allowed("bfloat16") and bool(torch.cpu._is_avx512_bf16_supported())


@functools.cache
def uses_int8() -> bool:
    return _is_allowed("int8") and bool(torch.cpu._is_avx2_supported())


def has_vnni() -> bool:
    return bool(torch.cpu._is_vnni_supported())


def exact_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", enabled=False)


def _is_allowed(number_format: str) -> bool:
    allowed = os.environ.get(_VARIABLE, "").lower().replace(",", " ").split() or _FORMATS
    if unknown := set(allowed) - set(_FORMATS):
        raise WorkbenchError(f"{_VARIABLE} has {unknown.pop()}. Choose among {', '.join(_FORMATS)}.")
    return number_format in allowed
