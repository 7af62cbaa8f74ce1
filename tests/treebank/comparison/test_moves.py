"""Merges of moved sentences, against a model that knows which sentence is which."""

import random
import re

import pytest

from workbench.treebank import edits
from workbench.treebank.comparison.alignment import patched
from workbench.treebank.comparison.merge import merge
from workbench.treebank.comparison.pairing import pair_annotations, pair_fragment
from workbench.treebank.sentence import NodeId, Sentence, Word


def made(name, text=None, lemma="_"):
    forms = text.split() if text else re.findall("....", f"{random.Random(name).getrandbits(64):016x}")
    words = [
        Word(NodeId(number), form, lemma, head=number - 1, deprel="dep")
        for number, form in enumerate(forms, 1)
    ]
    return Sentence(words, comments=[f"# sent_id = {name}", f"# text = {' '.join(forms)}"])


def merged(base, mine, theirs):
    changes, conflicts = merge(base, mine, theirs, {})
    assert conflicts == []
    return patched(mine, changes)


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("10", "120", "10"),
        ("120", "12", "12"),
        ("201", "120", "210"),
        ("201", "012n", "201n"),
        ("0n12", "201", "20n1"),
    ],
)
def test_a_moved_sentence_is_neither_doubled_nor_revived(mine, theirs, expected):
    result = merged(*([made(name) for name in names] for names in ("012", mine, theirs)))
    assert "".join(sentence.sent_id for sentence in result) == expected


def test_both_parts_of_a_split_sentence_follow_its_move():
    first, *rest = base = [made(name) for name in "0123"]
    parts = edits.split_sentence(first, 3)
    assert merged(base, [*parts, *rest], [*rest, first]) == (*rest, *parts)


def test_a_join_conflicts_as_a_whole_with_an_edit_of_its_second_sentence():
    base = [made("0"), made("1")]
    joined, edited = edits.join_sentences(*base), made("1", lemma="x")
    assert merge(base, [joined], [base[0], edited], {}).conflicts == [((joined,), (base[0], edited))]


def random_side(rng, names, side, may_move):
    """The lemma of each sentence that remains, in order."""
    order = [name for name in names if rng.random() > 0.15]
    for _ in range(rng.randint(0, 3) if may_move and order else 0):
        name = order.pop(rng.randrange(len(order)))
        order.insert(rng.randint(0, len(order)), name)
    for number in range(rng.randint(0, 2)):
        order.insert(rng.randint(0, len(order)), f"{side}{number}")
    return {name: side if rng.random() < 0.2 else "_" for name in order}


@pytest.mark.parametrize("seed", range(10))
def test_random_moves_edits_and_deletions(seed):
    rng = random.Random(seed)
    for _ in range(150):
        base = dict.fromkeys(map(str, range(rng.randint(1, 8))), "_")
        movers = rng.choice([("mine",), ("disk",), ("mine", "disk")])
        sides = {side: random_side(rng, base, side, side in movers) for side in ("mine", "disk")}
        mine, disk = sides.values()
        expected, contested = {}, set()
        for name in {*base, *mine, *disk}:
            changes = {mine.get(name), disk.get(name)} - {base.get(name)}
            if len(changes) > 1:
                contested.add(name)
            elif lemma := changes.pop() if changes else base[name]:
                expected[name] = lemma
        versions = [[made(name, lemma=lemma) for name, lemma in each.items()] for each in (base, mine, disk)]
        changes, conflicts = merge(*versions, {})
        assert {each.sent_id for conflict in conflicts for run in conflict for each in run} == contested
        if contested:
            continue
        result = [(each.sent_id, each.words[0].lemma) for each in patched(versions[1], changes)]
        assert sorted(result) == sorted(expected.items())
        if len(movers) == 1:
            kept = [name for name, _ in result if name in base]
            assert kept == [name for name in sides[movers[0]] if name in kept]


@pytest.mark.parametrize("pair", [pair_annotations, pair_fragment])
@pytest.mark.parametrize(
    ("text", "is_paired"),
    [
        ("The ferry left the harbour at noon", True),
        ("The ferry left", True),
        ("ferry left the harbor at noon and never came back again", True),
        ("The farmer sold the horse at once", False),
        ("我们 明天 去 北京", False),
    ],
)
def test_an_id_pairs_only_related_texts(pair, text, is_paired):
    pairs = pair([made("Untitled-1.1", "The ferry left the harbor at noon")], [made("Untitled-1.1", text)])
    assert any(each.mine and each.theirs for each in pairs) is is_paired
