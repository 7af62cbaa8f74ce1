import random

import pytest

from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.pipeline.models.multiwords import Expander


@pytest.mark.parametrize(
    ("form", "lemma", "other_form", "other_lemma"),
    [
        ("cities", "city", "Ladies", "lady"),
        ("Romans", "Roman", "Celts", "Celt"),
        ("gemacht", "machen", "gesagt", "sagen"),
        ("他们", "他", "孩子们", "孩子"),
    ],
)
def test_a_lemma_rule_carries_over_to_other_words(form, lemma, other_form, other_lemma):
    assert LemmaRule.between(form, lemma).apply(other_form) == other_lemma


def test_a_rule_always_gives_its_own_lemma():
    chance = random.Random(1)
    for _ in range(500):
        form, lemma = ("".join(chance.choices("abAİß中", k=chance.randint(1, 6))) for _ in range(2))
        assert LemmaRule.between(form, lemma).apply(form) == lemma


def test_a_rule_does_not_fit_every_form():
    assert LemmaRule.between("cities", "city").apply("dogs") is None
    assert LemmaRule.between("dogs", "dog").apply("s") is None


@pytest.mark.parametrize(
    ("token", "words"),
    [
        ("DON’T", ["DO", "N’T"]),
        ("Del", ["De", "el"]),
        ("Zoë's", ["Zoë", "'s"]),
        ("plain", ["plain"]),
    ],
)
def test_multiword_tokens_expand(token, words):
    possessives = {f"{host}'s": [host, "'s"] for host in ("cat", "dog", "hen")}
    assert Expander({"don't": ["do", "n't"], "del": ["de", "el"], **possessives}).expand(token) == words
