"""Making room in trained weights for a label that the model has never seen."""

from collections.abc import Mapping
from dataclasses import replace

import torch
from torch import Tensor

from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.training.online.state import State, Weights
from workbench.treebank.partial import Partial

# In nats. So the new label wins only where training then moves it, and not wherever its model won.
_HANDICAP = 2.0


def with_label(
    state: State, grown: Vocabulary, shapes: Mapping[str, Tensor], column: str, like: int
) -> State:
    """Adds the last label of `grown` in this column, as a copy of label `like`.

    From zero, a new label would take hundreds of small steps to rival the trained ones.
    """
    labels = len(state.vocabulary.labels[column])
    return replace(
        state,
        vocabulary=grown,
        start=_grown(state.start, shapes, labels, like, _HANDICAP),
        slow=_grown(state.slow, shapes, labels, like, _HANDICAP),
        averaged=_grown(state.averaged, shapes, labels, like, _HANDICAP),
        fast=_grown(state.fast, shapes, labels, like, 0),
        moments=_grown(state.moments, shapes, labels, like, 0),
    )


def with_combinations(vocabulary: Vocabulary, partial: Partial) -> Vocabulary:
    """Allows the tags that occur together in a sentence, and its relations where they stand."""
    extended = vocabulary.extended([partial])
    return replace(
        vocabulary,
        combinations=extended.combinations,
        root_relations=extended.root_relations,
        other_relations=extended.other_relations,
    )


def _grown(
    weights: Weights, shapes: Mapping[str, Tensor], labels: int, like: int, handicap: float
) -> Weights:
    result = {}
    for name, tensor in weights.items():
        for axis, (old, new) in enumerate(zip(tensor.shape, shapes[name].shape, strict=True)):
            if old != new:
                # One row may be no label: a CRF's last, for the sentence's ends, or an embedding's first.
                place, source = (labels, like) if "crf" in name else (old, like + old - labels)
                rows = torch.tensor([*range(place), source, *range(place, old)], device=tensor.device)
                tensor = tensor.index_select(axis, rows)
                if name.endswith((".bias", "relations.by_distance")):
                    tensor.select(axis, place).sub_(handicap)
        result[name] = tensor
    return result
