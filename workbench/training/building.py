"""The untrained model that a run starts from."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from workbench.neural.pretrained import fetch_encoder, prune_pieces
from workbench.pipeline.model import Manifest, Model, new_network
from workbench.pipeline.vocabulary import Vocabulary
from workbench.training.config import Config
from workbench.treebank.partial import Partial


def fresh_model(config: Config, examples: Sequence[Partial]) -> Model:
    """A pretrained encoder under new layers, with the labels of the examples."""
    wanted = config.encoder
    encoder = fetch_encoder(
        wanted.name, layers=wanted.layers, lowercase=wanted.lowercase, by_atom=wanted.finds_words
    )
    if wanted.prune:
        encoder = prune_pieces(
            encoder, {word.form for example in examples for word in example.sentence.words}
        )
    manifest = Manifest(config.model.language, config.model.description, encoder.shape, encoder.cutter.rules)
    vocabulary = Vocabulary().extended(examples)
    torch.manual_seed(config.model.seed)
    network = new_network(manifest, vocabulary)
    network.encoder.load_state_dict(encoder.weights)
    return Model(config.model.name, manifest, vocabulary, encoder.cutter, network)


def grown_model(base: Model, examples: Sequence[Partial]) -> Model:
    """A copy of a trained model, with room for the labels that it has never seen."""
    vocabulary = base.vocabulary.extended(examples)
    network = new_network(base.manifest, vocabulary)
    learnt = base.network.state_dict()
    for name, tensor in network.state_dict().items():
        tensor[tuple(map(slice, learnt[name].shape))] = learnt[name]
    return replace(base, vocabulary=vocabulary, network=network.eval())
