"""The segmenter that a run starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from workbench.hanzi.embedding import Embedding
from workbench.hanzi.table import CharacterTable
from workbench.neural.segmenters.alphabet import UNSEEN, Alphabet, Clause
from workbench.neural.segmenters.shapes import CharacterShape, Shape
from workbench.pipeline.models.segmenter import SegmenterManifest, SegmenterModel, new_segmenter_network
from workbench.training.config import ConfigError, ModelSection
from workbench.training.segmenters.corpus import Corpus
from workbench.training.segmenters.task import scores_of

# The spread of a character vector's components at the start.
_SPREAD = 0.5


def new_segmenter(
    about: ModelSection,
    shape: Shape,
    clauses: Sequence[Clause],
    table: CharacterTable,
    embedding: Embedding | None,
    bigrams: Mapping[str, Tensor],
) -> SegmenterModel:
    if embedding and embedding.vectors.shape[1] != shape.width:
        raise ConfigError(
            f"The embedding has width {embedding.vectors.shape[1]}, and the segmenter {shape.width}."
        )
    alphabet = Alphabet(corrections=dict(table.corrections))
    alphabet = alphabet.extended(shape, clauses, embedding.signs if embedding else "")
    model = _untrained(about, shape, replace(alphabet, bigrams="".join(bigrams) or alphabet.bigrams))
    if bigrams:
        vectors = torch.stack(list(bigrams.values()))
        model.network.state_dict()["bigrams.weight"][1:] = vectors * _SPREAD * vectors.size(1) ** 0.5
    for name, weights in model.network.named_children():
        if name in ("signs", "radicals") and isinstance(weights, nn.Embedding):
            nn.init.normal_(weights.weight, std=_SPREAD)
            weights.weight.data[UNSEEN] = 0
            if embedding:
                vectors = torch.from_numpy(embedding.vectors) * _SPREAD * shape.width**0.5
                weights.weight.data[model.alphabet.indices(embedding.signs)] = vectors
    return model


def grown_segmenter(
    about: ModelSection,
    base: SegmenterModel,
    corpora: Sequence[Corpus],
    clauses: Sequence[Clause],
    table: CharacterTable,
) -> SegmenterModel:
    """`base` with room for new signs and criteria. A new criterion starts as the nearest old one."""
    shape = base.manifest.shape
    old = replace(base.alphabet, corrections=base.alphabet.corrections | dict(table.corrections))
    has_tokens = isinstance(shape, CharacterShape) and shape.criterion_tokens
    model = _untrained(
        about, shape, (old if has_tokens else replace(old, criteria=())).extended(shape, clauses)
    )
    taught_first = tuple(dict.fromkeys([*(corpus.criterion for corpus in corpora), *model.manifest.criteria]))
    model = replace(model, manifest=replace(model.manifest, criteria=taught_first))
    weights = model.network.state_dict()
    for name, learnt in base.network.state_dict().items():
        weights[name][: len(learnt)] = learnt
        weights[name][len(learnt) :] = learnt[UNSEEN]
    for corpus in corpora:
        if has_tokens and corpus.criterion not in old.criteria:
            nearest = max(old.criteria, key=lambda name: scores_of(base, name, corpus.train[:300])["F"])
            new, known = (
                model.alphabet.indices(model.alphabet.tokens(c)) for c in (corpus.criterion, nearest)
            )
            for name in weights.keys() & {"signs.weight", "radicals.weight"}:
                weights[name][new] = weights[name][known]
    return model


def _untrained(about: ModelSection, shape: Shape, alphabet: Alphabet) -> SegmenterModel:
    torch.manual_seed(about.seed)
    manifest = SegmenterManifest(about.language, about.description, shape, alphabet.criteria, {})
    return SegmenterModel(about.name, manifest, alphabet, new_segmenter_network(shape, alphabet).eval())
