"""The decoders and the probabilities, against every tree of a short sentence."""

import functools
import itertools

import networkx as nx
import numpy as np
import pytest

from workbench.algorithms.chu_liu_edmonds import Choice, Contraction, best_tree, contract
from workbench.algorithms.eisner import best_projective_tree
from workbench.algorithms.k_best import k_best_trees
from workbench.algorithms.marginals import arc_marginals, log_partition
from workbench.algorithms.scores import NoTreeError, masked_scores, tree_score


def ancestors(heads, word):
    found = []
    while word and word not in found:
        found.append(word)
        word = heads[word - 1]
    return [*found, word]


def is_tree(heads):
    return heads.count(0) == 1 and all(ancestors(heads, w)[-1] == 0 for w in range(1, len(heads) + 1))


def is_projective(heads):
    return all(
        head in ancestors(heads, between)
        for word, head in enumerate(heads, start=1)
        for between in range(min(word, head) + 1, max(word, head))
    )


@functools.cache
def all_trees(words, projective=False):
    candidates = itertools.product(range(words + 1), repeat=words)
    return np.array([h for h in candidates if is_tree(h) and (not projective or is_projective(h))])


def allowed_trees(scores, projective=False):
    trees = all_trees(len(scores) - 1, projective)
    totals = scores[np.arange(1, len(scores)), trees].sum(axis=1)
    return trees[totals > -np.inf], totals[totals > -np.inf]


@pytest.fixture(params=["plain", "peaked", "extreme", "ties", "many roots", "forbidden", "pinned"])
def cases(request):
    random = np.random.default_rng(7)
    made = []
    for words in [1, 2, 3, 4, 5] * 12:
        scores = random.normal(size=(words + 1, words + 1))
        scores *= {"peaked": 60, "extreme": 2000}.get(request.param, 2)
        if request.param == "ties":
            scores = scores.round()
        elif request.param == "many roots":
            scores[:, 0] += 100
        elif request.param == "forbidden":
            scores[random.random(scores.shape) < 0.45] = -np.inf
        elif request.param == "pinned":
            for word in random.integers(1, words + 1, size=2):
                scores[word, np.arange(words + 1) != random.integers(words + 1)] = -np.inf
        made.append(scores)
    return made


@pytest.mark.parametrize(("decode", "projective"), [(best_tree, False), (best_projective_tree, True)])
def test_decoder_finds_the_best_tree(cases, decode, projective):
    for scores in cases:
        trees, totals = allowed_trees(scores, projective)
        if len(trees):
            heads = decode(scores)
            assert heads in trees.tolist()
            assert tree_score(scores, heads) == pytest.approx(totals.max())
        else:
            with pytest.raises(NoTreeError):
                decode(scores)


def test_marginals_sum_over_all_trees(cases):
    for scores in cases:
        trees, totals = allowed_trees(scores)
        if not len(trees):
            with pytest.raises(NoTreeError):
                arc_marginals(scores)
            continue
        log_total = np.logaddexp.reduce(totals)
        expected = np.zeros_like(scores)
        np.add.at(expected, (np.arange(1, len(scores)), trees), np.exp(totals - log_total)[:, None])
        assert log_partition(scores) == pytest.approx(log_total)
        np.testing.assert_allclose(arc_marginals(scores), expected, atol=1e-9)


def test_k_best_are_the_best(cases):
    for scores in cases:
        trees, totals = allowed_trees(scores)
        if not len(trees):
            with pytest.raises(NoTreeError):
                k_best_trees(scores, 12)
            continue
        found = k_best_trees(scores, 12)
        assert [score for score, _ in found] == pytest.approx(sorted(totals, reverse=True)[:12])
        assert len({tuple(heads) for _, heads in found}) == len(found)
        for score, heads in found:
            assert is_tree(heads)
            assert tree_score(scores, heads) == pytest.approx(score)


@pytest.mark.parametrize("seed", range(5))
def test_chu_liu_edmonds_agrees_with_networkx(seed):
    scores = np.random.default_rng(seed).normal(size=(26, 26))
    graph = nx.DiGraph()
    for word, head in itertools.permutations(range(26), 2):
        if word:
            graph.add_edge(head, word, weight=scores[word, head] + (1000 if head else 100))
    expected = {word: head for head, word in nx.maximum_spanning_arborescence(graph).edges}
    assert best_tree(scores) == [expected[word] for word in range(1, 26)]


def test_deeply_nested_cycles_need_no_recursion():
    positions = np.arange(1201.0)
    scores = -np.abs(positions[:, None] - positions) - positions / 1e4
    assert best_tree(scores) == list(range(1200))


@pytest.mark.parametrize("spread", [1, 30, 500])
def test_marginals_of_a_long_sentence_are_distributions(spread):
    scores = np.random.default_rng(1).normal(size=(81, 81)) * spread
    marginals = arc_marginals(scores + scores.T)  # symmetric scores are full of strong cycles
    np.testing.assert_allclose(marginals[1:].sum(axis=1), 1, atol=1e-8)
    assert marginals[:, 0].sum() == pytest.approx(1)


def test_steps_show_the_cycle():
    scores = np.array([[0, 0, 0], [1, 0, 5], [3, 5, 0]], dtype=float)
    assert list(contract(masked_scores(scores))) == [
        Choice(node=1, dependent=1, head=2),
        Choice(node=2, dependent=2, head=1),
        Contraction(node=3, cycle=(2, 1)),
        Choice(node=3, dependent=2, head=0),
    ]


@pytest.mark.parametrize("algorithm", [best_tree, best_projective_tree, arc_marginals, log_partition])
def test_row_zero_and_the_diagonal_are_ignored_and_the_input_is_kept(algorithm):
    scores = np.random.default_rng(2).normal(size=(6, 6)).astype(np.float32)
    noisy = scores.copy()
    noisy[0] = np.nan
    np.fill_diagonal(noisy, np.inf)
    before = noisy.copy()
    np.testing.assert_array_equal(algorithm(noisy), algorithm(scores))
    np.testing.assert_array_equal(noisy, before)


def test_scores_that_are_not_numbers_are_refused():
    with pytest.raises(ValueError, match="finite"):
        best_tree(np.full((3, 3), np.nan))


def test_no_words_have_one_empty_tree():
    scores = np.zeros((1, 1))
    assert best_tree(scores) == best_projective_tree(scores) == []
    assert k_best_trees(scores, 3) == [(0.0, [])]
    assert log_partition(scores) == 0
