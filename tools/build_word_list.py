"""Writes resources/word-lists/en.tsv from WordNet. The README beside it says how to fetch that."""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from spellchecker import SpellChecker

from workbench.training.lemmatizer import WORD_LISTS

TAGS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
SENSE_KEY_TAGS = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
VARIANT_ENDINGS = (("y", "ie"), ("ie", "y"), ("e", ""), ("ll", "l"))
RARER = 3
ONE_WORD = re.compile(r"[A-Za-z]+(?:[-'][A-Za-z]+)*")


def synsets(data: Path) -> Iterator[list[str]]:
    for line in data.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.split()
            words = (word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
            yield list(filter(ONE_WORD.fullmatch, words))


def headwords(data: Path, frequency: Mapping[str, int]) -> set[str]:
    """Rare spellings are left out, since they share their forms with the usual ones: cooky, instal."""
    return {
        word
        for words in synsets(data)
        for word in words
        if not any(
            other in other_spellings(word) and frequency.get(other, 0) > RARER * frequency.get(word, 0)
            for other in words
        )
    }


def other_spellings(word: str) -> set[str]:
    swapped = (word.removesuffix(old) + new for old, new in VARIANT_ENDINGS if word.endswith(old))
    return {word + "e", word + word[-1], *swapped}


def irregular_forms(exceptions: Path) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for form, *lemmas in map(str.split, exceptions.read_text(encoding="utf-8").splitlines()):
        for lemma in lemmas:
            if form != lemma and ONE_WORD.fullmatch(form):
                forms[lemma].append(form)
    return forms


def corpus_counts(path: Path) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for key, _, count in map(str.split, path.read_text(encoding="utf-8").splitlines()):
        lemma, _, sense = key.partition("%")
        counts[lemma, SENSE_KEY_TAGS[sense[0]]] += int(count)
    return counts


def plurals_among(
    nouns: set[str], irregular: Mapping[str, list[str]], counts: Counter[tuple[str, str]]
) -> set[str]:
    """WordNet lists `knuckles` and `elves` for a sense of their own. `physics` is commoner than `physic`."""
    return {
        plural
        for noun in nouns
        for plural in (noun + "s", noun.removesuffix("y") + "ies", *irregular.get(noun, ()))
        if plural in nouns and re.fullmatch("[a-z]{3,}[^su]s", plural)
        if counts[plural, "NOUN"] <= counts[noun, "NOUN"]
    }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("wordnet", type=Path, help="the folder of WordNet's data files")
    folder = arguments.parse_args().wordnet
    counts, rows = corpus_counts(folder / "cntlist.rev"), []
    frequency = SpellChecker().word_frequency.dictionary
    for name, upos in TAGS.items():
        forms = irregular_forms(folder / f"{name}.exc")
        lemmas = headwords(folder / f"data.{name}", frequency)
        if upos == "NOUN":
            lemmas -= plurals_among(lemmas, forms, counts)
        for lemma in lemmas:
            row = (lemma, upos, str(counts[lemma.lower(), upos] or ""), " ".join(forms.get(lemma, ())))
            rows.append("\t".join(row).rstrip("\t") + "\n")
    (WORD_LISTS / "en.tsv").write_text("".join(sorted(rows)), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
