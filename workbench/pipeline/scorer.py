"""Running the network on sentences whose words are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from workbench.algorithms.scores import Scores
from workbench.neural.batches import UNKNOWN, CutSentence, WordBatch, group_by_length, pad
from workbench.neural.nudge import nudge
from workbench.neural.pin_reader import Pins
from workbench.neural.precision import fast_arithmetic
from workbench.pipeline.model import Model
from workbench.pipeline.vocabulary import Vocabulary
from workbench.treebank.partial import Partial
from workbench.treebank.review import takes_pins

PIECES_PER_BATCH = 1500
LONGEST_NUDGED = 300
_REMEMBERED = 16
# Added to the score of a word's earlier head and relation, so that a re-parse does not flip near ties.
STEADINESS = 0.6

Arc = tuple[int | None, str]
Memory = dict[tuple[int, ...], Tensor]
"""The word vectors of the last sentences that came alone, so that a re-parse needs no encoder."""


@dataclass(frozen=True)
class ScoredSentence:
    """The network's opinion of one sentence, given its pins. Row 0 of each array is ROOT."""

    model: Model
    partial: Partial
    arcs: Scores  # [dependent, head]
    tags: dict[str, Scores]  # [word, value]
    vectors: Tensor
    earlier: tuple[Arc, ...] = ()
    """Under pins, the arc that each word had before. It stays unless another is clearly better."""
    steadiness: float = STEADINESS
    """By how much."""

    def relations(self, heads: Sequence[Sequence[int]] | np.ndarray) -> Scores:
        """For K heads of each word, ROOT's row left out: [word, K] -> [word, K, relation]."""
        chosen = torch.as_tensor(np.asarray(heads))
        with torch.inference_mode(), fast_arithmetic():
            scores = self.model.network.analyser.relations(
                self.vectors[None], torch.cat([chosen[:1], chosen])[None]
            )
        return scores[0, 1:].numpy()


def score(
    model: Model, partials: Sequence[Partial], memory: Memory | None = None
) -> Iterator[tuple[int, ScoredSentence]]:
    """Each sentence's index and scores, in the order that batches best. Those without words are skipped."""
    cut = [
        CutSentence.of((word.form for word in partial.sentence.words), model.cutter) for partial in partials
    ]
    worded = [index for index, partial in enumerate(partials) if partial.sentence.words]
    for positions in group_by_length([len(cut[index].pieces) for index in worded], PIECES_PER_BATCH):
        group = [worded[position] for position in positions]
        batch = WordBatch.of([cut[index] for index in group])
        if memory is not None and len(partials) == 1:
            key = (*cut[0].pieces, *cut[0].last, *cut[0].shapes)
            vectors = memory[key] = memory.pop(key) if key in memory else _encode(model, batch)
            if len(memory) > _REMEMBERED:
                del memory[next(iter(memory))]
        else:
            vectors = _encode(model, batch)
        yield from zip(
            group, score_vectors(model, [partials[i] for i in group], vectors, batch.mask), strict=True
        )


def _encode(model: Model, batch: WordBatch) -> Tensor:
    with torch.no_grad(), fast_arithmetic():  # Not inference mode, which would rule out the nudge.
        return model.network.word_vectors(batch)


def score_vectors(
    model: Model, partials: Sequence[Partial], vectors: Tensor, mask: Tensor
) -> list[ScoredSentence]:
    """The part of scoring that depends on pins."""
    analyser, pins = model.network.analyser, pins_in(partials, model.vocabulary)
    earlier: dict[int, tuple[Arc, ...]] = {}
    rows = ((pins.heads != UNKNOWN) | (pins.relations != UNKNOWN)).any(1) & (mask.sum(1) <= LONGEST_NUDGED)
    if rows.any():
        nudged = nudge(
            analyser, vectors[rows], mask[rows], Pins(pins.heads[rows], pins.relations[rows], pins.upos[rows])
        )
        vectors = vectors.float().index_put((rows,), nudged.words)
        labels = model.vocabulary.labels["deprel"]
        for position, row in enumerate(rows.nonzero().flatten().tolist()):
            first = zip(
                nudged.first_heads[position].tolist(), nudged.first_relations[position].tolist(), strict=True
            )
            earlier[row] = _earlier_arcs(
                partials[row], [(head, labels[relation]) for head, relation in first][1:]
            )
    with torch.inference_mode(), fast_arithmetic():
        analysis = analyser(vectors, mask, pins)
    return [
        ScoredSentence(
            model,
            partial,
            analysis.arcs[row, :size, :size].numpy(),
            {column: scores[row, :size].numpy() for column, scores in analysis.tags.items()},
            analysis.words[row, :size],
            earlier.get(row, ()),
        )
        for row, (partial, size) in enumerate(zip(partials, mask.sum(1).tolist(), strict=True))
    ]


def _earlier_arcs(partial: Partial, first_parse: Sequence[Arc]) -> tuple[Arc, ...]:
    """Those of a draft, or else of the first parse. A word with a pin is meant to change, and has none."""
    is_draft = takes_pins(partial.sentence)
    arcs: list[Arc] = []
    for word, first in zip(partial.sentence.words, first_parse, strict=False):
        is_pinned = partial.given(word, "head") or partial.given(word, "deprel")
        arcs.append((None, "_") if is_pinned else (word.head, word.deprel) if is_draft else first)
    return tuple(arcs)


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
