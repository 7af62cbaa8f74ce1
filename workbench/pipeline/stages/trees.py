"""The graph-based stage: decodes heads and relations from the scores, and never changes a pin."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from workbench.algorithms.chu_liu_edmonds import best_tree
from workbench.algorithms.scores import NoTreeError, Scores
from workbench.pipeline.stages.scoring import STEADINESS, ScoredSentence
from workbench.pipeline.stages.stage import Layer, Parse, Stage
from workbench.treebank.sentence import Word

Decoder = Callable[[Scores], list[int]]


class TreeStage(Stage):
    needs, gives = Layer.SCORES | Layer.TAGS | Layer.LEMMAS, Layer.TREE

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder

    def run(self, parses: Iterable[Parse]) -> Iterator[Parse]:
        for parse in parses:
            heads = best_heads(parse.scored, steadied_arcs(parse.scored), self._decoder)
            parse.words = attach_all(parse.scored, parse.words, heads)
            yield parse


def allowed_arcs(scored: ScoredSentence) -> Scores:
    """The arc scores, with -inf for each arc that a pin rules out."""
    arcs, partial, vocabulary = scored.arcs.copy(), scored.partial, scored.model.vocabulary
    for word in partial.sentence.words if partial.decided else ():
        head, relation = partial.given_head(word), partial.given(word, "deprel")
        on_root, elsewhere = relation in vocabulary.root_relations, relation in vocabulary.other_relations
        if head is None and on_root and not elsewhere:
            head = 0
        if head is not None:
            arcs[word.id.word] = np.where(np.arange(len(arcs)) == head, 0, -np.inf)
        elif elsewhere and not on_root:
            arcs[word.id.word, 0] = -np.inf
    return arcs


def steadied_arcs(scored: ScoredSentence) -> Scores:
    arcs = allowed_arcs(scored)
    for word, (head, _) in enumerate(scored.earlier, 1):
        if head is not None and head < len(arcs):
            arcs[word, head] += STEADINESS
    return arcs


def best_heads(scored: ScoredSentence, arcs: Scores, decoder: Decoder) -> list[int]:
    for decode in dict.fromkeys([decoder, best_tree]):  # Pins that cross rule out a projective tree.
        with suppress(NoTreeError):
            return decode(arcs)
    # The pins hold a cycle or two roots. They stay, for the person to mend, and the rest is filled in.
    return decoder(scored.arcs)


def allowed_relations(scored: ScoredSentence, heads: np.ndarray) -> Scores:
    """[word, K] -> [word, K, relation], with -inf for `root` below a word, and for others on ROOT."""
    on_root, elsewhere = scored.model.vocabulary.relation_masks
    return np.where(np.where(heads[..., None] == 0, on_root, elsewhere), scored.relations(heads), -np.inf)


def attach_all(scored: ScoredSentence, words: Sequence[Word], heads: Sequence[int]) -> list[Word]:
    """The words with these heads, and the best relation for each."""
    given, labels = scored.partial.given, scored.model.vocabulary.labels["deprel"]
    relations = allowed_relations(scored, np.array(heads)[:, None])[:, 0]
    indices = scored.model.vocabulary.indices["deprel"]
    for row, (head, deprel) in enumerate(scored.earlier):
        if head == heads[row] and deprel in indices:
            relations[row, indices[deprel]] += STEADINESS
    return [
        word.with_arc(
            head if given(word, "head") is None else word.head, given(word, "deprel") or labels[relation]
        )
        for word, head, relation in zip(words, heads, relations.argmax(1).tolist(), strict=True)
    ]
