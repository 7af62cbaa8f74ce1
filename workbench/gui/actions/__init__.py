"""The one table of actions. Menus, shortcuts, the command palette and the shortcut sheet are made from it."""

from workbench.gui.actions import advice, chinese, editor, files, lessons, search, structure, window
from workbench.gui.actions.registry import Actions, key_text
from workbench.gui.actions.row import MENUS, Focus, Needs, Row

__all__ = ["MENUS", "TABLE", "Actions", "Focus", "Needs", "Row", "key_text"]

TABLE: tuple[Row, ...] = (
    *window.ROWS,
    *files.ROWS,
    *editor.ROWS,
    *structure.ROWS,
    *search.ROWS,
    *advice.ROWS,
    *chinese.ROWS,
    *lessons.ROWS,
)
