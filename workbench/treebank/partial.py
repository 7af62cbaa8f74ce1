"""Partial annotation: the columns that a person has set. They constrain parsing and supervise training."""

from dataclasses import dataclass

from workbench.treebank.review import Pin, pins_of, takes_pins
from workbench.treebank.sentence import Sentence, Word

ANNOTATION_COLUMNS = ("lemma", "upos", "xpos", "feats", "head", "deprel")


@dataclass(frozen=True)
class Partial:
    sentence: Sentence
    decided: frozenset[Pin] = frozenset()

    @classmethod
    def of(cls, sentence: Sentence) -> "Partial":
        """The pins of a draft, and whatever is filled in of any other sentence."""
        if takes_pins(sentence):
            pins = pins_of(sentence)
            return cls(sentence, frozenset(pin for pin in pins if not _is_gap(sentence, pin)))
        if all(map(_is_bare, sentence.words)):
            return cls(sentence)
        uses_features = any(word.feats != "_" for word in sentence.words)
        filled = (Pin(w.id.word, c) for w in sentence.words for c in _filled_columns(w, uses_features))
        return cls(sentence, frozenset(filled))

    def given(self, word: Word, column: str) -> str | None:
        """The column's value if a person decided it."""
        return word.column(column) if self.decided and (word.id.word, column) in self.decided else None

    def given_head(self, word: Word) -> int | None:
        """The head that a person chose, unless it is the word itself or lies outside the sentence."""
        if self.given(word, "head") is None or word.head in (None, word.id.word):
            return None
        return word.head if (word.head or 0) <= len(self.sentence.words) else None

    @property
    def is_complete(self) -> bool:
        """Whether every word has its UPOS, head and relation. Many treebanks leave out the other columns."""
        needed = ("upos", "head", "deprel")
        return all(
            (word.id.word, column) in self.decided for word in self.sentence.words for column in needed
        )


def _is_bare(word: Word) -> bool:
    return word.head is None and word.lemma == word.upos == word.xpos == word.feats == word.deprel == "_"


def _is_gap(sentence: Sentence, pin: Pin) -> bool:
    """Whether a pinned UPOS, head or relation is blank, which leaves it to the parser."""
    return pin.column in ("upos", "head", "deprel") and sentence.words[pin.word - 1].column(pin.column) == "_"


def _filled_columns(word: Word, uses_features: bool) -> list[str]:
    columns = [column for column in ANNOTATION_COLUMNS if word.column(column) != "_"]
    # A fully tagged word with no features has none; a word with just a UPOS may not have been given them yet.
    if word.feats == "_" and word.upos != "_" and (uses_features or word.xpos != "_"):
        columns.append("feats")
    return columns
