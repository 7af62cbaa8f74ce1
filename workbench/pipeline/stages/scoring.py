"""Runs the parser's network on sentences whose words are known, under their pins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from workbench.algorithms.scores import Scores
from workbench.neural.batches import UNKNOWN, TokenizedSentence, group_by_length, mask_of, pad
from workbench.neural.device import running
from workbench.neural.layers import Packing
from workbench.neural.nudge import nudge
from workbench.neural.pins import Pins
from workbench.neural.subwords import WordTokenizer
from workbench.pipeline.models.parser import ParserModel
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.stages.encoder_cache import Encoded, word_vectors
from workbench.treebank.partial import Partial
from workbench.treebank.review import takes_pins

PIECES_PER_BATCH = 1000
LONGEST_NUDGED = 300
# Added to the score of a word's earlier head and relation, so that a re-parse does not flip near ties.
STEADINESS = 0.6

HeadAndRelation = tuple[int | None, str]


class ExternalTags(NamedTuple):
    """What another model made of a sentence's tags."""

    partial: Partial
    upos: tuple[list[str], Scores] | None
    """Its labels, and their calibrated scores for each word."""


@dataclass(frozen=True)
class ScoredSentence:
    """The network's opinion of one sentence, given its pins. Row 0 of each array is ROOT."""

    model: ParserModel
    partial: Partial
    arcs: Scores  # [dependent, head]
    tags: dict[str, Scores]  # [word, value]
    roles: tuple[Tensor, Tensor]
    """From which the relations to any heads are scored."""
    earlier: tuple[HeadAndRelation, ...] = ()
    """Under pins, the arc that each word had before. It stays unless another is clearly better."""
    external: ExternalTags | None = None
    known_relations: dict[bytes, Scores] = field(default_factory=dict)
    """By the heads that they were scored on."""

    @property
    def for_tagging(self) -> Partial:
        """What a person decided, and any tags that another model gave."""
        return self.external.partial if self.external else self.partial

    def relations(self, heads: Sequence[Sequence[int]] | np.ndarray) -> Scores:
        """For K heads of each word, ROOT's row left out: [word, K] -> [word, K, relation]."""
        heads, network = np.asarray(heads, dtype=np.int64), self.model.network
        if (key := heads.tobytes()) not in self.known_relations:
            with torch.inference_mode(), running(network, exact=True):
                expected, as_heads = (role[None].float() for role in self.roles)
                chosen = torch.as_tensor(np.concatenate([heads[:1], heads])[None])
                scores = network.analyser.relations.between(expected, as_heads, chosen)
            self.known_relations[key] = scores[0, 1:].numpy(force=True)
        return self.known_relations[key]


def batches(
    partials: Sequence[Partial], tokenizer: WordTokenizer
) -> Iterator[tuple[list[int], list[TokenizedSentence]]]:
    """Indices of sentences of similar length, and those sentences. Those without words are left out."""
    worded = [index for index, partial in enumerate(partials) if partial.sentence.words]
    tokenized = [TokenizedSentence.of(partials[index].sentence.forms, tokenizer) for index in worded]
    for places in group_by_length([sentence.size(tokenizer) for sentence in tokenized], PIECES_PER_BATCH):
        yield [worded[place] for place in places], [tokenized[place] for place in places]


def score(
    model: ParserModel, partials: Sequence[Partial], encoded: Encoded | None = None
) -> Iterator[tuple[int, ScoredSentence]]:
    """Each sentence's index and scores, in the order that batches best."""
    for group, tokenized in batches(partials, model.tokenizer):
        scored = score_vectors(
            model, [partials[index] for index in group], *word_vectors(model, tokenized, encoded)
        )
        yield from zip(group, scored, strict=True)


def score_vectors(
    model: ParserModel, partials: Sequence[Partial], vectors: Tensor, mask: Tensor
) -> list[ScoredSentence]:
    """The part of scoring that depends on pins."""
    analyser = model.network.analyser
    with running(model.network, exact=True):
        pins = pins_in(partials, model.vocabulary)
        vectors, earlier = _nudged(model, partials, vectors, mask, pins)
    with torch.inference_mode(), running(model.network):
        analysis = analyser(vectors, mask, pins)
        # The best heads mostly form a tree, and their relations are far cheaper to score for a whole batch.
        best, packing, sizes = analysis.arcs.argmax(-1, keepdim=True), Packing(mask), mask.sum(1)
        starts = sizes.cumsum(0) - sizes
        expected, as_heads = analyser.relations.roles(packing.pack(analysis.words)[None])
        packed_heads = packing.pack(best + starts[:, None, None])[None]
        relations = analyser.relations.between(expected, as_heads, packed_heads)[0].numpy(force=True)
    arcs, heads = analysis.arcs.numpy(force=True), best.numpy(force=True)
    tags = {column: scores.numpy(force=True) for column, scores in analysis.tags.items()}
    return [
        ScoredSentence(
            model,
            partial,
            arcs[row, :size, :size],
            {column: scores[row, :size] for column, scores in tags.items()},
            (expected[0, start : start + size], as_heads[0, start : start + size]),
            earlier.get(row, ()),
            known_relations={heads[row, 1:size].tobytes(): relations[start + 1 : start + size]},
        )
        for row, (partial, start, size) in enumerate(
            zip(partials, starts.tolist(), sizes.tolist(), strict=True)
        )
    ]


def _nudged(
    model: ParserModel, partials: Sequence[Partial], vectors: Tensor, mask: Tensor, pins: Pins
) -> tuple[Tensor, dict[int, tuple[HeadAndRelation, ...]]]:
    """The vectors after their pins have moved them, and by row the arcs that those sentences had before."""
    # A tag on every word is a tagger's output, and no correction.
    tagged, lengths = (pins.upos != UNKNOWN).sum(1), mask.sum(1) - 1
    rows = ((pins.heads != UNKNOWN) | (pins.relations != UNKNOWN)).any(1) | (tagged > 0) & (tagged < lengths)
    rows &= lengths < LONGEST_NUDGED
    if not rows.any():
        return vectors, {}
    nudged = nudge(model.network.analyser, vectors[rows], mask[rows], pins.of_rows(rows))
    labels, earlier = model.vocabulary.labels["deprel"], {}
    parses = nudged.first_heads[:, 1:].tolist(), nudged.first_relations[:, 1:].tolist()
    for row, heads, relations in zip(rows.nonzero().flatten().tolist(), *parses, strict=True):
        first = [(head, labels[relation]) for head, relation in zip(heads, relations, strict=True)]
        earlier[row] = _earlier_arcs(partials[row], first)
    return vectors.float().index_put((rows,), nudged.words), earlier


def _earlier_arcs(partial: Partial, first_parse: Sequence[HeadAndRelation]) -> tuple[HeadAndRelation, ...]:
    """Those of a draft, or else of the first parse. A word with a pin is meant to change, and has none."""
    is_draft = takes_pins(partial.sentence)
    arcs: list[HeadAndRelation] = []
    for word, first in zip(partial.sentence.words, first_parse, strict=False):
        is_pinned = any(partial.given(word, column) for column in ("head", "deprel", "upos"))
        arcs.append((None, "_") if is_pinned else (word.head, word.deprel) if is_draft else first)
    return tuple(arcs)


def pins_in(partials: Sequence[Partial], vocabulary: Vocabulary) -> Pins:
    if not any(partial.decided for partial in partials):
        return Pins.none(mask_of(range(len(partial.sentence.words) + 1) for partial in partials))
    labels = (
        pad((label_indices(partial, column, vocabulary) for partial in partials), UNKNOWN)
        for column in ("deprel", "upos", "xpos")
    )
    return Pins(pad(map(head_indices, partials), UNKNOWN), *labels)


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
