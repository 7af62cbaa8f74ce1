"""A Chinese word's pinyin and English gloss, as its tag and its neighbours select them."""

import functools
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import regex

from workbench.hanzi.description import HAN
from workbench.hanzi.dictionary import (
    ANY_TAG,
    CLASSIFIER,
    SUFFIX,
    Sense,
    dictionary_words,
    senses_of,
    toneless,
)
from workbench.hanzi.numerals import NUMERAL, in_figures
from workbench.hanzi.table import CharacterTable
from workbench.treebank.attributes import attribute
from workbench.treebank.pinyin import join_pinyin
from workbench.treebank.sentence import NodeId, Sentence

_RUN = regex.compile(rf"((?:{HAN.pattern}|〇)+)")
# Japanese and Korean have the characters too, and read them otherwise.
_NOT_CHINESE = regex.compile(r"[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]")
_COUNTERS = frozenset("一二三四五六七八九十两这那每几半")
_AFTER_NAMES = frozenset("市县省州区镇村街路河江湖海山岛国人语族寺站")
_LONGEST_FORM = 100
_BUNDLED = CharacterTable()


class Reading(NamedTuple):
    syllables: tuple[str, ...]
    """One for each character of the form. What has no reading, such as a digit, stands for itself."""
    gloss: str

    @property
    def pinyin(self) -> str:
        text = ""
        for syllable in self.syllables:
            # A syllable that starts with a vowel takes an apostrophe. A lone Latin letter does not.
            is_pinyin = len(syllable) > 1 or not syllable.isascii()
            text = join_pinyin(text, syllable) if is_pinyin and text[-1:].isalpha() else text + syllable
        return _for_misc(text)


@functools.lru_cache(maxsize=8)
def readings_in(sentence: Sentence) -> dict[NodeId, Reading]:
    """Of the words that have Chinese characters."""
    if sentence.source.isascii() or sentence.problem:
        return {}
    text = "".join(sentence.forms)
    if 4 * len(_NOT_CHINESE.findall(text)) > len(HAN.findall(text)):
        return {}
    readings, previous = {}, "_"
    compounds = {word.head for word in sentence.words if word.deprel == "compound"}
    for word in sentence.nodes:
        use = ""
        if word.deprel == "clf" or (word.upos == "NOUN" and previous in ("NUM", "DET")):
            use = CLASSIFIER
        elif word.upos == "PART" and word.id.word in compounds:
            use = SUFFIX
        if reading := reading_of(word.form, word.upos, use, attribute(word.misc, "Translit")):
            readings[word.id] = reading
        previous = word.upos
    return readings


@functools.lru_cache(maxsize=50_000)
def reading_of(form: str, upos: str = "_", use: str = "", written: str | None = None) -> Reading | None:
    """None for a word with no Chinese character. `use` may be CLASSIFIER or SUFFIX.

    `written` is the pinyin that a file gives. It chooses among the dictionary's readings that fit the tag,
    and is not taken on trust, because some treebanks have it character by character: yínxíng for 银行.
    """
    if len(form) > _LONGEST_FORM or not _RUN.search(form):
        return None
    tags = {upos, use}
    if senses := senses_of(_as_listed(form)):
        sense = _chosen(senses, tags, written)
        if upos == "PROPN" and len(form) == 1 and "PROPN" not in sense.tags:
            return _as_name(sense.syllables)
        return Reading(sense.syllables, (upos == "NUM" and in_figures(form)) or sense.gloss)
    return _from_pieces(form, upos)


def readings_of_pieces(pieces: Sequence[str], upos: str) -> list[Reading]:
    """Of one word that has this tag."""
    readings: list[Reading] = []
    for index, piece in enumerate(pieces):
        if not _RUN.match(piece):
            readings.append(Reading(tuple(piece), _for_misc(piece)))
        elif figures := in_figures(piece):
            readings.append(Reading(tuple(_piece(sign, {"NUM"}).syllables[0] for sign in piece), figures))
        elif index and (readings[-1].gloss.isdigit() or pieces[index - 1] in _COUNTERS):
            readings.append(_piece(piece, {"NOUN", CLASSIFIER}))
        else:
            readings.append(_piece(piece, _tags_within(upos, piece, index, len(pieces))))
    return readings


def chinese_words(text: str) -> list[str]:
    """By the dictionary alone. Whatever is not Chinese is left out."""
    return [word for run in _RUN.findall(text) for word in dictionary_words(run)]


def needs_tagging(text: str) -> bool:
    """Whether a word whose reading depends on its tag, as that of 长 or 还 does, has others beside it."""
    runs = map(dictionary_words, _RUN.findall(text))
    return any(map(_depends_on_tag, {word for words in runs if len(words) > 1 for word in words}))


def character_gloss(character: str, syllable: str, word_gloss: str) -> str:
    """Its senses as it is read in a word, or nothing if it has only one reading."""
    senses = [sense for sense in senses_of(_as_listed(character)) if "PROPN" not in sense.tags]
    if len({sense.syllables for sense in senses}) < 2:
        return ""
    fitting = [sense for sense in senses if sense.syllables == (syllable,)]
    # A character may lose its tone in a word, as 发 does in 头发.
    fitting = fitting or [sense for sense in senses if toneless(sense.syllables[0]) == syllable]
    glosses = list(dict.fromkeys(sense.gloss for sense in fitting if sense.gloss != "CLF"))
    shared = [gloss for gloss in glosses if gloss in regex.split("[.-]", word_gloss)]
    return ", ".join(shared or glosses[:2]).replace(".", " ")


def _depends_on_tag(word: str) -> bool:
    senses = senses_of(word)
    tags = {tag for sense in senses for tag in sense.tags} - {"PROPN"}
    return len({_chosen(senses, {tag}, None).syllables for tag in tags}) > 1


def _as_listed(word: str) -> str:
    """The dictionary lacks words in mixed scripts, and the look-alike signs that a PDF may have."""
    return word if senses_of(word) else _simplified(word)


def _simplified(word: str) -> str:
    unified = (sign if len(plain := unicodedata.normalize("NFKC", sign)) != 1 else plain for sign in word)
    return "".join(_BUNDLED[sign].simplified or sign for sign in unified)


def _chosen(senses: tuple[Sense, ...], tags: set[str], written: str | None) -> Sense:
    wanted = tags if "PROPN" in tags else tags | {ANY_TAG}
    fitting = (sense for sense in senses if not wanted.isdisjoint(sense.tags))
    best = next(fitting, None) or next((sense for sense in senses if ANY_TAG in sense.tags), senses[0])
    if written and not is_written_as(best.syllables, written):
        named = (s for s in senses if is_written_as(s.syllables, written) and not tags.isdisjoint(s.tags))
        return next(named, best)
    return best


def is_written_as(syllables: tuple[str, ...], pinyin: str) -> bool:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))

    return letters("".join(syllables)) == letters(pinyin)


def _from_pieces(form: str, upos: str) -> Reading:
    """For a word that the dictionary lacks. Its gloss joins those of its pieces with hyphens."""
    pieces = _pieces(form)
    readings = readings_of_pieces(pieces, upos)
    syllables = tuple(syllable for reading in readings for syllable in reading.syllables)
    # Lone characters in a name mostly spell its sound.
    stem = pieces[:-1] if len(pieces) > 1 and pieces[-1] in _AFTER_NAMES else pieces
    if upos == "PROPN" and any(len(piece) == 1 and _RUN.match(piece) for piece in stem):
        name = _as_name(syllables[: len("".join(stem))]).gloss
        return Reading(syllables, "-".join([name, *(reading.gloss for reading in readings[len(stem) :])]))
    glosses = [
        reading.gloss or "?" for piece, reading in zip(pieces, readings, strict=True) if _has_letters(piece)
    ]
    return Reading(syllables, "-".join(glosses) if set(glosses) != {"?"} else "")


def _tags_within(upos: str, piece: str, index: int, count: int) -> set[str]:
    """The 长 of 署长 is a suffix, the 了 of 笑了笑 is no verb, and only a first character is a surname."""
    if not index or len(piece) > 1:
        return {upos}
    if index == count - 1 and (upos == "NOUN" or (upos == "PROPN" and piece in _AFTER_NAMES)):
        return {"PART", SUFFIX}
    return set() if upos == "PROPN" or piece in "了着著过過得" else {upos}


def _has_letters(piece: str) -> bool:
    return any(map(str.isalnum, piece))


def _for_misc(text: str) -> str:
    return "".join(sign for sign in text if sign not in "|=" and not sign.isspace())


def _pieces(form: str) -> list[str]:
    pieces = []
    for run in filter(None, _RUN.split(form)):
        if not _RUN.match(run):
            pieces.append(run)
            continue
        listed, done = _simplified(run), 0
        for numeral in NUMERAL.finditer(listed):
            if in_figures(numeral[0]):
                pieces += [*dictionary_words(listed[done : numeral.start()]), numeral[0]]
                done = numeral.end()
        pieces += dictionary_words(listed[done:])
    return pieces


def _piece(piece: str, tags: set[str]) -> Reading:
    if senses := senses_of(_as_listed(piece)):
        sense = _chosen(senses, tags, None)
        return Reading(sense.syllables, sense.gloss)
    entry = _BUNDLED[piece]
    return Reading((entry.pinyin or piece,), ".".join(entry.gloss.partition(",")[0].split()))


def _as_name(syllables: tuple[str, ...]) -> Reading:
    spelt = toneless(Reading(syllables, "").pinyin)
    return Reading(syllables, spelt[:1].upper() + spelt[1:])
