"""int8 and bfloat16 linear layers, for inference."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from workbench.neural.precision import uses_bfloat16, uses_int8
from workbench.neural.torch_internals import UNSIGNED_ZERO, cpu_supports, int8_linear, pack_int8

_LARGEST = 127


class Int8Linear(nn.Module):
    """Dynamic int8 quantization, with a scale for each input row, so that batching changes no result.

    An encoder's vectors have a few huge components, which would leave the others only a few steps. `peaks`
    says how large each gets, and part of that is moved into the weights (Xiao and others 2023).
    """

    def __init__(self, layer: nn.Linear, floats: torch.dtype, peaks: Tensor | None = None) -> None:
        super().__init__()
        weight, self._damping = layer.weight.detach().float(), None
        if peaks is not None:
            self._damping = (peaks / peaks.median()).nan_to_num(1, 1).clamp(min=1).rsqrt().to(floats)
            weight = weight / self._damping.float()
        # Without VNNI, pairs of products are added in 16 bits, so a weight may have only 7.
        scales = weight.abs().amax(1).clamp(min=1e-12) / (_LARGEST if cpu_supports("vnni") else _LARGEST // 2)
        self._weight = pack_int8((weight / scales.unsqueeze(1)).round_().to(torch.int8), scales)
        self._bias = layer.bias.detach().to(floats, copy=True)

    def forward(self, vectors: Tensor) -> Tensor:
        rows = vectors.flatten(0, -2)
        rows = rows if self._damping is None else rows * self._damping
        scales = _largest_in(rows).clamp_(min=1e-6) / (_LARGEST - 1)  # Leaves room to round.
        unsigned = (rows / scales).round_().to(torch.int8).view(torch.uint8).bitwise_xor_(UNSIGNED_ZERO)
        products = int8_linear(unsigned, self._weight, self._bias.dtype)
        return torch.addcmul(self._bias, products, scales, out=products).unflatten(0, vectors.shape[:-1])


def _largest_in(rows: Tensor) -> Tensor:
    """Positive floats are ordered as their bits are, and integers are compared four times as fast."""
    bits = rows.abs().view(torch.int16 if rows.dtype == torch.bfloat16 else torch.int32)
    return bits.amax(1, keepdim=True).view(rows.dtype)


@torch.no_grad()
def quantize(network: nn.Module, try_out: Callable[[], object]) -> None:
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
                    lambda own, inputs: peaks.update({own: inputs[0].abs().amax(0)})
                )
        try_out()
    for owner, name in places:
        layer = getattr(owner, name)
        setattr(
            owner,
            name,
            Int8Linear(layer, floats, peaks.pop(layer, None)) if uses_int8() else layer.to(floats),
        )
