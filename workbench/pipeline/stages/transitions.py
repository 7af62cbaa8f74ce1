"""The transition-based stage. Its parser knows nothing of pins, so its tree is kept as far as they allow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from workbench.algorithms.chu_liu_edmonds import is_tree
from workbench.algorithms.transitions.configuration import Configuration
from workbench.pipeline.models.transition_search import parse_by_transitions
from workbench.pipeline.models.transitions import TransitionModel
from workbench.pipeline.stages.scoring import ScoredSentence
from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.pipeline.stages.trees import Decoder, allowed_arcs, attach_all, best_heads
from workbench.treebank.sentence import Word

_SENTENCES_PER_BATCH = 200


class TransitionStage(Stage):
    needs, gives = Layer.SCORES | Layer.TAGS | Layer.LEMMAS, Layer.TREE

    def __init__(self, model: TransitionModel, beam: int, decoder: Decoder) -> None:
        self._model, self._beam, self._decoder = model, beam, decoder

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        parses = iter(parses)
        while batch := list(islice(parses, _SENTENCES_PER_BATCH)):
            states = parse_by_transitions(self._model, [parse.words for parse in batch], self._beam)
            for parse, state in zip(batch, states, strict=True):
                parse.words = self._attached(replace(parse.scored, earlier=()), parse.words, state)
                yield parse

    def _attached(self, scored: ScoredSentence, words: list[Word], state: Configuration) -> list[Word]:
        """The graph parser labels the arcs that had to move."""
        heads = [head or 0 for head in state.heads[1:]]
        if scored.partial.decided or not is_tree(heads):
            heads = self._closest_tree(scored, state.heads[1:])
        words = attach_all(scored, words, heads)
        return [
            word.with_arc(word.head, label) if new == head and _may_label(scored, word, head, label) else word
            for word, new, head, label in zip(words, heads, state.heads[1:], state.labels[1:], strict=True)
        ]

    def _closest_tree(self, scored: ScoredSentence, heads: Sequence[int | None]) -> list[int]:
        """Of the trees that the pins allow, one that keeps the most of `heads`. The scores break ties."""
        arcs = allowed_arcs(scored).astype(np.float64)
        weight = len(arcs) * np.ptp(arcs[np.isfinite(arcs)]) + 1
        for word, head in enumerate(heads, 1):
            if head is not None:
                arcs[word, head] += weight
        return best_heads(scored, arcs, self._decoder)


def _may_label(scored: ScoredSentence, word: Word, head: int, label: str) -> bool:
    vocabulary = scored.model.vocabulary
    index = vocabulary.indices["deprel"].get(label)
    on_root, elsewhere = vocabulary.relation_masks
    is_allowed = index is not None and (elsewhere if head else on_root)[index]
    return bool(is_allowed) and not scored.partial.given(word, "deprel")
