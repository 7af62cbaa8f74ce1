"""Lemmas as rules that rewrite a form, so that a classifier can lemmatise words that it has never seen."""

from functools import lru_cache
from typing import Literal, NamedTuple

from workbench.neural.atoms import straighten

Casing = Literal["kept", "lower", "title"]


class LemmaRule(NamedTuple):
    """An edit script from a form to its lemma: a change of case, then of a prefix and a suffix."""

    casing: Casing = "kept"
    old_start: str = ""
    new_start: str = ""
    old_end: str = ""
    new_end: str = ""

    @classmethod
    @lru_cache(maxsize=4096)
    def between(cls, form: str, lemma: str) -> "LemmaRule":
        """The shortest rule that gives `lemma`."""
        casings: tuple[Casing, ...] = ("lower", "kept", "title")
        if lemma.lower() == lemma.upper():
            casings = ("kept", "lower")
        rules = (_rule(casing, _recase(form, casing), straighten(lemma)) for casing in casings)
        return min(rules, key=lambda rule: sum(map(len, rule[1:])))

    @property
    def undoubles(self) -> bool:
        """Whether it makes one letter of two, as from `stopped` to `stop`."""
        return len(self.new_end) == 1 and self.old_end.startswith(2 * self.new_end)

    def apply(self, form: str) -> str | None:
        """The lemma, or None if the rule does not fit the form."""
        cased = _recase(form, self.casing)
        stem_end = len(cased) - len(self.old_end)
        if not (cased.startswith(self.old_start) and cased.endswith(self.old_end)) or stem_end < len(
            self.old_start
        ):
            return None
        return self.new_start + cased[len(self.old_start) : stem_end] + self.new_end or None


def _recase(form: str, casing: Casing) -> str:
    form = straighten(form)
    return form if casing == "kept" else form.lower() if casing == "lower" else form.capitalize()


def _rule(casing: Casing, form: str, lemma: str) -> LemmaRule:
    starts = ((old, new) for old in range(min(len(form), 4)) for new in range(min(len(lemma), 4)))
    stems = ((_shared_start(form[old:], lemma[new:]), old, new) for old, new in starts)
    size, old, new = max(stems, key=lambda stem: stem[0])
    return LemmaRule(casing, form[:old], lemma[:new], form[old + size :], lemma[new + size :])


def _shared_start(one: str, other: str) -> int:
    differences = (position for position, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
