"""Making room in trained weights for a label that the model has never seen."""

from collections.abc import Mapping

import torch
from torch import Tensor

Weights = dict[str, Tensor]

# In nats. So the new label wins only where training then moves it, and not wherever its model won.
_HANDICAP = 2.0


def with_label_like(
    weights: Mapping[str, Tensor], grown: Mapping[str, Tensor], labels: int, like: int, handicap: bool = True
) -> Weights:
    """Adds a label to a column that has `labels`, as a copy of label `like`. `grown` has the new shapes.

    From zero, a new label would take hundreds of small steps to rival the trained ones.
    """
    result = {}
    for name, tensor in weights.items():
        for axis, (old, new) in enumerate(zip(tensor.shape, grown[name].shape, strict=True)):
            if old != new:
                # One row may be no label: a CRF's last, for the sentence's ends, or an embedding's first.
                place, source = (labels, like) if "crf" in name else (old, like + old - labels)
                rows = torch.tensor([*range(place), source, *range(place, old)], device=tensor.device)
                tensor = tensor.index_select(axis, rows)
                if handicap and name.endswith((".bias", "relations.by_distance")):
                    tensor.select(axis, place).sub_(_HANDICAP)
        result[name] = tensor
    return result
