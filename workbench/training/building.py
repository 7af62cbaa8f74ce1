"""The model that a run starts from."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from workbench.neural.pieces import PieceCutter
from workbench.neural.pretrained import fetch_encoder, prune_pieces
from workbench.pipeline.catalog import is_model
from workbench.pipeline.model import Manifest, Model, new_network
from workbench.pipeline.vocabulary import Vocabulary
from workbench.training.config import Config, ConfigError
from workbench.treebank.partial import Partial


def starting_model(config: Config, examples: Sequence[Partial]) -> Model:
    if is_model(config.encoder.name):
        return _from_model(Model.load(config.encoder.name), config, examples)
    if config.encoder.keep_labels:
        raise ConfigError(f"[encoder] keep_labels needs a model, and {config.encoder.name} is not one.")
    return _from_encoder(config, examples)


def _from_encoder(config: Config, examples: Sequence[Partial]) -> Model:
    wanted = config.encoder
    encoder = fetch_encoder(
        wanted.name, layers=wanted.layers, lowercase=wanted.lowercase, by_atom=wanted.finds_words
    )
    if wanted.prune:
        encoder = prune_pieces(
            encoder, {word.form for example in examples for word in example.sentence.words}
        )
    manifest = Manifest(config.model.language, config.model.description, encoder.shape, encoder.cutter.rules)
    model = _untrained(config, manifest, Vocabulary().extended(examples), encoder.cutter)
    model.network.encoder.load_state_dict(encoder.weights)
    return model


def _from_model(base: Model, config: Config, examples: Sequence[Partial]) -> Model:
    wanted = config.encoder
    if wanted.layers or wanted.lowercase or wanted.prune:
        raise ConfigError(f"[encoder] layers, lowercase and prune do not apply to the model {wanted.name}.")
    rules = replace(base.manifest.pieces, by_atom=wanted.finds_words or base.manifest.pieces.by_atom)
    manifest = Manifest(
        config.model.language,
        config.model.description,
        base.manifest.encoder,
        rules,
        base.manifest.temperatures,
        scorer=base.manifest.scorer,
        bits=16 if wanted.keep_labels else 8,
    )
    vocabulary = (base.vocabulary if wanted.keep_labels else Vocabulary()).extended(examples)
    model = _untrained(config, manifest, vocabulary, PieceCutter(base.cutter.tokenizer, rules))
    weights = model.network.state_dict()
    for name, learnt in base.network.state_dict().items():
        # Labels that are added come after the old ones, so the old weights fill a corner of each tensor.
        if name in weights and (wanted.keep_labels or weights[name].shape == learnt.shape):
            weights[name][tuple(map(slice, learnt.shape))] = learnt
    return model


def _untrained(config: Config, manifest: Manifest, vocabulary: Vocabulary, cutter: PieceCutter) -> Model:
    manifest = replace(manifest, scorer=config.parser.scorer or manifest.scorer)
    torch.manual_seed(config.model.seed)
    return Model(config.model.name, manifest, vocabulary, cutter, new_network(manifest, vocabulary).eval())
