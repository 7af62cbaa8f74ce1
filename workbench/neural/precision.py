"""Whether inference may use bfloat16 and int8, by the processor and by WORKBENCH_ARITHMETIC."""

import functools
import os

import torch

from workbench.errors import WorkbenchError
from workbench.neural.torch_internals import cpu_supports, has_int8_linear

_VARIABLE = "WORKBENCH_ARITHMETIC"
_FORMATS = ("float32", "bfloat16", "int8")


# Without the instructions torch emulates these formats, which is slower than float32.
@functools.cache
def uses_bfloat16() -> bool:
    return _is_allowed("bfloat16") and cpu_supports("avx512_bf16")


@functools.cache
def uses_int8() -> bool:
    return _is_allowed("int8") and cpu_supports("avx2") and has_int8_linear()


def exact_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", enabled=False)


def _is_allowed(number_format: str) -> bool:
    allowed = os.environ.get(_VARIABLE, "").lower().replace(",", " ").split() or _FORMATS
    if unknown := set(allowed) - set(_FORMATS):
        raise WorkbenchError(f"{_VARIABLE} has {unknown.pop()}. Choose among {', '.join(_FORMATS)}.")
    return number_format in allowed
