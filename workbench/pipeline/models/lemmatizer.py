"""A log-linear lemmatizer, after Lemming (Müller et al. 2015). Stored as lemmatizer.json.gz.

Edit rules propose lemmas for a word. Hashed features of its characters, its tags and each proposal rank them,
and say whether the treebank or a word list has the proposal.
"""

import gzip
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from workbench.neural.atoms import straighten
from workbench.pipeline.models.files import LEMMATIZER, reading
from workbench.pipeline.models.lemma_features import (
    Attested,
    TaggedForm,
    cased_like,
    change_of,
    cross,
    family_of,
    hashes_of,
    rule_between,
    shape_of,
    spelling_features,
    tails_of,
    treebank_features,
)
from workbench.pipeline.models.lemma_rules import LemmaRule
from workbench.pipeline.models.vocabulary import Vocabulary
from workbench.pipeline.models.word_list import WordList
from workbench.treebank.atomic import write_atomically
from workbench.treebank.attributes import split_items

HASH_BITS = 22
WEIGHT_UNIT = 0.02
_TRUST_IN_LIST = 4
_HOPELESS = 6
_MOST_RULES = 40
_LONGEST_SUFFIX = 6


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
        scores = WEIGHT_UNIT * self.table[self._edit_features(word, candidates)].sum(1)
        # The other features are slow, and most rules can be ruled out without them.
        safe = {word.form.lower(), *self.listed_lemmas(word.form.lower(), word.upos)}
        kept = (scores > scores.max() - _HOPELESS) | [lemma.lower() in safe for lemma in candidates]
        candidates, scores = dict(compress(candidates.items(), kept)), scores[kept]
        lemmas = list(candidates)
        if len(lemmas) == 1:
            return lemmas[0]
        scores += WEIGHT_UNIT * self.table[self._lemma_features(word, candidates, vocabulary.attested)].sum(1)
        # A form that the list has only as irregular, such as `forsook`, is inflected whatever its tag says.
        is_irregular = self.word_list.lemmas_of(word.form, word.upos) and not self.word_list.tags_of(
            word.form.lower()
        )
        if is_irregular or change_of(candidates[lemmas[scores.argmax()]]) == "changed":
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
        if shape_of(form) == "upper stem":  # An abbreviation with an ending, such as PDFs.
            found = {cased_like(form, lemma): rule for lemma, rule in found.items()}
            return found or {word.form: LemmaRule()}
        for lemma, rule in list(found.items()):
            if form != lower:
                found.setdefault(cased_like(form, lemma), rule)
            if form != lower or word.upos == "PROPN" or self.word_list.tags_of(lemma.capitalize()):
                found.setdefault(lemma.capitalize(), rule)
        return found or {word.form: LemmaRule()}

    def features(
        self, word: TaggedForm, candidates: Mapping[str, LemmaRule], attested: Attested
    ) -> NDArray[np.int32]:
        """[candidate, feature], as indices into `table`."""
        return np.hstack(
            [self._edit_features(word, candidates), self._lemma_features(word, candidates, attested)]
        )

    def _edit_features(self, word: TaggedForm, candidates: Mapping[str, LemmaRule]) -> NDArray[np.int32]:
        """Each rule, with the word's tags and its first and last letters."""
        form, upos = straighten(word.form), word.upos
        lower, tag = form.lower(), f"{upos} {word.xpos} {word.feats}"
        suffixes = [f"^{lower}"[-size:] for size in range(1, min(len(lower) + 1, _LONGEST_SUFFIX) + 1)]
        tags = ["", upos, tag, *(f"{family_of(upos)} {feature}" for feature in split_items(word.feats))]
        contexts = [
            *tags,
            *(f"{context} -{suffix}" for context in ("", upos, tag) for suffix in suffixes),
            *(f"{upos} {lower[:size]}-" for size in (1, 2, 3)),
            f"{tag} {shape_of(form)}",
        ]
        edits = hashes_of("\t".join(rule[1:]) for rule in candidates.values())
        # Changes of any kind share these weights. They count twice, so a tag outweighs the -ed of `seed`.
        changes = hashes_of(change_of(rule) for rule in candidates.values())
        return _indices(np.hstack([cross(edits, hashes_of(contexts)), cross(changes, hashes_of(2 * tags))]))

    def _lemma_features(
        self, word: TaggedForm, candidates: Mapping[str, LemmaRule], attested: Attested
    ) -> NDArray[np.int32]:
        listed = self.listed_lemmas(straighten(word.form).lower(), word.upos)
        own = [
            hashes_of(
                [
                    *spelling_features(word, lemma, rule),
                    *treebank_features(word, lemma, rule, attested),
                    *self._word_list_features(word, lemma, rule, listed),
                ]
            )
            for lemma, rule in candidates.items()
        ]
        return _indices(np.array(own))

    def _support(self, word: TaggedForm, lemmas: Sequence[str]) -> NDArray[np.float64]:
        """What the word list says for each lemma of an inflected word.

        A treebank has too few hard cases for the weights alone to give the list its due.
        """
        lower = word.form.lower()
        # Of two lemmas that share an irregular form the commoner wins: `leaves` is of `leaf`, not of `leave`.
        irregular = max(
            self.word_list.lemmas_of(lower, word.upos),
            key=lambda lemma: self.word_list.count(lemma, word.upos) or 0,
            default="",
        )
        support = np.zeros(len(lemmas))
        for index, lemma in enumerate(lemmas):
            standing, count = self._standing(lemma, word.upos)
            if lemma.lower() == irregular.lower():
                support[index] = 5 if count else 2
            elif standing != "absent":
                support[index] = 1 if standing == "whole" and not self._has_rival(word, lemma) else 0.5
        is_unchanged = np.array([lemma.lower() == lower for lemma in lemmas])
        # That `glasses` is listed counts only where `glass` is not.
        support[is_unchanged & ((support < 1) | (support[~is_unchanged].max(initial=0) >= 1))] = 0
        return support

    def _has_rival(self, word: TaggedForm, lemma: str) -> bool:
        """If the list gives `hopping` for `hop`, then `hoping` is not a form of it."""
        forms = self.word_list.forms_of(lemma.lower(), family_of(word.upos))
        return any(form[-2:] == word.form[-2:].lower() for form in forms)

    def _standing(self, lemma: str, upos: str) -> tuple[str, int]:
        """How much of a lemma the word list has with this kind of tag, and its count."""
        for tail, kind in tails_of(lemma.lower()):
            spellings = {tail, lemma} if kind == "whole" else {tail}
            counts = [
                self.word_list.count(each, tag) for each in spellings for tag in (upos, family_of(upos))
            ]
            if any(count is not None for count in counts):
                return kind, max(count or 0 for count in counts)
        return "absent", 0

    def listed_lemmas(self, lower: str, upos: str) -> dict[str, str]:
        """Those that the word list gives for an irregular form, or for its tail, as in `overwrote`."""
        listed: dict[str, str] = {}
        for tail, kind in tails_of(lower):
            for tag in dict.fromkeys((upos, family_of(upos))):
                for lemma in self.word_list.lemmas_of(tail, tag):
                    listed.setdefault(lower.removesuffix(tail) + lemma.lower(), kind)
        return listed

    def _word_list_features(
        self, word: TaggedForm, lemma: str, rule: LemmaRule, listed: Mapping[str, str]
    ) -> list[str]:
        words, upos, family, change = self.word_list, word.upos, family_of(word.upos), change_of(rule)
        lowered = lemma.lower()
        as_spelt = f"{words.count(lemma, upos) is not None} {bool(words.tags_of(lemma))}"
        standing, count = self._standing(lemma, upos)
        other_tag = standing != "whole" and bool(words.tags_of(lowered))
        irregular = listed.get(lowered, "rival" if self._has_rival(word, lemma) else "")
        return [
            f"listed {standing} {other_tag}",
            f"listed {standing} {change}",
            f"listed {standing} {other_tag} {change} {upos}",
            f"listed {standing} {change} {family} {word.feats}",
            f"count {count.bit_length() // 2} {standing} {change}",
            *(
                f"like listed {size} {words.ending_like(lowered, family, size).bit_length()}"
                for size in (2, 3, 4)
            ),
            f"irregular {irregular}",
            f"irregular {irregular} {standing}",
            f"irregular {irregular} {change} {family}",
            f"spelt {as_spelt}",
            f"spelt {as_spelt} {shape_of(word.form)} {shape_of(lemma)} {upos}",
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


def _indices(hashes: NDArray[np.uint64]) -> NDArray[np.int32]:
    return (hashes >> np.uint64(64 - HASH_BITS)).astype(np.int32)
