"""The one table of actions. Menus, shortcuts, the command palette and the shortcut sheet are made from it."""

import sys

from workbench.gui.actions import advice, chinese, editor, files, lessons, search, structure, window
from workbench.gui.actions.platforms import for_platform
from workbench.gui.actions.registry import Actions, key_text
from workbench.gui.actions.row import MENUS, Focus, Needs, Row

__all__ = ["MENUS", "TABLE", "Actions", "Focus", "Needs", "Row", "key_text"]

ROWS: tuple[Row, ...] = (
    *window.ROWS,
    *files.ROWS,
    *editor.ROWS,
    *structure.ROWS,
    *search.ROWS,
    *advice.ROWS,
    *chinese.ROWS,
    *lessons.ROWS,
)
TABLE = for_platform(ROWS, sys.platform)
