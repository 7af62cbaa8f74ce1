"""The CRF, the beam search and the margin, against brute force."""

import itertools

import pytest
import torch

from workbench.neural.batches import UNKNOWN, mask_of, pad
from workbench.neural.crf import Crf
from workbench.neural.segmenters.alphabet import Alphabet, Clause
from workbench.neural.segmenters.character_based import CharacterSegmenter, tags_of, word_lengths_of
from workbench.neural.segmenters.shapes import CharacterShape, WordShape
from workbench.neural.segmenters.word_based import WordSegmenter
from workbench.treebank.edits.boundaries import word_ends

CLAUSES = [
    Clause("下雨天地面积水", "a", [2, 1, 2, 2]),
    Clause("河", "b", [1]),
    Clause("鲤鱼游水", "b", [2, 2]),
]


def segmentations(size, longest):
    if not size:
        return [[]]
    return [[n, *rest] for n in range(1, min(size, longest) + 1) for rest in segmentations(size - n, longest)]


def random_network(kind, shape, seed):
    torch.manual_seed(seed)
    alphabet = Alphabet().extended(shape, CLAUSES * 2)
    network = kind(shape, alphabet).eval().requires_grad_(False)
    for weight in network.parameters():
        weight.normal_(std=0.6)
    return network, lambda clauses: alphabet.batch(shape, clauses)


@pytest.mark.parametrize("seed", range(4))
def test_the_crf_sums_and_maximises_over_exactly_the_segmentations(seed):
    crf = random_network(CharacterSegmenter, CharacterShape(width=4, hidden=4), seed)[0].crf
    scores, mask = 2 * torch.randn(3, 7, 4), mask_of(clause.signs for clause in CLAUSES)
    steps, edge = crf.transitions, 4
    for row, size in enumerate(mask.sum(1).tolist()):
        paths = list(map(tags_of, segmentations(size, size)))
        totals = torch.stack(
            [
                scores[row, range(size), path].sum()
                + sum(steps[pair] for pair in itertools.pairwise([edge, *path, edge]))
                for path in paths
            ]
        )
        assert crf.log_partition(scores, mask)[row] == pytest.approx(float(totals.logsumexp(0)), abs=1e-4)
        assert crf.best_paths(scores, mask)[row] == paths[totals.argmax()]
        loss = crf.loss(scores, mask, pad(tags_of(clause.word_lengths) for clause in CLAUSES))[row]
        gold = paths.index(tags_of(CLAUSES[row].word_lengths))
        assert loss == pytest.approx(-float(totals.log_softmax(0)[gold]), abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_max_marginals_and_partly_known_tags_agree_with_every_path(seed):
    torch.manual_seed(seed)
    crf = Crf(torch.ones(4, 4, dtype=torch.bool)).requires_grad_(False)
    crf.transitions.normal_()
    scores, known = torch.randn(3, 4, 3), [[UNKNOWN, 2, UNKNOWN, 0], [1, UNKNOWN], [UNKNOWN]]
    mask = mask_of(known)
    marginals, losses = crf.max_marginals(scores, mask), crf.partial_loss(scores, mask, pad(known, UNKNOWN))
    for row, tags in enumerate(known):
        size = len(tags)
        paths = torch.tensor(list(itertools.product(range(3), repeat=size)))
        totals = crf.path_score(scores[row, :size].expand(len(paths), -1, -1), paths >= 0, paths)
        through = [[totals[paths[:, place] == tag].max() for tag in range(3)] for place in range(size)]
        torch.testing.assert_close(marginals[row, :size], torch.tensor(through) - totals.max())
        fits = ((paths == torch.tensor(tags)) | (torch.tensor(tags) == UNKNOWN)).all(1)
        assert losses[row] == pytest.approx(-float(totals.softmax(0)[fits].sum().log()), abs=1e-4)


def test_tags_and_word_lengths_are_inverse():
    assert all(word_lengths_of(tags_of(lengths)) == lengths for lengths in segmentations(6, 6))


def word_by_word(network, characters, lengths):
    """The slides' score, with no batching."""
    scorer, total, state = network.scorer, 0, None
    history = torch.zeros(network.shape.hidden)
    for end, length in zip(itertools.accumulate(lengths), lengths, strict=True):
        word = network.combinations[length - 1](characters[end - length : end])
        total += network.shape.word_score * scorer.legality @ word
        total += network.shape.link_score * scorer.prediction(history).tanh() @ word
        (history,), state = scorer.history(word[None], state)
    return float(total)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "settings", [{}, {"gates": False}, {"word_score": False}, {"link_score": False, "beam": 1}]
)
def test_a_wide_beam_finds_the_best_words_and_the_strongest_rival(seed, settings):
    shape = WordShape(**{"width": 6, "hidden": 4, "longest_word": 3, "beam": 44} | settings)
    network, batch = random_network(WordSegmenter, shape, seed)
    found, hinges = network.decode(batch(CLAUSES)), 0
    for clause, characters, lengths in zip(CLAUSES, network.characters(batch(CLAUSES)), found, strict=True):
        candidates = segmentations(len(clause.signs), 3)
        scores = [word_by_word(network, characters, candidate) for candidate in candidates]
        assert lengths == candidates[scores.index(max(scores))]
        gold = spans(clause.word_lengths)
        wrong = [sum(end - start for start, end in spans(candidate) - gold) for candidate in candidates]
        rival = max(score + shape.margin * count for score, count in zip(scores, wrong, strict=True))
        hinges += rival - scores[candidates.index(clause.word_lengths)]
    loss = network.loss(batch(CLAUSES), [clause.word_lengths for clause in CLAUSES])
    assert loss == pytest.approx(hinges, abs=1e-3)


def spans(lengths):
    return set(itertools.pairwise([0, *word_ends("x" * length for length in lengths)]))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"radicals": True},
        {"radicals": True, "characters": False},
        {"radicals": True, "tied": True, "bigrams": True},
    ],
)
def test_a_clause_scores_the_same_alone_and_in_a_batch(settings):
    shape = CharacterShape(width=6, hidden=8, layers=2, criterion_tokens=True, **settings)
    network, batch = random_network(CharacterSegmenter, shape, 0)
    for clause, together in zip(CLAUSES, network(batch(CLAUSES)), strict=True):
        torch.testing.assert_close(
            network(batch([clause]))[0], together[: len(clause.signs)], atol=1e-4, rtol=0
        )


@pytest.mark.parametrize("radicals", [False, True])
def test_only_radicals_tell_two_unseen_characters_apart(radicals):
    network, batch = random_network(
        CharacterSegmenter, CharacterShape(width=6, hidden=8, radicals=radicals), 0
    )
    fish, water = network(batch([Clause("鲨", "a"), Clause("湖", "a")]))
    assert torch.allclose(fish, water) is not radicals
