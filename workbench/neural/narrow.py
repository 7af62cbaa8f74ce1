"""Linear layers in the number format that this processor runs fastest. They can no longer be trained."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from workbench.neural.precision import has_vnni, uses_bfloat16, uses_int8

_LARGEST = 127


class _Vnni:
    """Multiplies on a processor that has instructions for sums of 8-bit products."""

    largest_weight = _LARGEST

    def __init__(self, weight: Tensor, scales: Tensor, bias: Tensor) -> None:
        self._weight, self._scales, self._bias = weight.T, scales.to(bias.dtype), bias

    def __call__(self, rows: Tensor, scales: Tensor) -> Tensor:
        products = torch._int_mm(rows, self._weight).to(self._bias.dtype)
        return torch.addcmul(self._bias, products.mul_(scales), self._scales, out=products)


class _Avx2:
    """Multiplies on an older one. That adds pairs of products in 16 bits, so a weight has only 7."""

    largest_weight = _LARGEST // 2
    _ZERO = 128

    def __init__(self, weight: Tensor, scales: Tensor, bias: Tensor) -> None:
        offsets = torch.zeros_like(scales, dtype=torch.long)
        self._weight, self._bias = (torch.ops.onednn.qlinear_prepack(weight, None), scales, offsets), bias

    def __call__(self, rows: Tensor, scales: Tensor) -> Tensor:
        unsigned = rows.view(torch.uint8).bitwise_xor_(self._ZERO)
        products = torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, self._ZERO, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, products, scales, out=products)


class Int8Linear(nn.Module):
    """Each row of the input has a scale of its own, so the rest of its batch never affects its rounding.

    An encoder's vectors have a few huge components, which would leave the others only a few steps. `peaks`
    says how large each gets, and part of that is moved into the weights (Xiao and others 2023).
    """

    def __init__(self, layer: nn.Linear, floats: torch.dtype, peaks: Tensor | None = None) -> None:
        super().__init__()
        weight, self._damping = layer.weight.detach().float(), None
        if peaks is not None:
            self._damping = (peaks / peaks.median()).nan_to_num(1, 1).clamp(min=1).rsqrt().to(floats)
            weight = weight / self._damping.float()
        kernel = _Vnni if has_vnni() else _Avx2
        scales = weight.abs().amax(1).clamp(min=1e-12) / kernel.largest_weight
        integers = (weight / scales.unsqueeze(1)).round_().to(torch.int8)
        self._multiply = kernel(integers, scales, layer.bias.detach().to(floats, copy=True))

    def forward(self, vectors: Tensor) -> Tensor:
        rows = vectors.flatten(0, -2)
        rows = rows if self._damping is None else rows * self._damping
        scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-6) / (_LARGEST - 1)  # Leaves room to round.
        products = self._multiply((rows / scales).round_().to(torch.int8), scales)
        return products.unflatten(0, vectors.shape[:-1])


@torch.no_grad()
def narrow(network: nn.Module, try_out: Callable[[], object]) -> None:
    """`try_out` runs the network once, which shows how large each layer's inputs get."""
    floats = torch.bfloat16 if uses_bfloat16() else torch.float32
    places = [
        (owner, name)
        for owner in network.modules()
        for name, layer in owner.named_children()
        if isinstance(layer, nn.Linear)
    ]
    peaks: dict[nn.Module, Tensor] = {}
    if uses_int8():
        for layer in (getattr(owner, name).float() for owner, name in places):
            # These read a normalised vector. The inputs of the others have their peaks anywhere.
            if layer.in_features < layer.out_features:
                layer.register_forward_pre_hook(
                    lambda own, inputs: peaks.update({own: inputs[0][0].abs().amax(0)})
                )
        try_out()
    for owner, name in places:
        layer = getattr(owner, name)
        setattr(
            owner,
            name,
            Int8Linear(layer, floats, peaks.pop(layer, None)) if uses_int8() else layer.to(floats),
        )
