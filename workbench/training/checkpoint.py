"""The state of an unfinished run: the weights being trained, and the optimiser's memory of each."""

from collections import defaultdict
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from workbench.errors import WorkbenchError
from workbench.treebank.atomic import write_atomically


def save_checkpoint(path: Path, optimiser: torch.optim.Optimizer, epochs: int) -> None:
    tensors = {"epochs": torch.tensor(epochs)}
    for index, weight in enumerate(_weights(optimiser)):
        tensors[f"weight.{index}"] = weight.detach()
        tensors |= {f"memory.{index}.{name}": value for name, value in optimiser.state[weight].items()}
    write_atomically(path, safetensors.torch.save(tensors))


def restore_checkpoint(path: Path, optimiser: torch.optim.Optimizer) -> int:
    """Returns the number of epochs that were finished."""
    memory: dict[int, dict[str, Tensor]] = defaultdict(dict)
    try:
        tensors = safetensors.torch.load(path.read_bytes())
        for index, weight in enumerate(_weights(optimiser)):
            weight.detach().copy_(tensors[f"weight.{index}"])
    except (SafetensorError, KeyError, RuntimeError) as error:
        raise WorkbenchError(
            f"{path} is damaged, or the data has changed since. Delete it to train that part again."
        ) from error
    for key, value in tensors.items():
        if key.startswith("memory."):
            _, owner, name = key.split(".")
            memory[int(owner)][name] = value
    optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(memory)})
    return int(tensors["epochs"])


def _weights(optimiser: torch.optim.Optimizer) -> list[Tensor]:
    return [weight for group in optimiser.param_groups for weight in group["params"]]
