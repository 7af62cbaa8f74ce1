"""A stand-in for a CUDA device. It computes on the processor, and fails where a real one would.

That is when tensors of two devices meet, and when a GPU's tensor is handed to NumPy.
"""

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map

CUDA = torch.device("cuda", 0)
# These take tensors of both kinds: indices, the lengths of packed sequences, and copies.
_MIXING = {"__getitem__", "__setitem__", "copy_", "_pack_padded_sequence", "_pad_packed_sequence", "lstm"}
_MIXING |= {"_has_compatible_shallow_copy_type", "__set__", "view_as", "expand_as"}


class SimulatedGpu(TorchFunctionMode):
    def __init__(self):
        super().__init__()
        self.products = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), function.__name__
        tensors = [each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor)]
        on_gpu = any(map(_is_on_gpu, tensors))
        if name == "__get__" and function.__self__.__name__ == "device" and on_gpu:
            return CUDA
        if name == "numpy" and on_gpu and not kwargs.get("force"):
            raise TypeError("can't convert cuda:0 device type tensor to numpy")
        if name == "_parse_to":
            return function(*args, **kwargs)
        if name == "to" and (device := next((a for a in args if isinstance(a, torch.device)), None)):
            return _placed(
                function(*(torch.device("cpu") if a is device else a for a in args), **kwargs).clone(),
                device == CUDA,
            )
        if name == "cpu":
            return _placed(args[0].clone(), False)
        strays = [each for each in tensors if each.dim() and not _is_on_gpu(each)]
        if on_gpu and strays and (name not in _MIXING or (name == "__getitem__" and args[0] is strays[0])):
            raise RuntimeError(f"{name}: expected all tensors to be on the same device")
        if kwargs.get("device") is not None:
            on_gpu = torch.device(kwargs["device"]).type == "cuda"
            kwargs["device"] = "cpu" if on_gpu else kwargs["device"]
        self.products += on_gpu and name == "linear"
        result = function(*args, **kwargs)
        if name == "_pack_padded_sequence":
            return _placed(result[0], on_gpu), result[1]
        if on_gpu and name != "copy_":
            tree_map(lambda each: _placed(each, True) if isinstance(each, torch.Tensor) else each, result)
        return result


def _is_on_gpu(tensor):
    """The mark is on the storage, which a `Parameter` shares with the tensor that it wraps."""
    return getattr(tensor.untyped_storage(), "on_gpu", False)


def _placed(tensor, on_gpu):
    tensor.untyped_storage().on_gpu = on_gpu
    return tensor
