"""The rules of UD that a parser breaks most, checked quickly enough to try many trees.

The official validator remains the judge. It takes milliseconds a sentence, and these microseconds a word.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.algorithms.projectivity import crossing
from workbench.treebank.attributes import attribute
from workbench.treebank.sentence import Word
from workbench.treebank.tagged import UNIVERSAL_TAGS

Violation = tuple[int, ...]
"""The words, by number, of which one has to change."""

_NOT_FUNCTION_WORDS = {"PROPN", "ADJ", "PRON", "DET", "NUM", "AUX"}
_TAGS_OF = {
    "det": {"DET", "PRON"},
    "nummod": {"NUM", "NOUN", "SYM"},
    "advmod": {"ADV", "ADJ", "CCONJ", "DET", "PART", "SYM"},
    "expl": {"PRON", "DET", "PART"},
    "aux": {"AUX"},
    "cop": {"AUX", "PRON", "DET", "SYM"},
    "case": UNIVERSAL_TAGS - _NOT_FUNCTION_WORDS,
    "mark": UNIVERSAL_TAGS - _NOT_FUNCTION_WORDS - {"NOUN", "INTJ"},
    "cc": UNIVERSAL_TAGS - _NOT_FUNCTION_WORDS - {"NOUN", "INTJ", "VERB"},
    "fixed": UNIVERSAL_TAGS - {"PROPN"},
    "goeswith": {"X"},
    "punct": {"PUNCT"},
}
_UNDER_ANY = {"goeswith", "reparandum", "conj", "punct"}
_UNDER_A_MARKER = _UNDER_ANY | {"fixed", "cc", "advmod", "obl"}
_DEPENDENTS_OF = {
    **dict.fromkeys(("case", "mark", "clf"), _UNDER_A_MARKER),
    **dict.fromkeys(("aux", "cop"), _UNDER_ANY | {"fixed", "cc"}),
    "det": _UNDER_A_MARKER | {"det", "case", "clf", "flat", "compound", "discourse", "parataxis"},
    "cc": _UNDER_ANY | {"fixed"},
    "fixed": _UNDER_ANY,
    "goeswith": set(),
    "punct": {"punct"},
}
_RIGHTWARD = {"conj", "fixed", "flat", "goeswith", "appos"}
_ONE_OF = {"nsubj": "subject", "csubj": "subject", "obj": "object"}


def violations_in(words: Sequence[Word]) -> list[Violation]:
    relations = ["", *(word.deprel.partition(":")[0] for word in words)]
    return [
        *_of_single_arcs(words, relations),
        *_doubled(words, relations),
        *((number,) for number in crossed_words(words) if relations[number] == "punct"),
    ]


def crossed_words(words: Sequence[Word]) -> list[int]:
    spans = [
        (min(number, word.head or 0), max(number, word.head or 0)) for number, word in enumerate(words, 1)
    ]
    return sorted(index + 1 for index in crossing(spans))


def _of_single_arcs(words: Sequence[Word], relations: Sequence[str]) -> Iterator[Violation]:
    for number, word in enumerate(words, 1):
        relation, head = relations[number], word.head or 0
        tag = (attribute(word.feats, "ExtPos") if "ExtPos" in word.feats else None) or word.upos
        if tag in UNIVERSAL_TAGS and tag not in _TAGS_OF.get(relation, UNIVERSAL_TAGS):
            yield (number,)
        if tag == "PUNCT" and relation != "punct" and head:
            yield (number,)
        if relation in _RIGHTWARD and head > number:
            yield (number,)
        allowed = _DEPENDENTS_OF.get(relations[head])
        negates = relation == "advmod" and "Polarity=Neg" in word.feats
        if allowed is not None and relation not in allowed and not negates:
            yield number, head


def _doubled(words: Sequence[Word], relations: Sequence[str]) -> Iterator[Violation]:
    """Two subjects, or two objects."""
    found: dict[tuple[int | None, str], list[int]] = defaultdict(list)
    for number, word in enumerate(words, 1):
        if relations[number] in _ONE_OF and not word.deprel.endswith(":outer"):
            rivals = found[word.head, _ONE_OF[relations[number]]]
            rivals.append(number)
            if len(rivals) > 1:
                yield tuple(rivals)
