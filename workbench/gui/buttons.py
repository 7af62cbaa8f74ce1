"""Push buttons that stand for a row of the table of actions."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton


class ActionButton(QPushButton):
    def __init__(self, action: QAction, text: str, *, role: str = "") -> None:
        super().__init__(text)
        self._action = action
        self._has_icon = role != "primary"  # Icons are coloured for the ordinary background.
        self.setProperty("role", role)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setToolTip(self._action.toolTip())
        if self._has_icon:
            self.setIcon(self._action.icon())
