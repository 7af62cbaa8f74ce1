"""Every call into torch's private interfaces. If one of them is gone, the models run in float32."""

from functools import cache
from typing import Any

import torch
from torch import Tensor

UNSIGNED_ZERO = 128


def cpu_supports(feature: str) -> bool:
    """`feature` is `avx2`, `vnni` or `avx512_bf16`."""
    is_supported = getattr(torch.cpu, f"_is_{feature}_supported", None)
    return bool(is_supported and is_supported())


def pack_int8(weight: Tensor, scales: Tensor) -> Any:
    """An int8 weight [outputs, inputs], with a scale for each output, in oneDNN's layout."""
    return torch.ops.onednn.qlinear_prepack(weight, None), scales, torch.zeros_like(scales, dtype=torch.long)


def int8_linear(rows: Tensor, packed: Any, dtype: torch.dtype) -> Tensor:
    """`rows` are unsigned, around UNSIGNED_ZERO."""
    return torch.ops.onednn.qlinear_pointwise(
        rows, 1.0, UNSIGNED_ZERO, *packed, None, 1.0, 0, dtype, "none", [], ""
    )


@cache
def has_int8_linear() -> bool:
    """Tries it, because a release may change an operator's arguments as well as remove it."""
    rows = torch.full((1, 4), UNSIGNED_ZERO + 2, dtype=torch.uint8, device="cpu")
    try:
        packed = pack_int8(torch.ones(1, 4, dtype=torch.int8, device="cpu"), torch.ones(1, device="cpu"))
        return int8_linear(rows, packed, torch.float32).item() == 8
    except (AttributeError, RuntimeError, TypeError):
        return False
