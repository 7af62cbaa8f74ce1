"""The decomposition tree of a character, down to the Kangxi radicals."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from workbench.hanzi.description import LAYOUTS, Arrangement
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
    pinyin: str = ""
    gloss: str = ""
    is_listed: bool = True
    """Whether the bundled table has it, and so the bundled font."""
    is_corrected: bool = False

    @property
    def reading(self) -> str:
        return "  ".join(filter(None, (self.full_form and f"({self.full_form})", self.pinyin, self.gloss)))

    @property
    def structure(self) -> str:
        return f"{self.layout} {LAYOUTS[self.layout]}" if self.layout else ""

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Component"]]:
        yield depth, self
        for part in self.parts:
            yield from part.walk(depth + 1)


def decompose(table: CharacterTable, character: str) -> Component:
    return _component(table, character, (), "")


def contains(table: CharacterTable, character: str, component: str) -> bool:
    """Whether a character has a component, at any depth and in any variant: 河 and 泉 both have 水."""
    wanted = table.full_form(component)
    return any((part.full_form or part.character) == wanted for _, part in decompose(table, character).walk())


def outline(root: Component) -> str:
    """The tree as text, a component a line."""
    lines = []
    for depth, part in root.walk():
        notes: list[str] = list(part.roles)
        if part.is_corrected:
            notes.append("corrected")
        if not part.is_listed:
            notes.append("not in the table")
        fields = (part.character, part.reading, part.structure, notes and f"[{', '.join(notes)}]")
        lines.append("    " * depth + "  ".join(field for field in fields if field) + "\n")
    return "".join(lines)


def _component(table: CharacterTable, character: str, roles: tuple[Role, ...], above: str) -> Component:
    entry = table[character]
    named = table[entry.full_form] if entry.full_form else entry
    # Corrections can make two characters parts of each other.
    arrangement = None if character in above or len(above) >= _DEEPEST else entry.arrangement
    arrangement = arrangement and _flattened(arrangement)
    return Component(
        character,
        arrangement.layout if arrangement else "",
        _parts(table, arrangement, _roles_in(entry, not above), above + character) if arrangement else (),
        roles,
        entry.full_form,
        named.pinyin,
        named.gloss,
        is_listed=character in table,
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
    table: CharacterTable, arrangement: Arrangement, roles: dict[str, tuple[Role, ...]], above: str
) -> tuple[Component, ...]:
    return tuple(
        _component(table, part, roles.get(part, ()), above)
        if isinstance(part, str)
        else Component(layout=part.layout, parts=_parts(table, part, roles, above))
        for part in arrangement.parts
    )


def _roles_in(entry: Entry, with_fallback: bool) -> dict[str, tuple[Role, ...]]:
    fallback = entry.radical if with_fallback and not entry.meaning else ""
    bearers = {Role.MEANING: entry.meaning, Role.SOUND: entry.sound, Role.RADICAL: fallback}
    return {part: tuple(role for role in Role if bearers[role] == part) for part in entry.parts}
