"""What the table of actions says about one action."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

MENUS = ("File", "Edit", "Sentence", "Word", "Go", "Parser", "Tools", "View", "Help")


class Needs(IntEnum):
    """What must be at hand for an action to be enabled. Each includes the ones before it."""

    NOTHING = auto()
    DOCUMENT = auto()
    SENTENCE = auto()
    WORD = auto()


class Focus(Enum):
    """The views that have keys of their own."""

    DIAGRAM = "on the diagram"
    LIST = "in the sentence list"


@dataclass(frozen=True)
class Row:
    id: str
    text: str
    menu: str
    """One of MENUS, or a submenu such as "File/Export"."""
    section: int = 50
    """Orders a menu, from 0 to 100. A line is drawn between sections."""
    keys: tuple[str, ...] = ()
    """Shortcuts for the whole window, such as "Ctrl+S"."""
    diagram_keys: tuple[str, ...] = ()
    list_keys: tuple[str, ...] = ()
    needs: Needs = Needs.SENTENCE
    icon: str = ""
    """A Material Design name, such as "content-save-outline"."""
    checkable: bool = False
    in_menu: bool = True
    """False for moves such as "Next word", which only the palette and the shortcut sheet list."""

    def keys_on(self, focus: Focus) -> tuple[str, ...]:
        return self.diagram_keys if focus is Focus.DIAGRAM else self.list_keys

    @property
    def all_keys(self) -> tuple[str, ...]:
        return self.keys + tuple(dict.fromkeys(self.diagram_keys + self.list_keys))
