"""The Help menu."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.gui.actions import Actions
from workbench.gui.help.palette import CommandPalette
from workbench.gui.help.shortcuts import ShortcutSheet
from workbench.gui.messages import show_information
from workbench.locations import user_data


class HelpCommands(QObject):
    def __init__(self, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self._actions = actions
        self._window = parent
        actions.bind("help.palette", lambda: CommandPalette(actions, parent).show())
        actions.bind("help.shortcuts", self._show_shortcuts)
        actions.bind("help.about", self._show_about)

    def _show_shortcuts(self) -> None:
        sheet = self._window.findChild(ShortcutSheet) or ShortcutSheet(self._actions, self._window)
        sheet.show()
        sheet.raise_()
        sheet.activateWindow()

    def _show_about(self) -> None:
        from importlib.metadata import version

        show_information(
            self._window,
            "About Parse Workbench",
            f"Parse Workbench {version('parse-workbench')}\n\n"
            "Drafts, corrects and exports dependency treebanks. It works offline, and is free software "
            "under the GNU General Public License, version 3 or later.\n\n"
            f"Settings, backups and your own models are in {user_data()}",
        )
