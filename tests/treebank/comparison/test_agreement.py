import io
import random
from collections import Counter

import pytest
from udtools import udeval

from tests.document.samples import tree
from workbench.treebank import edits
from workbench.treebank.comparison.agreement import Agreement, ConfusionMatrix
from workbench.treebank.comparison.pairing import pair_annotations
from workbench.treebank.conllu import read_treebank
from workbench.treebank.rawtext import raw_sentences


def agreement_of(mine, theirs):
    agreement = Agreement()
    for pair in pair_annotations(mine, theirs):
        agreement.add(pair.mine, pair.theirs)
    return agreement


def test_kappa_discounts_chance():
    # 35 of 50 agree, and chance alone would give 25.
    counts = Counter({("yes", "yes"): 20, ("yes", "no"): 5, ("no", "yes"): 10, ("no", "no"): 15})
    assert ConfusionMatrix(counts).kappa == pytest.approx(0.4)
    assert ConfusionMatrix(Counter({("X", "X"): 9})).kappa is None
    assert ConfusionMatrix().kappa is None


def test_scores_and_confusions_of_a_small_case():
    mine = tree("a/2/nsubj b/0/root c/2/obj d/2/obl:tmod")
    theirs = tree("a/3/nsubj b/0/root c/2/iobj d/2/obl")
    agreement = agreement_of([mine, tree("unshared/0/root")], [theirs])
    assert (agreement.sentences, agreement.words, agreement.uas, agreement.las) == (1, 1, 0.75, 0.5)
    assert agreement.confusions["Relations"].counts["obj", "iobj"] == 1
    assert agreement.confusions["Relations with subtypes"].counts["obl:tmod", "obl"] == 1


def test_text_that_one_side_has_not_parsed_is_not_counted():
    raw = raw_sentences("a b", layout="lines", prefix="x")
    assert agreement_of(raw, [tree("a/0/root b/1/obj")]).sentences == 0


def test_scores_equal_the_official_scorer_where_words_and_sentences_are_divided_differently(shared):
    rng = random.Random(0)
    mine = read_treebank(shared / "treebanks/zh_gsdsimp/dev.conllu").sentences[:60]
    theirs = []
    for sentence in mine:
        sentence = edits.attach(sentence, *rng.sample(range(1, len(sentence.words) + 1), 2), "dep")
        first = rng.randrange(1, len(sentence.words))
        theirs.append(edits.join_words(sentence, first, first + 1))
    theirs[3:5] = [edits.join_sentences(*theirs[3:5])]
    files = (io.StringIO("".join(s.source for s in side)) for side in (mine, theirs))
    official = udeval.evaluate(*(udeval.load_conllu(file, "file", {}) for file in files))
    agreement = agreement_of(mine, theirs)
    assert agreement.las < agreement.words < 1
    expected = [official[name].f1 for name in ("Words", "UAS", "LAS")]
    assert [agreement.words, agreement.uas, agreement.las] == pytest.approx(expected)
