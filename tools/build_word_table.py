"""Writes resources/characters/words.tsv.gz from CC-CEDICT. The README beside it says how to fetch that."""

import argparse
import gzip
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from spellchecker import SpellChecker

from workbench.hanzi.dictionary import ANY_TAG, CLASSIFIER, DICTIONARY, Sense, toneless
from workbench.hanzi.table import CharacterTable
from workbench.pipeline.models.word_list import WordList
from workbench.training.lemmatizer import WORD_LISTS
from workbench.treebank.pinyin import is_han

COMMON_WORDS = Path(__file__).with_name("common_words.txt")
ENTRY = re.compile(r"^(\S+) (\S+) \[([^]]+)\] /(.*)/", re.MULTILINE)
POINTER = re.compile(r"(?:[\w() .]*variant of|see|same as|abbr\. (?:for|of)) ([^\x00-\x7f]+)[|\[]?")
NO_SENSE = re.compile(
    r"CL:|dialectal equivalent|also (pr|written)|(Taiwan |coll\. )?pr\.|place name$"
    r"|used (in|as|to|before|after|for)|see |Kangxi radical|abbr\."
)
MARKED = re.compile(
    r"\((archaic|literary|old|dialect|Tw|slang|Cantonese|Internet slang|classical|obsolete)\)"
)
PHRASE_END = re.compile(r", |: | or | esp\.| e\.g\.| etc\b| - |[\u2e80-\U0003ffff]")
TONES = ("\u0304", "\u0301", "\u030c", "\u0300", "")
LONGEST_GLOSS = 32
ENGLISH_COUNTS = SpellChecker().word_frequency.dictionary
COMMON_ENGLISH = 10_000


class Entry(NamedTuple):
    traditional: str
    simplified: str
    syllables: tuple[str, ...]
    is_name: bool
    definitions: list[str]


def with_tone_mark(numbered: str) -> str:
    letters, tone = numbered[:-1].lower().replace("u:", "ü"), TONES[int(numbered[-1]) - 1]
    bearers = (re.search(vowel, letters) for vowel in ("a", "e", "o", "[iuü](?![iuü])"))
    bearer = next(filter(None, bearers), None)
    end = bearer.end() if bearer else 1
    return unicodedata.normalize("NFC", letters[:end] + tone + letters[end:])


def read_entries(path: Path) -> dict[str, list[Entry]]:
    """By each form. Only words in Chinese characters, with a syllable for each."""
    entries = defaultdict(list)
    for traditional, simplified, pinyin, senses in ENTRY.findall(gzip.decompress(path.read_bytes()).decode()):
        numbered = pinyin.split()
        if (
            is_han(simplified)
            and len(numbered) == len(simplified)
            and re.fullmatch(r"([a-zA-Z:]+[1-5] ?)+", pinyin)
        ):
            if "xx5" in numbered:
                continue
            syllables = tuple(map(with_tone_mark, numbered))
            entry = Entry(traditional, simplified, syllables, pinyin[0].isupper(), senses.split("/"))
            for form in {traditional, simplified}:
                entries[form].append(entry)
    return entries


def phrases(entry: Entry, entries: dict[str, list[Entry]], follow: bool = True) -> list[str]:
    """Without remarks, and the everyday ones first. A variant has those of its usual form."""
    found = []
    for definition in sorted(
        entry.definitions, key=lambda text: (bool(MARKED.search(text)), text[:4] == "lit.")
    ):
        bare = definition
        while (shorter := re.sub(r"\([^()]*\)|\[[^]]*\]", "", bare)) != bare:
            bare = shorter
        for phrase in (" ".join(part.split()) for part in bare.split(";")):
            if short_for := re.match(r"abbr\. (?:for|of) \S+?,? ([A-Za-z].*)", phrase):
                phrase = short_for[1]
            phrase = re.sub(r"^(fig\.|lit\.|esp\.|also|i\.e\.|by extension,?) ", "", phrase)
            if NO_SENSE.match(phrase) or (POINTER.match(phrase) and not short_for):
                continue
            phrase = PHRASE_END.split(phrase.removeprefix("refers to "))[0].strip(' .,!?"')
            if re.search("[A-Za-z0-9]", phrase):
                found.append(phrase)
    for definition in entry.definitions if follow and not found else ():
        if pointer := POINTER.match(definition):
            others = [other for other in entries.get(pointer[1], ()) if other is not entry]
            others = [other for other in others if other.syllables == entry.syllables] or others
            others.sort(key=lambda other: other.is_name != entry.is_name)
            found += [phrase for other in others for phrase in phrases(other, entries, follow=False)]
    return found


def as_gloss(phrase: str) -> str:
    """The Leipzig rules join the words of one gloss with full stops, and keep hyphens for morphemes."""
    phrase = re.sub(r"^(to be|to|an?|the|surname|one's) (?=.)", "", phrase)
    phrase = re.sub(r" (sb's|sb|sth|one's)\b(?!')", "", phrase)
    words = re.findall(r"[\w'%+]+", phrase)
    while len(".".join(words)) > LONGEST_GLOSS and len(words) > 1:
        words.pop()
        while len(words) > 1 and words[-1] in (
            "a",
            "an",
            "the",
            "of",
            "in",
            "to",
            "and",
            "for",
            "with",
            "by",
        ):
            words.pop()
    return ".".join(words)


def name_in(phrase: str, entry: Entry) -> str:
    """`Haidian District of Beijing` is Haidian."""
    phrase, spelt = phrase.removeprefix("surname "), toneless("".join(entry.syllables))
    words = phrase.split()
    for count in range(1, len(words) + 1):
        if toneless("".join(words[:count])).lower().replace("'", "") == spelt:
            return " ".join(words[:count])
    capitalised = " ".join(takewhile(lambda word: word[0].isupper(), words))
    return capitalised if capitalised and (len(words) > 4 or "in" in words) else phrase


def tags_of(phrase: str, english: WordList) -> set[str]:
    if phrase.startswith("to "):
        return {"VERB"}
    if re.match("an? ", phrase):
        return {"NOUN"}
    head = phrase.split(" of ")[0].split()[-1]
    counts = {upos: english.count(head, upos) for upos in ("NOUN", "ADJ", "ADV")}
    return {upos for upos, count in counts.items() if count is not None} or {"NOUN"}


def plainest(phrases: list[str]) -> str:
    """The first, unless one of the next few is much shorter or commoner: driver, and not chauffeur."""

    def cost(index: int) -> float:
        words = as_gloss(phrases[index]).lower().split(".")
        rarity = math.log(COMMON_ENGLISH / max(min(ENGLISH_COUNTS.get(word, 0) for word in words), 50))
        return index + 1.2 * max(len(words) - 2, 0) + 0.7 * max(rarity, 0)

    return as_gloss(phrases[min(range(min(len(phrases), 4)), key=cost)])


def senses_of(entry: Entry, found: list[str], english: WordList) -> Iterator[Sense]:
    """One for each tag that has its own, and last the one for any tag."""
    if entry.is_name:
        yield Sense(entry.syllables, ("PROPN",), as_gloss(name_in(found[0], entry)))
        return
    others = [phrase for phrase in found if not phrase.startswith("classifier")]
    if len(others) < len(found):
        yield Sense(entry.syllables, (CLASSIFIER,), "CLF")
    general = plainest(others) if others else "CLF"
    tagged = [(phrase, tags_of(phrase, english)) for phrase in others]
    # Treebanks tag many adjectives as verbs, and 绿 must not then mean "to cheat on".
    if tagged and "ADJ" in tagged[0][1]:
        tagged[0][1].add("VERB")
    if len(entry.syllables) == 1 and toneless(entry.syllables[0]) == entry.syllables[0]:
        tagged = []  # A particle, whose definition describes it and does not translate it.
    for upos in ("VERB", "NOUN", "ADJ", "ADV"):
        if fitting := [phrase for phrase, tags in tagged[: 8 if upos == "VERB" else 4] if upos in tags]:
            yield Sense(entry.syllables, (upos,), plainest(fitting))
    yield Sense(entry.syllables, (ANY_TAG,), general)


def word_senses(
    form: str, entries: dict[str, list[Entry]], english: WordList, table: CharacterTable
) -> list[Sense]:
    def rank(entry: Entry) -> tuple[object, ...]:
        own = phrases(entry, entries, follow=False)
        is_usual = [toned == table[sign].pinyin for sign, toned in zip(form, entry.syllables, strict=True)]
        is_marked = all(MARKED.search(text) or NO_SENSE.match(text) for text in entry.definitions)
        # Of two readings of a longer word, the one with a neutral tone is more often the everyday one.
        is_neutral = len(form) > 1 and toneless(entry.syllables[-1]) == entry.syllables[-1]
        return (
            entry.is_name,
            len(form) == 1 and not is_usual[0],
            not own,
            is_marked,
            -len(own) - 1.5 * is_neutral,
        )

    senses: list[Sense] = []
    for entry in sorted(entries[form], key=rank):
        if found := phrases(entry, entries):
            senses += (sense for sense in senses_of(entry, found, english) if sense.gloss)
    return senses or [Sense(min(entries[form], key=rank).syllables, (ANY_TAG,), "")]


def read_common_words(entries: dict[str, list[Entry]]) -> dict[str, list[Sense]]:
    common: dict[str, list[Sense]] = {}
    text = re.sub("(?m)^#.*", "", COMMON_WORDS.read_text(encoding="utf-8"))
    for line in filter(str.strip, re.split("[;\n]", text)):
        forms, *written = line.split()
        simplified, *traditional = forms.split(",")
        usual = [entry for entry in entries.get(simplified, ()) if entry.simplified == simplified]
        usual = [
            entry for entry in usual if not entry.is_name and phrases(entry, entries, follow=False)
        ] or usual
        senses, syllables = [], usual[0].syllables if usual else ()
        for sense in written:
            pinyin, _, rest = sense.rpartition("/")
            tags, _, gloss = rest.rpartition(":")
            if pinyin:
                syllables = tuple(map(with_tone_mark, re.findall(r"\D+\d", pinyin)))
            elif not senses and len({entry.syllables for entry in usual}) != 1:
                print(f"{COMMON_WORDS}: give the pinyin of {simplified}. It is taken to be {syllables}.")
            senses.append(Sense(syllables, tuple((tags or ANY_TAG).split("+")), gloss))
        if usual and not traditional:
            alike = [entry for entry in usual if entry.syllables == senses[-1].syllables] or usual
            traditional = [max(alike, key=lambda entry: len(entry.definitions)).traditional]
        common[simplified] = senses
        for form in set(traditional) - set(common):
            # 发 is both 發 and 髮, and each has only its own readings.
            readings = {entry.syllables for entry in entries.get(form, ()) if entry.traditional == form}
            common[form] = [sense for sense in senses if sense.syllables in readings] or senses
    return common


def without_repeats(senses: list[Sense]) -> list[Sense]:
    """A reading needs one sense for a tag, and none that only repeats its general one, if it is the first."""
    kept: dict[tuple[tuple[str, ...], tuple[str, ...]], Sense] = {}
    for sense in senses:
        kept.setdefault((sense.syllables, sense.tags), sense)
    general = next((sense for sense in kept.values() if ANY_TAG in sense.tags), None)
    if general and len({sense.syllables for sense in senses}) == 1:
        return [s for s in kept.values() if s is general or s.gloss != general.gloss or "PROPN" in s.tags]
    return list(kept.values())


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("cedict", type=Path, help="cedict_1_0_ts_utf-8_mdbg.txt.gz")
    entries = read_entries(arguments.parse_args().cedict)
    english, table = (
        WordList.read((WORD_LISTS / "en.tsv").read_text(encoding="utf-8"), "en.tsv"),
        CharacterTable(),
    )
    common, rows = read_common_words(entries), []
    for form in sorted({*entries, *common}):
        senses = [
            *common.get(form, ()),
            *(word_senses(form, entries, english, table) if form in entries else ()),
        ]
        rows.append("\t".join([form, *map(str, without_repeats(senses))]) + "\n")
    DICTIONARY.write_bytes(gzip.compress("".join(rows).encode(), mtime=0))


if __name__ == "__main__":
    main()
