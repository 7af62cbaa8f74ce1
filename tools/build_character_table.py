"""Writes resources/characters/characters.tsv. The README beside it says how to fetch the three sources."""

import argparse
import bz2
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from character_exceptions import DESCRIPTIONS, GLOSSES, PART_GLOSSES, PINYIN, STANDS_FOR
from fontTools.ttLib import TTCollection
from noto_cjk_sans_otc import FONT_PATH

from workbench.hanzi.description import LAYOUTS, LONGEST_DESCRIPTION, is_component
from workbench.hanzi.table import TABLE, CharacterTable, Entry

ENCLOSURES = {"s": "⿴", "st": "⿵", "sb": "⿶", "sl": "⿷", "stl": "⿸", "str": "⿹", "sbl": "⿺"}
REPEATS = {
    "rs": "⿴XX",
    "ra": "⿰XX",
    "rd": "⿱XX",
    "r3a": "⿲XXX",
    "r3d": "⿳XXX",
    "r3tr": "⿱X⿰XX",
    "r4sq": "⿱⿰XX⿰XX",
}
STROKES = str.maketrans("㇐㇑㇒㇓㇔㇠㇚", "一丨丿丿丶乙亅")
# Unicode lists no equivalence between most squeezed shapes and their radicals.
SQUEEZED = {
    "人": "亻", "刀": "刂", "心": "忄㣺", "手": "扌龵", "水": "氵氺", "火": "灬", "犬": "犭", "玉": "𤣩",
    "示": "礻", "衣": "衤", "艸": "艹", "辵": "辶", "肉": "⺼", "竹": "𥫗", "足": "𧾷", "爪": "爫",
    "老": "耂", "攴": "攵", "牛": "牜", "糸": "纟糹", "言": "讠訁", "金": "钅釒", "食": "饣飠", "爿": "丬",
    "卩": "㔾", "乙": "乚", "尢": "尣", "川": "巛", "小": "⺌", "羊": "𦍌", "八": "丷", "网": "罒",
}  # fmt: skip
FULL_FORMS = {shape: full for full, shapes in SQUEEZED.items() for shape in shapes}
# These shapes stand for one radical in some characters and for another, or for themselves, in the rest.
AMBIGUOUS = {"阝": "阜邑", "月": "肉", "王": "玉"}
# Unicode equates these with 刀 and 小, which they seldom are.
OWN_SHAPES = "⺈⺌⺍"
LONGEST_GLOSS = 48


def read_unihan(folder: Path) -> dict[str, dict[str, str]]:
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    for name in ("Readings", "IRGSources", "Variants"):
        with bz2.open(folder / f"Unihan_{name}.txt.bz2", "rt", encoding="utf-8") as lines:
            for code, key, value in (
                line.rstrip("\n").split("\t") for line in lines if line.startswith("U+")
            ):
                fields[character_of(code)][key] = value
    return fields


def character_of(code: str) -> str:
    return chr(int(code.strip().removeprefix("U+"), 16))


def unicode_rows(path: Path) -> list[list[str]]:
    lines = (line.partition("#")[0] for line in path.read_text(encoding="utf-8").splitlines())
    return [line.split(";") for line in lines if line.strip()]


def read_equivalents(folder: Path) -> dict[str, str]:
    """Radical signs and strokes, each with the character that looks the same."""
    equivalents = {}
    for signs, unified in unicode_rows(folder / "EquivalentUnifiedIdeograph.txt"):
        for sign in signs.split(".."):
            equivalents[character_of(sign)] = character_of(unified)
    return {sign: unified for sign, unified in equivalents.items() if sign not in OWN_SHAPES}


def read_layouts(path: Path) -> dict[str, tuple[str, list[str]]]:
    rows = re.findall(r"^(.+):([^/(]+).*\((.*)\)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {name: (operation, parts.split(",")) for name, operation, parts in rows}


def read_roles(package: Path) -> dict[str, list[dict[str, str]]]:
    script = "process.stdout.write(JSON.stringify(require('./etymology').etymologies))"
    printed = subprocess.run(["node", "-e", script], cwd=package, check=True, capture_output=True).stdout
    return {character: entry.get("components") or [] for character, entry in json.loads(printed).items()}


class Sources:
    def __init__(self, layouts: Path, unicode: Path, lexicon: Path) -> None:
        self.layouts = read_layouts(layouts)
        self.unihan = read_unihan(unicode)
        self.equivalents = read_equivalents(unicode)
        self.roles = read_roles(lexicon)
        self.radicals = {
            number: character_of(code) for number, _, code in unicode_rows(unicode / "CJKRadicals.txt")
        }
        self.whole = {*self.radicals.values(), *FULL_FORMS, *AMBIGUOUS, *OWN_SHAPES}
        self.drawable = set(map(chr, TTCollection(FONT_PATH).fonts[0].getBestCmap()))

    def entry(self, character: str) -> Entry:
        fields = self.unihan.get(character, {})
        description = "" if character in self.whole or not fields else self.describe(character) or ""
        # The layouts have 艹 for the two hands at the foot of 弄, and spell out some 月 in strokes.
        description = re.sub("^([⿱⿹].+)艹$", r"\1廾", DESCRIPTIONS.get(character, description))
        description = description.replace("⿰⿵冂冫", "⿰月")
        parts = [sign for sign in description if sign not in LAYOUTS]
        radical = self.radicals.get(fields.get("kRSUnicode", "").partition(".")[0], "")
        simplified = [character_of(code) for code in fields.get("kSimplifiedVariant", "").split()]
        return Entry(
            character,
            description,
            meaning=self.part_with_role(character, "meaning", parts, radical),
            sound=self.part_with_role(character, "sound", parts, radical),
            radical=next((part for part in parts if self.stands_for(part, radical)), radical),
            full_form=FULL_FORMS.get(character, ""),
            simplified=simplified[0] if simplified and character not in simplified else "",
            pinyin=PINYIN.get(character) or fields.get("kMandarin", "").partition(" ")[0],
            gloss=GLOSSES.get(character) or short_gloss(fields.get("kDefinition", "")),
            listed_under=radical,
            stands_for="".join(
                part + true for part in dict.fromkeys(parts) if (true := STANDS_FOR.get((character, part)))
            ),
            part_gloss=PART_GLOSSES.get(character, ""),
        )

    def describe(self, name: str) -> str | None:
        """None where a part can neither be drawn nor be taken apart."""
        operation, names = self.layouts.get(name, ("", []))
        parts = [self.describe_part(part) for part in names if part]
        known = [part for part in parts if part]
        description = arranged(operation, known) if known and len(known) == len(parts) else None
        return description if description and len(description) <= LONGEST_DESCRIPTION else None

    def describe_part(self, name: str) -> str | None:
        shapes = (self.equivalents.get(name.translate(STROKES), ""), name.translate(STROKES))
        drawable = (shape for shape in shapes if shape in self.drawable and is_component(shape))
        operation, parts = self.layouts.get(name, ("", []))
        return next(drawable, None) or (
            self.describe_part(*parts) if operation == "me" else self.describe(name)
        )

    def part_with_role(self, character: str, role: str, parts: list[str], radical: str) -> str:
        """Only where the two sources agree on the part. Of two meaning parts, the radical goes first."""
        named = [part["char"] for part in self.roles.get(character, []) if part["type"] == role]
        # Of two like parts among others, as the two 口 in 喜, the source does not say which it means.
        distinct = (part for part in parts if parts.count(part) in (1, len(parts)))
        found = [part for part in distinct if any(self.stands_for(part, name) for name in named)]
        return min(found, key=lambda part: not self.stands_for(part, radical), default="")

    def stands_for(self, part: str, other: str) -> bool:
        shapes = {other, self.equivalents.get(other, other)}
        meant = shapes | {FULL_FORMS.get(shape, shape) for shape in shapes}
        return not meant.isdisjoint({part, FULL_FORMS.get(part, part), *AMBIGUOUS.get(part, "")})


def arranged(operation: str, parts: list[str]) -> str | None:
    if operation in ("a", "d") and len(parts) > 1:
        two, three = "⿰⿲" if operation == "a" else "⿱⿳"
        if len(parts) > 3:
            return f"{two}{parts[0]}{arranged(operation, parts[1:])}"
        return (two if len(parts) == 2 else three) + "".join(parts)
    if operation in REPEATS and len(parts) == 1:
        return REPEATS[operation].replace("X", parts[0])
    overlaid = operation.startswith("w") or operation in ("lock", "ba", "bd")
    layout = "⿻" if overlaid else ENCLOSURES.get(operation)
    return layout + "".join(parts) if layout and len(parts) == 2 else None


def short_gloss(definition: str) -> str:
    """The first sense in ASCII letters, cut at a comma. Notes on variants and radicals are no senses."""
    senses = (sense.strip(" ,") for sense in re.sub(r"\([^)]*\)", "", definition).split(";"))
    usable = (s for s in senses if s and s.isascii() and not re.search(r"(?i)radical|rad\.|U\+", s))
    gloss = " ".join(next(usable, "").split())
    while len(gloss) > LONGEST_GLOSS:
        gloss = gloss.rpartition(",")[0]
    return gloss


def as_trained(entry: Entry, before: CharacterTable) -> Entry:
    """Trained segmenters read each character's parts from the table, so these must stay as they were."""
    parts = "".join(FULL_FORMS.get(part, part) for part in entry.parts + (entry.meaning or entry.radical))
    trained = before.radical_list(entry.character)[1:]
    return entry if trained in (parts, "") else entry._replace(trained_parts=trained)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("layouts", type=Path, help="cjk_decomp.txt")
    arguments.add_argument("unicode", type=Path, help="the folder of Unicode's data files")
    arguments.add_argument("lexicon", type=Path, help="the unpacked chinese-lexicon package")
    sources = Sources(**vars(arguments.parse_args()))
    characters = sources.drawable & {*sources.unihan, *FULL_FORMS} & sources.layouts.keys()
    characters |= {part for character in characters for part in sources.entry(character).parts}
    entries = [as_trained(sources.entry(character), CharacterTable()) for character in sorted(characters)]
    rows = ("\t".join(row).rstrip("\t") + "\n" for row in (Entry._fields, *entries))
    TABLE.write_text("".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
