"""Whether the networks compute in bfloat16, which is over three times as fast where the processor has it."""

import functools
import os

import torch


@functools.cache
def uses_bfloat16() -> bool:
    if os.environ.get("WORKBENCH_FLOAT32"):
        return False
    # Without the instructions torch emulates them, which is slower than float32.
    return bool(torch.cpu._is_avx512_bf16_supported())


def fast_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=uses_bfloat16())


def exact_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", enabled=False)
