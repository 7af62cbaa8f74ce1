"""Caches the encoder's output, so that a re-parse runs only the layers above it."""

import functools
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from workbench.neural.batches import TokenizedSentence, WordBatch
from workbench.neural.device import running
from workbench.neural.encoder_network import EncoderNetwork
from workbench.pipeline.models.parser import ParserModel

Encoded = dict[tuple[int, ...], Tensor]
"""The encoder's output by a sentence's pieces. Finding Chinese words leaves it here for the parser."""


def cached_word_vectors(
    model: ParserModel, sentences: int = 16
) -> Callable[[tuple[str, ...]], tuple[Tensor, Tensor]]:
    """`word_vectors` for one sentence's forms. A sentence that is being corrected soon comes again."""
    return functools.lru_cache(sentences)(
        lambda forms: word_vectors(model, [TokenizedSentence.of(forms, model.tokenizer)])
    )


def word_vectors(
    model: ParserModel, tokenized: Sequence[TokenizedSentence], encoded: Encoded | None = None
) -> tuple[Tensor, Tensor]:
    """[B, N, D], and the mask of the words."""
    network = model.network
    with torch.no_grad(), running(network):  # Not inference mode, which would rule out the nudge.
        batch = WordBatch.of(tokenized)
        known = (
            [row for sentence in tokenized if (row := encoded.get(tuple(sentence.pieces))) is not None]
            if encoded
            else []
        )
        if len(known) == len(tokenized) and isinstance(network, EncoderNetwork):
            pieces = nn.utils.rnn.pad_sequence(known, batch_first=True)
            return network.analyser.word_vectors(pieces, batch), batch.mask
        return network.word_vectors(batch), batch.mask
