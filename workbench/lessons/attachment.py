"""PP attachment: the prepositional phrases of a UD tree, and their possible attachment sites."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from workbench.treebank.sentence import Sentence, Word
from workbench.treebank.trees import descendants, has_whole_tree

_SITES = ("VERB", "NOUN", "PROPN", "ADJ")


class Phrase(NamedTuple):
    """A prepositional phrase, by word numbers. In UD its head is the noun."""

    noun: int
    preposition: int
    first: int
    last: int
    """Without any later phrase, whose own attachment is open."""
    sites: tuple[int, ...]
    """From the highest to the lowest."""


class Case(NamedTuple):
    """A PP after a verb's object, which may attach high (to the verb) or low (to the object)."""

    preposition: str
    is_high: bool
    sentence: int
    """Its index."""
    noun: int


def phrases_in(sentence: Sentence) -> list[Phrase]:
    words = sentence.words
    found: list[Phrase] = []
    starts = sorted(_prepositional(sentence), key=lambda pair: pair[1])
    for noun, preposition in starts:
        span = descendants(sentence, noun)
        later = (min(descendants(sentence, other)) for other, _ in starts if other > noun)
        first, last = min(span), min([max(span), *(start - 1 for start in later)])
        while last > noun and words[last - 1].upos == "PUNCT":
            last -= 1
        sites = {site for site in _open_before(sentence, first) if words[site - 1].upos in _SITES}
        for earlier in found:
            # Whatever the phrase just before could attach to is open to this one in some reading.
            sites.update(earlier.sites if earlier.last == first - 1 else ())
        found.append(
            Phrase(noun, preposition, first, last, tuple(sorted(sites | {words[noun - 1].head or 0})))
        )
    return found


def misattached_prepositions(sentence: Sentence) -> dict[int, int]:
    """Prepositions attached beyond the next preposition, each mapped to its likely noun."""
    words, strayed = sentence.words, {}
    # "With a telescope on the hill" can be read as a clause without a verb, and "with" as its conjunction.
    marks_a_noun = {
        w.id for w in words if w.upos == "SCONJ" and words[(w.head or 0) - 1].upos in ("NOUN", "PROPN")
    }
    verbless = {word.id for word in words if word.id in marks_a_noun and not _has_copula(words, word.head)}
    for one, following in pairwise(w.id.word for w in words if w.upos == "ADP" or w.id in verbless):
        if (words[one - 1].head or 0) > following and words[following - 2].upos in ("NOUN", "PROPN"):
            strayed[one] = following - 1
    return strayed


def _has_copula(words: Sequence[Word], head: int | None) -> bool:
    return any(word.head == head and word.deprel == "cop" for word in words)


def cases_in(sentences: Iterable[Sentence]) -> Iterator[Case]:
    for index, sentence in enumerate(sentences):
        if "\tobj\t" in sentence.source and has_whole_tree(sentence):
            words = sentence.words
            for noun, preposition in _prepositional(sentence):
                first, head = min(descendants(sentence, noun)), words[noun - 1].head
                thing = words[first - 2]
                is_object = first > 1 and thing.deprel == "obj" and thing.upos in ("NOUN", "PROPN")
                if is_object and (thing.head or first) < first and head in (thing.head, first - 1):
                    yield Case(words[preposition - 1].form.lower(), head == thing.head, index, noun)


def spelt(sentence: Sentence, numbers: Iterable[int]) -> str:
    """These words, spaced as they are in the text."""
    wanted = set(numbers)
    tokens = [token for token in sentence.tokens() if token.words[0].id.word in wanted]
    gaps = (token.space_after or token.words[-1].id.word + 1 not in wanted for token in tokens)
    return "".join(
        f"{token.form} " if gap else token.form for token, gap in zip(tokens, gaps, strict=True)
    ).strip()


def _prepositional(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Each phrase's noun and its first preposition."""
    words: Sequence[Word] = sentence.words
    seen = set()
    for number, word in enumerate(words, 1):
        noun = word.head or 0
        is_preposition = word.deprel == "case" and word.upos == "ADP" and noun > number
        if is_preposition and noun not in seen and words[noun - 1].udeprel in ("obl", "nmod"):
            seen.add(noun)
            yield noun, number


def _open_before(sentence: Sentence, position: int) -> Iterator[int]:
    """The earlier words that `position` can attach to without crossing an arc among them."""
    words = sentence.words[: position - 1]
    spans = [
        sorted((number, word.head or 0))
        for number, word in enumerate(words, 1)
        if (word.head or 0) < position
    ]
    for number, word in enumerate(words, 1):
        modifies_a_later_word = number < (word.head or 0) < position
        if not (modifies_a_later_word or any(left < number < right for left, right in spans)):
            yield number
