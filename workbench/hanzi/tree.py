"""The decomposition tree of a character, down to the Kangxi radicals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.hanzi.description import HAN, LAYOUTS, Arrangement
from workbench.hanzi.look_alikes import SHAPE_ONLY, Position, true_part
from workbench.hanzi.readings import Reading, character_gloss
from workbench.hanzi.table import CharacterTable, Entry

_DEEPEST = 6


class Role(StrEnum):
    MEANING = "meaning"
    SOUND = "sound"
    RADICAL = "radical"
    """Shown where the meaning part is not known. It is usually that part, but not always."""


@dataclass(frozen=True)
class Component:
    """A node of the tree. `character` is empty for a group of parts that has no character of its own."""

    character: str = ""
    layout: str = ""
    parts: tuple["Component", ...] = ()
    roles: tuple[Role, ...] = ()
    full_form: str = ""
    """What it stands for here, if that is another character: 肉 for the 月 of 肝."""
    pinyin: str = ""
    gloss: str = ""
    is_listed: bool = True
    """Whether the bundled table has it, and so the bundled font."""
    is_corrected: bool = False
    is_shape_only: bool = False
    caption: str = ""
    """On a word's first character: the word, its pinyin and its gloss."""

    @property
    def identity(self) -> str:
        """The same for all forms of one part, and different for parts that only look alike."""
        return self.character + SHAPE_ONLY if self.is_shape_only else self.full_form or self.character

    @property
    def reading(self) -> str:
        if self.is_shape_only:
            return "only a shape here"
        return "  ".join(filter(None, (self.full_form and f"({self.full_form})", self.pinyin, self.gloss)))

    @property
    def structure(self) -> str:
        return f"{self.layout} {LAYOUTS[self.layout]}" if self.layout else ""

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Component"]]:
        yield depth, self
        for part in self.parts:
            yield from part.walk(depth + 1)


def decompose(table: CharacterTable, character: str) -> Component:
    return _component(table, character, table.full_form(character), (), "")


def decompose_word(table: CharacterTable, form: str, reading: Reading) -> list[Component]:
    """Each Chinese character once, as it is read in this word."""
    trees = []
    for character, syllable in dict.fromkeys(zip(form, reading.syllables, strict=True)):
        if HAN.match(character):
            tree = decompose(table, character)
            if syllable != character and not tree.full_form:
                gloss = character_gloss(character, syllable, reading.gloss)
                tree = replace(tree, pinyin=syllable, gloss=gloss or tree.gloss)
            trees.append(tree)
    caption = "  ".join(filter(None, (form, reading.pinyin, reading.gloss)))
    return [replace(first, caption=caption) for first in trees[:1]] + trees[1:]


def contains(table: CharacterTable, character: str, identity: str) -> bool:
    """Whether a character has a component, at any depth and in any form: 河 and 泉 both have 水."""
    return any(part.identity == identity for _, part in decompose(table, character).walk())


def outline(root: Component, captions: Sequence[str] = ()) -> str:
    """The tree as text, a component a line. `captions` are of the words that the character is in."""
    lines = []
    for depth, part in root.walk():
        notes: list[str] = list(part.roles)
        if part.is_corrected:
            notes.append("corrected")
        if not part.is_listed:
            notes.append("not in the table")
        if captions and part is root:
            notes.append(f"in {'; '.join(' '.join(caption.split()) for caption in captions)}")
        fields = (part.character, part.reading, part.structure, notes and f"[{', '.join(notes)}]")
        lines.append("    " * depth + "  ".join(field for field in fields if field) + "\n")
    return "".join(lines)


def _component(
    table: CharacterTable, character: str, stands_for: str, roles: tuple[Role, ...], above: str
) -> Component:
    entry, is_listed = table[character], character in table
    if stands_for == SHAPE_ONLY:
        if Role.MEANING not in roles and Role.SOUND not in roles:
            return Component(character, roles=roles, is_listed=is_listed, is_shape_only=True)
        stands_for = table.full_form(character)
    named = table[stands_for]
    # Corrections can make two characters parts of each other.
    arrangement = None if character in above or len(above) >= _DEEPEST else entry.arrangement
    arrangement = arrangement and _flattened(arrangement)
    return Component(
        character,
        arrangement.layout if arrangement else "",
        _parts(table, entry, arrangement, above + character) if arrangement else (),
        roles,
        "" if stands_for == character else stands_for,
        named.pinyin,
        named.part_gloss if above and named.part_gloss and roles != (Role.SOUND,) else named.gloss,
        is_listed=is_listed,
        is_corrected=character in table.corrections,
    )


def _flattened(arrangement: Arrangement) -> Arrangement:
    """Merge an unnamed vertical group into a vertical parent, and likewise a horizontal one."""
    signs = next((pair for pair in ("⿰⿲", "⿱⿳") if arrangement.layout in pair), "")
    parts: list[Arrangement | str] = []
    for part in (part if isinstance(part, str) else _flattened(part) for part in arrangement.parts):
        parts += part.parts if isinstance(part, Arrangement) and part.layout in signs else [part]
    return Arrangement(signs[len(parts) == 3] if signs else arrangement.layout, tuple(parts))


def _parts(
    table: CharacterTable, whole: Entry, arrangement: Arrangement, above: str
) -> tuple[Component, ...]:
    roles, parts = _roles_in(whole, with_fallback=len(above) == 1), []
    for index, part in enumerate(arrangement.parts):
        if isinstance(part, str):
            position = Position.of(arrangement.layout, index, len(arrangement.parts))
            parts.append(_component(table, part, true_part(table, whole, part, position), roles[part], above))
        else:
            parts.append(Component(layout=part.layout, parts=_parts(table, whole, part, above)))
    return tuple(parts)


def _roles_in(entry: Entry, with_fallback: bool) -> dict[str, tuple[Role, ...]]:
    fallback = entry.radical if with_fallback and not entry.meaning else ""
    bearers = {Role.MEANING: entry.meaning, Role.SOUND: entry.sound, Role.RADICAL: fallback}
    return {part: tuple(role for role in Role if bearers[role] == part) for part in entry.parts}
