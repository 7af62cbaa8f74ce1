"""A language's dictionary forms, which a lemmatizer checks its candidates against."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from workbench.errors import WorkbenchError

ANY_TAG = "_"


@dataclass(frozen=True)
class WordList:
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """By UPOS and lemma: how often a corpus had it, or 0."""
    irregular: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """By UPOS and lemma: its irregular forms."""

    @classmethod
    def read(cls, text: str, name: str) -> "WordList":
        """A lemma a line. Tabs may add its UPOS, its count, and its irregular forms with spaces between."""
        words = cls()
        for number, line in enumerate(text.splitlines(), 1):
            lemma, upos, count, forms, *extra = [*map(str.strip, line.split("\t")), "", "", ""]
            if any(extra) or not (count or "0").isdecimal():
                raise WorkbenchError(
                    f"{name}, line {number}: write a lemma, and after tabs at most its UPOS, "
                    "a count and its irregular forms."
                )
            if lemma:
                words.counts.setdefault(upos or ANY_TAG, {})[lemma] = int(count or 0)
            if lemma and forms:
                words.irregular.setdefault(upos or ANY_TAG, {})[lemma] = forms.split()
        return words

    def count(self, lemma: str, upos: str) -> int | None:
        """None if the list does not have it with this tag."""
        count = self.counts.get(upos, {}).get(lemma)
        return self.counts.get(ANY_TAG, {}).get(lemma) if count is None else count

    def tags_of(self, lemma: str) -> list[str]:
        return [upos for upos, lemmas in self.counts.items() if lemma in lemmas]

    def forms_of(self, lemma: str, upos: str) -> list[str]:
        return [form for tag in (upos, ANY_TAG) for form in self.irregular.get(tag, {}).get(lemma, ())]

    def lemmas_of(self, form: str, upos: str) -> list[str]:
        """The lemmas of which this is an irregular form."""
        return [lemma for tag, lemma in self._by_form.get(form.lower(), ()) if tag in (upos, ANY_TAG)]

    def is_homograph(self, form: str, upos: str) -> bool:
        """Whether it is a lemma, and a form of another too, as `found` is."""
        return bool(self.lemmas_of(form, upos)) and self.count(form, upos) is not None

    def ending_like(self, lemma: str, upos: str, letters: int) -> int:
        """How many other lemmas with this tag end in the same letters."""
        if (upos, letters) not in self._endings:
            lemmas = self.counts.get(upos) or self.counts.get(ANY_TAG, {})
            self._endings[upos, letters] = Counter(other[-letters:] for other in lemmas)
        return max(self._endings[upos, letters][lemma[-letters:]] - (self.count(lemma, upos) is not None), 0)

    @cached_property
    def _endings(self) -> dict[tuple[str, int], Counter[str]]:
        return {}

    @cached_property
    def _by_form(self) -> dict[str, list[tuple[str, str]]]:
        by_form: dict[str, list[tuple[str, str]]] = {}
        for upos, lemmas in self.irregular.items():
            for lemma, forms in lemmas.items():
                for form in forms:
                    by_form.setdefault(form.lower(), []).append((upos, lemma))
        return by_form
