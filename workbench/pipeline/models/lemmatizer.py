"""A log-linear lemmatizer, after Lemming (Müller et al. 2015). Stored as lemmatizer.json.gz.

Edit rules propose lemmas for a word. Hashed features of its characters, its tags and each proposal rank them,
and say whether the treebank or a word list has the proposal.
"""

import gzip
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from workbench.neural.atoms import straighten
from workbench.pipeline.models.files import LEMMATIZER, reading
from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.models.word_list import WordList
from workbench.treebank.atomic import write_atomically
from workbench.treebank.attributes import split_items
from workbench.treebank.sentence import Word

HASH_BITS = 22
WEIGHT_UNIT = 0.02
_TRUST_IN_LIST = 4
_MOST_RULES = 40
_LONGEST_SUFFIX = 6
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


@dataclass(frozen=True)
class Lemmatizer:
    rules: dict[str, list[tuple[LemmaRule, int]]] = field(default_factory=dict)
    """By family of tags, with the number of forms that each served. They keep the case."""
    word_list: WordList = field(default_factory=WordList)
    gaps: list[int] = field(default_factory=list)
    """From each feature that has a weight to the next."""
    weights: list[int] = field(default_factory=list)
    """In WEIGHT_UNITs."""

    @classmethod
    def load(cls, folder: Path) -> "Lemmatizer | None":
        """None for a model that has none."""
        if not (folder / LEMMATIZER).exists():
            return None
        with reading(folder / LEMMATIZER) as path:
            lemmatizer = TypeAdapter(cls).validate_json(gzip.decompress(path.read_bytes()))
            _ = lemmatizer.table  # Wrong numbers are found now, and not in the middle of a parse.
        return lemmatizer

    def save(self, folder: Path) -> None:
        write_atomically(folder / LEMMATIZER, gzip.compress(TypeAdapter(Lemmatizer).dump_json(self), mtime=0))

    @cached_property
    def table(self) -> NDArray[np.int16]:
        """Each feature's weight."""
        table = np.zeros(2**HASH_BITS, np.int16)
        table[np.cumsum(self.gaps, dtype=np.int64)] = self.weights
        return table

    def lemma(self, vocabulary: Vocabulary, word: TaggedForm, among: Sequence[str] = ()) -> str:
        """The best candidate, or the best of `among`."""
        candidates = {lemma: rule_between(word.form, lemma) for lemma in among} or self.candidates(word)
        if len(candidates) == 1:
            return next(iter(candidates))
        scores = WEIGHT_UNIT * self.table[self.features(word, candidates, vocabulary.attested)].sum(1)
        lemmas = list(candidates)
        if _change(candidates[lemmas[scores.argmax()]]) == "changed":
            scores += _TRUST_IN_LIST * self._support(word, lemmas)
        return lemmas[scores.argmax()]

    def candidates(self, word: TaggedForm, held_out: LemmaRule | None = None) -> dict[str, LemmaRule]:
        """Each with its rule. Training holds out a word's own rule, if no other word had it."""
        form, family = straighten(word.form), family_of(word.upos)
        lower = form.lower()
        rules = [
            (count, rule)
            for start in range(1, len(lower) + 1)[-self._longest_ending - 1 :]
            for rule, count in self._by_ending.get((family, lower[start:]), ())
            if (count > 1 or rule != held_out) and lower.startswith(rule.old_start)
        ]
        # A rule that matches a long ending is as telling as one that is common.
        rules.sort(key=lambda pair: -pair[0] * 8 ** len(pair[1].old_start + pair[1].old_end))
        found: dict[str, LemmaRule] = {}
        for rule in (LemmaRule(), *(rule for _, rule in rules[:_MOST_RULES])):
            if lowered := rule.apply(lower):
                found.setdefault(lowered, rule)
        for lemma in self.listed_lemmas(lower, word.upos):
            found.setdefault(lemma, rule_between(lower, lemma))
        for lemma, rule in list(found.items()):
            if form != lower:
                found.setdefault(_cased_like(form, lemma), rule)
            if form != lower or word.upos == "PROPN" or self.word_list.tags_of(lemma.capitalize()):
                found.setdefault(lemma.capitalize(), rule)
        return found or {word.form: LemmaRule()}

    def features(
        self, word: TaggedForm, candidates: Mapping[str, LemmaRule], attested: Attested
    ) -> NDArray[np.int32]:
        """[candidate, feature], as indices into `table`."""
        form, upos = straighten(word.form), word.upos
        lower, tag = form.lower(), f"{upos} {word.xpos} {word.feats}"
        suffixes = [f"^{lower}"[-size:] for size in range(1, min(len(lower) + 1, _LONGEST_SUFFIX) + 1)]
        tags = ["", upos, tag, *(f"{family_of(upos)} {feature}" for feature in split_items(word.feats))]
        contexts = [
            *tags,
            *(f"{context} -{suffix}" for context in ("", upos, tag) for suffix in suffixes),
            *(f"{upos} {lower[:size]}-" for size in (1, 2, 3)),
            f"{tag} {_shape(form)}",
        ]
        edits = _hashes("\t".join(rule[1:]) for rule in candidates.values())
        # Changes of any kind share these weights. They count twice, so that a tag outweighs the -ed of `seed`.
        changes = _hashes(_change(rule) for rule in candidates.values())
        listed = self.listed_lemmas(lower, upos)
        own = [
            _hashes(
                [
                    *_spelling_features(word, lemma, rule),
                    *_treebank_features(word, lemma, rule, attested),
                    *self._word_list_features(word, lemma, rule, listed),
                ]
            )
            for lemma, rule in candidates.items()
        ]
        crossed = (_crossed(edits, _hashes(contexts)), _crossed(changes, _hashes(2 * tags)), own)
        return (np.hstack(crossed) >> np.uint64(64 - HASH_BITS)).astype(np.int32)

    def _support(self, word: TaggedForm, lemmas: Sequence[str]) -> NDArray[np.float64]:
        """What the word list says for each lemma of an inflected word.

        A treebank has too few hard cases for the weights alone to give the list its due.
        """
        lower, irregular = word.form.lower(), self.word_list.lemmas_of(word.form, word.upos)
        support = np.zeros(len(lemmas))
        for index, lemma in enumerate(map(str.lower, lemmas)):
            standing, _ = self._standing(lemma, word.upos)
            support[index] = 2 if lemma in irregular else {"whole": 1, "absent": 0}.get(standing, 0.5)
        is_unchanged = np.array([lemma.lower() == lower for lemma in lemmas])
        # That `glasses` is listed counts only where `glass` is not.
        support[is_unchanged & ((support < 1) | (support[~is_unchanged].max() >= 1))] = 0
        return support

    def _standing(self, lowered: str, upos: str) -> tuple[str, int]:
        """How much of a lemma the word list has with this kind of tag, and its count."""
        for tail, kind in _tails(lowered):
            spellings = (tail, tail.capitalize()) if kind == "whole" and upos == "PROPN" else (tail,)
            counts = [self.word_list.count(each, tag) for each in spellings for tag in (upos, family_of(upos))]
            if any(count is not None for count in counts):
                return kind, max(count or 0 for count in counts)
        return "absent", 0

    def listed_lemmas(self, lower: str, upos: str) -> dict[str, str]:
        """Those that the word list gives for an irregular form, or for its tail, as in `overwrote`."""
        listed: dict[str, str] = {}
        for tail, kind in _tails(lower):
            for tag in dict.fromkeys((upos, family_of(upos))):
                for lemma in self.word_list.lemmas_of(tail, tag):
                    listed.setdefault(lower.removesuffix(tail) + lemma.lower(), kind)
        return listed

    def _word_list_features(
        self, word: TaggedForm, lemma: str, rule: LemmaRule, listed: Mapping[str, str]
    ) -> list[str]:
        words, upos, family, change = self.word_list, word.upos, family_of(word.upos), _change(rule)
        lower, lowered = word.form.lower(), lemma.lower()
        as_spelt = f"{words.count(lemma, upos) is not None} {bool(words.tags_of(lemma))}"
        standing, count = self._standing(lowered, upos)
        other_tag = standing != "whole" and bool(words.tags_of(lowered))
        # If the list gives `hopping` for `hop`, then `hoping` is not a form of it.
        has_rival = any(form[-2:] == lower[-2:] for form in words.forms_of(lowered, family))
        irregular = listed.get(lowered, "rival" if has_rival else "")
        return [
            f"listed {standing} {other_tag}",
            f"listed {standing} {change}",
            f"listed {standing} {other_tag} {change} {upos}",
            f"listed {standing} {change} {family} {word.feats}",
            f"count {count.bit_length() // 2} {standing} {change}",
            *(f"like listed {size} {words.ending_like(lowered, family, size).bit_length()}" for size in (2, 3, 4)),
            f"irregular {irregular}",
            f"irregular {irregular} {standing}",
            f"irregular {irregular} {change} {family}",
            f"spelt {as_spelt}",
            f"spelt {as_spelt} {_shape(word.form)} {_shape(lemma)} {upos}",
        ]

    @cached_property
    def _by_ending(self) -> dict[tuple[str, str], list[tuple[LemmaRule, int]]]:
        by_ending: dict[tuple[str, str], list[tuple[LemmaRule, int]]] = {}
        for upos, rules in self.rules.items():
            for rule, count in rules:
                by_ending.setdefault((upos, rule.old_end), []).append((rule, count))
        return by_ending

    @cached_property
    def _longest_ending(self) -> int:
        return max((len(ending) for _, ending in self._by_ending), default=0)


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


def _spelling_features(word: TaggedForm, lemma: str, rule: LemmaRule) -> list[str]:
    form, upos, family, lowered = word.form, word.upos, family_of(word.upos), lemma.lower()
    casing = f"{_shape(form)} {_shape(lemma)} {upos}"
    return [
        f"case {casing}",
        f"case {casing} {word.xpos} {word.starts_sentence}",
        f"case {casing} {form[-2:].lower()}",
        f"inner capitals {form[1:] != form[1:].lower() and not form.isupper()} {form[:2] == lemma[:2]}",
        f"length {min(len(lemma), 5)} {_change(rule)}",
        f"undoubles {rule.undoubles} {rule.undoubles and _sounds(lowered[-3:])[:-1]}",
        *(f"ending {size} {family} {lowered[-size:]}" for size in range(1, 6)),
        f"ending {family} {_sounds(lowered[-4:])} {len(lemma) < 6}",
    ]


def _treebank_features(word: TaggedForm, lemma: str, rule: LemmaRule, attested: Attested) -> list[str]:
    # The word itself is left out, so that in training it looks as a new word will.
    others = [pair for pair in attested.get(lemma, ()) if pair != (word.upos, word.form)]
    known = f"{min(sum(tag == word.upos for tag, _ in others), 3)} {bool(others)} {_change(rule)}"
    spelt_alike = sorted({tag == word.upos for tag, form in others if form.lower() == word.form.lower()})
    return [
        f"attested {known}",
        f"attested {known} {word.upos}",
        f"alike {spelt_alike}",
        f"alike {spelt_alike} {word.upos} {_change(rule)}",
    ]


def _change(rule: LemmaRule) -> str:
    return "changed" if any(rule[1:]) else "same"


def _tails(word: str) -> list[tuple[str, str]]:
    """The word, and then each end of it that may be a word too, the longest first."""
    if "-" in word[1:-1]:
        return [(word, "whole"), (word.rpartition("-")[2], "after a hyphen")]
    starts = range(2, len(word) - 2)[-_LONGEST_TAIL:]
    return [(word, "whole"), *((word[start:], f"tail {min(len(word) - start, 5)}") for start in starts)]


def _cased_like(form: str, lemma: str) -> str:
    """With the form's own capitals, as far as the two agree: `iPads` gives `iPad`."""
    shared = 0
    while shared < min(len(form), len(lemma)) and form[shared].lower() == lemma[shared]:
        shared += 1
    return form[:shared] + (lemma[shared:].upper() if form.isupper() else lemma[shared:])


def _shape(text: str) -> str:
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


def _hashes(texts: Iterable[str]) -> NDArray[np.uint64]:
    """Unlike `hash`, the same in every process."""
    return np.array([zlib.crc32(text.encode(errors="replace")) + 1 for text in texts], np.uint64) * _MIXER


def _crossed(rows: NDArray[np.uint64], columns: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return (rows[:, None] ^ (columns >> np.uint64(17))) * _MIXER
