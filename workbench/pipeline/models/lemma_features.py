"""What the lemmatizer sees of a word and a candidate lemma.

Stored weights are found by the hash of each feature's text, so a change to that text disables them.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.treebank.sentence import Word

_LONGEST_TAIL = 10
_FAMILIES = {"PROPN": "NOUN", "AUX": "VERB", "ADV": "ADJ"}

Attested = Mapping[str, Sequence[tuple[str, str]]]
"""By lemma, each UPOS and form that had it in training."""


class TaggedForm(NamedTuple):
    form: str
    upos: str
    xpos: str
    feats: str
    starts_sentence: bool
    """False unless the word has a capital, which this may explain."""

    @classmethod
    def of(cls, word: Word) -> "TaggedForm":
        return cls(word.form, word.upos, word.xpos, word.feats, word.id.word == 1 and word.form[:1].isupper())


def family_of(upos: str) -> str:
    """The tag whose rules this one shares."""
    return _FAMILIES.get(upos, upos)


def rule_between(form: str, lemma: str) -> LemmaRule:
    """The edit, apart from any change of case."""
    if form.lower() == lemma.lower():
        return LemmaRule()
    rule = LemmaRule.between(form.lower(), lemma.lower())._replace(casing="kept")
    # The rule of `travelling` must ask for both its l's, or it would also make `hurt` of `hurtling`.
    if (letter := rule.old_end[:1]) and form.lower().endswith(letter + rule.old_end):
        return rule._replace(old_end=letter + rule.old_end, new_end=letter + rule.new_end)
    return rule


def spelling_features(word: TaggedForm, lemma: str, rule: LemmaRule) -> list[str]:
    form, upos, family, lowered = word.form, word.upos, family_of(word.upos), lemma.lower()
    casing = f"{shape_of(form)} {shape_of(lemma)} {upos}"
    return [
        f"case {casing}",
        f"case {casing} {word.xpos} {word.starts_sentence}",
        f"case {casing} {form[-2:].lower()}",
        f"inner capitals {form[1:] != form[1:].lower() and not form.isupper()} {form[:2] == lemma[:2]}",
        f"length {min(len(lemma), 5)} {change_of(rule)}",
        f"undoubles {rule.undoubles} {rule.undoubles and _sounds(lowered[-3:])[:-1]}",
        *(f"ending {size} {family} {lowered[-size:]}" for size in range(1, 6)),
        f"ending {family} {_sounds(lowered[-4:])} {len(lemma) < 6}",
    ]


def treebank_features(word: TaggedForm, lemma: str, rule: LemmaRule, attested: Attested) -> list[str]:
    # The word itself is left out, so that in training it looks as a new word will.
    others = [pair for pair in attested.get(lemma, ()) if pair != (word.upos, word.form)]
    known = f"{min(sum(tag == word.upos for tag, _ in others), 3)} {bool(others)} {change_of(rule)}"
    spelt_alike = sorted({tag == word.upos for tag, form in others if form.lower() == word.form.lower()})
    return [
        f"attested {known}",
        f"attested {known} {word.upos}",
        f"alike {spelt_alike}",
        f"alike {spelt_alike} {word.upos} {change_of(rule)}",
    ]


def change_of(rule: LemmaRule) -> str:
    return "changed" if any(rule[1:]) else "same"


@lru_cache(maxsize=256)
def tails_of(word: str) -> list[tuple[str, str]]:
    """The word, and then each end of it that may be a word too, the longest first."""
    if "-" in word[1:-1]:
        return [(word, "whole"), (word.rpartition("-")[2], "after a hyphen")]
    starts = range(2, len(word) - 2)[-_LONGEST_TAIL:]
    return [(word, "whole"), *((word[start:], f"tail {min(len(word) - start, 5)}") for start in starts)]


def cased_like(form: str, lemma: str) -> str:
    """With the form's own capitals, as far as the two agree: `iPads` gives `iPad`."""
    shared = 0
    while shared < min(len(form), len(lemma)) and form[shared].lower() == lemma[shared]:
        shared += 1
    return form[:shared] + (lemma[shared:].upper() if form.isupper() else lemma[shared:])


@lru_cache(maxsize=256)
def shape_of(text: str) -> str:
    if text == text.lower():
        return "lower" if text.isalpha() else "signs"
    if text == text.capitalize():
        return "title" if len(text) > 1 else "letter"
    if text.isupper() and any(map(str.isdigit, text)):
        return "code"
    if text.isupper():
        return "upper" if len(text) > 4 else "short upper"
    return "upper stem" if text[:-1].isupper() else "mixed"


def _sounds(ending: str) -> str:
    """Vowels, consonants and doubled letters, and then the last letter."""
    kinds = ("V" if a in "aeiou" else "=" if a == b else "C" for a, b in pairwise(ending))
    return "".join(kinds) + ending[-1:]


_MIXER = np.uint64(0x9E3779B97F4A7C15)


def hashes_of(texts: Iterable[str]) -> NDArray[np.uint64]:
    """Unlike `hash`, the same in every process."""
    checksums = np.fromiter(
        map(zlib.crc32, "\n".join(texts).encode(errors="replace").split(b"\n")), np.uint64
    )
    return (checksums + np.uint64(1)) * _MIXER


def cross(rows: NDArray[np.uint64], columns: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return (rows[:, None] ^ (columns >> np.uint64(17))) * _MIXER
