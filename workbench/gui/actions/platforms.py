"""Where a platform's own shortcuts differ from the table's. On macOS, Qt already reads Ctrl as Command."""

from collections.abc import Iterable
from dataclasses import replace

from workbench.gui.actions.row import Row

_KEYS: dict[str, dict[str, tuple[str, ...]]] = {
    "darwin": {
        "edit.redo": ("Ctrl+Shift+Z",),
        "search.next": ("Ctrl+G",),
        "search.previous": ("Ctrl+Shift+G",),
        "go.place": ("Ctrl+Alt+G",),
        "view.diagram_only": ("Ctrl+Alt+F",),
        "help.shortcuts": ("Ctrl+?", "F1"),
    },
    "win32": {
        "edit.redo": ("Ctrl+Y", "Ctrl+Shift+Z"),
        "file.close": ("Ctrl+W", "Ctrl+F4"),
        "search.change": ("Ctrl+H", "Ctrl+R"),
    },
}


def for_platform(rows: Iterable[Row], platform: str) -> tuple[Row, ...]:
    own = _KEYS.get(platform, {})
    return tuple(replace(row, keys=own.get(row.id, row.keys)) for row in rows)
