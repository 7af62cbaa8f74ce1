"""The words of a document that contain a component."""

import functools
import re
from collections import defaultdict
from collections.abc import Sequence

from workbench.hanzi.description import HAN
from workbench.hanzi.table import CharacterTable
from workbench.hanzi.tree import contains
from workbench.treebank.sentence import Sentence

Place = tuple[int, int]
"""A sentence's index, and a word's number."""

# Splitting a million words into columns would take seconds.
_WORD = re.compile(r"^(\d+)\t([^\t\n]*)", re.MULTILINE)


def characters_in(text: str) -> list[str]:
    """The distinct Chinese characters, in order."""
    return [] if text.isascii() else list(dict.fromkeys(HAN.findall(text)))


def words_with(table: CharacterTable, identity: str, sentences: Sequence[Sentence]) -> dict[str, list[Place]]:
    """The words that contain a component, each with its occurrences, the commonest first."""
    has_it = functools.cache(lambda character: contains(table, character, identity))
    is_wanted = functools.cache(lambda form: any(map(has_it, characters_in(form))))
    places: dict[str, list[Place]] = defaultdict(list)
    for index, sentence in enumerate(sentences):
        if not sentence.source.isascii() and not sentence.problem:
            for number, form in _WORD.findall(sentence.source):
                if is_wanted(form):
                    places[form].append((index, int(number)))
    return dict(sorted(places.items(), key=lambda item: -len(item[1])))
