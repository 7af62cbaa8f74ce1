"""Calibrated probabilities of arcs, tags and whole trees."""

from collections.abc import Sequence

import numpy as np

from workbench.algorithms.k_best import k_best_trees
from workbench.algorithms.marginals import arc_marginals, log_partition
from workbench.algorithms.scores import NoTreeError, Scores
from workbench.pipeline.opinions import ArcChoice, Disagreement, TagChoice, WordOpinion
from workbench.pipeline.stages.scoring import ScoredSentence
from workbench.pipeline.stages.trees import allowed_arcs, allowed_relations
from workbench.treebank.sentence import Sentence, Word

# Sums over all trees take cubic time. Beyond this many words, each word's heads are weighed alone.
LONGEST_EXACT = 300
_CHOICES = 5
_CONFIDENT = 0.9
_NEGLIGIBLE = 0.001


def softmax(scores: Scores) -> Scores:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def head_probabilities(arcs: Scores) -> Scores:
    """[word, head], without ROOT's row."""
    if len(arcs) - 1 > LONGEST_EXACT:
        return softmax(arcs[1:])
    try:
        return arc_marginals(arcs)[1:]
    except NoTreeError:
        return softmax(arcs[1:])


def expected_errors(scored: ScoredSentence, words: Sequence[Word]) -> float:
    """How many of the words' arcs are likely to be wrong."""
    heads = _heads(words)
    return float(
        (1 - _of_present_relation(scored, words, _arcs(scored, heads, _heads_given_pins(scored)))).sum()
    )


def word_opinions(scored: ScoredSentence) -> list[WordOpinion]:
    words, labels = scored.partial.sentence.words, scored.model.vocabulary.labels
    by_head = _heads_given_pins(scored)
    likeliest = np.argsort(-by_head, axis=1)[:, :_CHOICES]
    arcs = _arcs(scored, np.c_[_heads(words), likeliest], by_head)
    present = _of_present_relation(scored, words, arcs)
    own_tags = labels["upos"], scored.tags["upos"][1:] / scored.model.manifest.temperatures.tags
    tag_labels, tag_scores = (scored.external and scored.external.upos) or own_tags
    tags = softmax(tag_scores)
    opinions = []
    for row, word in enumerate(words):
        relation, upos = scored.partial.given(word, "deprel"), scored.partial.given(word, "upos")
        if relation is None:
            arc_choices = [
                ArcChoice(int(likeliest[row, rank]), labels["deprel"][label], probability)
                for (rank, label), probability in _likeliest(arcs[row, 1:])
            ]
        else:
            arc_choices = [ArcChoice(head, relation, p) for (head,), p in _likeliest(by_head[row])]
        tag_choices = [TagChoice(tag_labels[label], p) for (label,), p in _likeliest(tags[row])]
        if upos is not None:
            tag_choices = [TagChoice(upos, 1.0)]
        tag = next((choice.probability for choice in tag_choices if choice.upos == word.upos), 0.0)
        opinions.append(WordOpinion(float(present[row]), tag, tuple(arc_choices), tuple(tag_choices)))
    return opinions


def disagreements(sentence: Sentence, opinions: Sequence[WordOpinion]) -> list[Disagreement]:
    found = []
    for word, opinion in zip(sentence.words, opinions, strict=True):
        for arc in opinion.arcs[:1]:
            # Treebanks differ in which subtypes they use, and that is no error.
            same = arc.head == word.head and arc.deprel.split(":")[0] == word.deprel.split(":")[0]
            if word.head is not None and not same and arc.probability >= _CONFIDENT:
                found.append(Disagreement(word.id.word, arc))
        for tag in opinion.tags[:1]:
            if word.upos not in ("_", tag.upos) and tag.probability >= _CONFIDENT:
                found.append(Disagreement(word.id.word, tag))
    return found


def likeliest_trees(scored: ScoredSentence, count: int) -> list[tuple[list[int], float]]:
    """The heads of the best trees that the pins allow, and the probability of each."""
    arcs = allowed_arcs(scored) / scored.model.manifest.temperatures.arcs
    total = log_partition(arcs)
    return [(heads, min(1.0, float(np.exp(score - total)))) for score, heads in k_best_trees(arcs, count)]


def _heads(words: Sequence[Word]) -> np.ndarray:
    return np.array([[word.head or 0] for word in words])


def _heads_given_pins(scored: ScoredSentence) -> Scores:
    return head_probabilities(allowed_arcs(scored) / scored.model.manifest.temperatures.arcs)


def _arcs(scored: ScoredSentence, heads: np.ndarray, by_head: Scores) -> Scores:
    """[word, K] -> [word, K, relation]: the probability of having that head and that relation."""
    relations = softmax(allowed_relations(scored, heads) / scored.model.manifest.temperatures.relations)
    return np.take_along_axis(by_head, heads, axis=1)[..., None] * relations


def _of_present_relation(scored: ScoredSentence, words: Sequence[Word], arcs: Scores) -> Scores:
    """The probability of each word's own arc, whose head is the first in `arcs`."""
    indices = scored.model.vocabulary.indices["deprel"]
    probabilities = np.zeros(len(words))
    for row, word in enumerate(words):
        if word.head is not None and scored.partial.given(word, "deprel") is not None:
            probabilities[row] = arcs[row, 0].sum()
        elif word.head is not None and word.deprel in indices:
            probabilities[row] = arcs[row, 0, indices[word.deprel]]
    return probabilities.clip(max=1)


def _likeliest(probabilities: Scores) -> list[tuple[tuple[int, ...], float]]:
    best = np.argsort(-probabilities, axis=None)[:_CHOICES]
    places = (tuple(map(int, np.unravel_index(index, probabilities.shape))) for index in best)
    return [(place, float(probabilities[place])) for place in places if probabilities[place] >= _NEGLIGIBLE]
