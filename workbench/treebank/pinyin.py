"""Dividing and joining pinyin, in which Chinese treebanks give `Translit`."""

import re
import unicodedata

_VOWELS = "aeiouüāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"
# A consonant before a vowel starts the next syllable, because otherwise there would be an apostrophe.
# Treebanks leave a rare character as it is.
_SYLLABLE = re.compile(
    rf"'?((?:[zcs]h|[b-df-hj-np-tw-z])?[{_VOWELS}]+(?:(?:ng|n|r)(?![{_VOWELS}]))?|[\u3400-\u9fff])",
    re.IGNORECASE,
)


def is_han(form: str) -> bool:
    return all(unicodedata.name(letter, "").startswith("CJK UNIFIED") for letter in form)


def syllables(pinyin: str) -> list[str]:
    """The syllables, or nothing if this is not pinyin."""
    return [] if _SYLLABLE.sub("", pinyin) else _SYLLABLE.findall(pinyin)


def join_pinyin(first: str, second: str) -> str:
    starts_with_vowel = second[:1].lower() in set(_VOWELS)
    return f"{first}'{second}" if starts_with_vowel else first + second
