"""Running the network on sentences whose words are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from workbench.algorithms.scores import Scores
from workbench.neural.batches import UNKNOWN, CutSentence, WordBatch, group_by_length, pad
from workbench.neural.pin_reader import Pins
from workbench.neural.precision import fast_arithmetic
from workbench.pipeline.model import Model
from workbench.pipeline.vocabulary import Vocabulary
from workbench.treebank.partial import Partial

PIECES_PER_BATCH = 1500


@dataclass(frozen=True)
class ScoredSentence:
    """The network's opinion of one sentence, given its pins. Row 0 of each array is ROOT."""

    model: Model
    partial: Partial
    arcs: Scores  # [dependent, head]
    tags: dict[str, Scores]  # [word, value]
    vectors: Tensor

    def relations(self, heads: Sequence[Sequence[int]] | np.ndarray) -> Scores:
        """For K heads of each word, ROOT's row left out: [word, K] -> [word, K, relation]."""
        chosen = torch.as_tensor(np.asarray(heads))
        with torch.inference_mode(), fast_arithmetic():
            scores = self.model.network.analyser.relations(
                self.vectors[None], torch.cat([chosen[:1], chosen])[None]
            )
        return scores[0, 1:].numpy()


def score(model: Model, partials: Sequence[Partial]) -> Iterator[tuple[int, ScoredSentence]]:
    """Each sentence's index and scores, in the order that batches best. Those without words are skipped."""
    cut = [
        CutSentence.of((word.form for word in partial.sentence.words), model.cutter) for partial in partials
    ]
    worded = [index for index, partial in enumerate(partials) if partial.sentence.words]
    for positions in group_by_length([len(cut[index].pieces) for index in worded], PIECES_PER_BATCH):
        group = [worded[position] for position in positions]
        batch = WordBatch.of([cut[index] for index in group])
        with torch.inference_mode(), fast_arithmetic():
            vectors = model.network.word_vectors(batch)
        yield from zip(
            group, score_vectors(model, [partials[i] for i in group], vectors, batch.mask), strict=True
        )


def score_vectors(
    model: Model, partials: Sequence[Partial], vectors: Tensor, mask: Tensor
) -> list[ScoredSentence]:
    """The part of scoring that depends on pins."""
    with torch.inference_mode(), fast_arithmetic():
        analysis = model.network.analyser(vectors, mask, pins_in(partials, model.vocabulary))
    return [
        ScoredSentence(
            model,
            partial,
            analysis.arcs[row, :size, :size].numpy(),
            {column: scores[row, :size].numpy() for column, scores in analysis.tags.items()},
            analysis.words[row, :size],
        )
        for row, (partial, size) in enumerate(zip(partials, mask.sum(1).tolist(), strict=True))
    ]


def pins_in(partials: Sequence[Partial], vocabulary: Vocabulary) -> Pins:
    return Pins(
        pad(map(head_indices, partials), UNKNOWN),
        pad((label_indices(partial, "deprel", vocabulary) for partial in partials), UNKNOWN),
        pad((label_indices(partial, "upos", vocabulary) for partial in partials), UNKNOWN),
    )


def head_indices(partial: Partial) -> list[int]:
    heads = map(partial.given_head, partial.sentence.words)
    return [UNKNOWN, *(UNKNOWN if head is None else head for head in heads)]


def label_indices(partial: Partial, column: str, vocabulary: Vocabulary) -> list[int]:
    """The decided labels of a column, after one for ROOT. A label that the model lacks is UNKNOWN."""
    indices = vocabulary.indices[column]
    return [
        UNKNOWN,
        *(indices.get(partial.given(word, column) or "", UNKNOWN) for word in partial.sentence.words),
    ]
