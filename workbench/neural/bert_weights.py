"""The weights of a published BERT or RoBERTa, under the names that `Bert` gives them."""

import re
from collections.abc import Mapping

import torch
from torch import Tensor

from workbench.neural.encoder import WINDOW

FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
"""By architecture. These differ in nothing else that matters."""

_NAMES = {
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


def bert_weights(published: Mapping[str, Tensor], architecture: str, layers: int) -> dict[str, Tensor]:
    source = {_present_name(name): tensor for name, tensor in published.items()}
    positions = source["embeddings.position_embeddings.weight"][FIRST_POSITION[architecture] :]
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "positions": positions[:WINDOW] + source["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(layers):
            theirs, ours = f"encoder.layer.{layer}", f"layers.{layer}"
            parts = [source[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"{ours}.query_key_value.{kind}"] = torch.cat(parts)
            weights |= {
                f"{ours}.{new}.{kind}": source[f"{theirs}.{old}.{kind}"] for new, old in _NAMES.items()
            }
    return weights


def _present_name(name: str) -> str:
    """A weight's name without the language model's prefix, and with TensorFlow's names updated."""
    return re.sub(r"^(ro)?berta?\.", "", name).replace(".gamma", ".weight").replace(".beta", ".bias")
