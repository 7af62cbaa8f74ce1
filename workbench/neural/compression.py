"""Weight quantization for storage: matrices as integers, with a scale for each row."""

from collections.abc import Mapping

import torch
from torch import Tensor

_SCALE = ":scale"


def compress(weights: Mapping[str, Tensor], bits: int = 8) -> dict[str, Tensor]:
    integers = {8: torch.int8, 16: torch.int16}[bits]
    stored = {}
    for name, tensor in weights.items():
        if tensor.dim() < 2 or not tensor.is_floating_point():
            stored[name] = tensor.clone()
            continue
        scale = tensor.float().abs().amax(-1, keepdim=True).clamp(min=1e-12) / torch.iinfo(integers).max
        stored[name] = (tensor / scale).round().to(integers).contiguous()
        stored[name + _SCALE] = scale
    return stored


def expand(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: tensor.float().mul_(stored[name + _SCALE]) if name + _SCALE in stored else tensor.clone()
        for name, tensor in stored.items()
        if not name.endswith(_SCALE)
    }
