"""The choice of theme, remembered between runs."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from workbench.gui.actions import Actions
from workbench.gui.settings import settings
from workbench.gui.style import SCHEMES, apply_theme


def chosen_theme() -> str:
    choice = str(settings().value("theme"))
    return choice if choice in SCHEMES else "system"


class ThemeCommands(QObject):
    def __init__(self, actions: Actions, parent: QWidget) -> None:
        super().__init__(parent)
        self._actions = actions
        for choice in SCHEMES:
            actions.bind(f"theme.{choice}", partial(self._choose, choice))
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def _choose(self, choice: str, _checked: bool) -> None:
        settings().setValue("theme", choice)
        self._apply()

    def _apply(self) -> None:
        chosen = chosen_theme()
        apply_theme(chosen)
        for choice in SCHEMES:
            self._actions[f"theme.{choice}"].setChecked(choice == chosen)
