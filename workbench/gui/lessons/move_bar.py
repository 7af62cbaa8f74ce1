"""A button for each move. One that is not allowed is disabled, with the reason under it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from workbench.algorithms.transitions.configuration import Configuration, Move
from workbench.algorithms.transitions.systems import System
from workbench.gui.messages import plain_label

_KEYS = {Move.SHIFT: "S", Move.LEFT_ARC: "L", Move.RIGHT_ARC: "R", Move.REDUCE: "D", Move.FINISH: "F"}


class MoveBar(QWidget):
    chosen = Signal(str)

    def __init__(self, keys_on: QWidget) -> None:
        super().__init__()
        self.buttons = {move: QPushButton(f"{move}  ({key})") for move, key in _KEYS.items()}
        self.reasons = {move: plain_label(role="muted", wrap=True) for move in _KEYS}
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 0, 12, 6)
        for place, (move, button) in enumerate(self.buttons.items()):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(partial(self._choose, move))
            shortcut = QShortcut(QKeySequence(_KEYS[move]), keys_on)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(button.click)
            self.reasons[move].setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
            grid.addWidget(button, 0, place)
            grid.addWidget(self.reasons[move], 1, place)
            grid.setColumnStretch(place, 1)

    def offer(self, system: System, state: Configuration) -> None:
        for move, button in self.buttons.items():
            reason = system.objection(state, move) if move in system.moves else None
            button.setVisible(move in system.moves)
            button.setEnabled(move in system.moves and reason is None)
            self.reasons[move].setText(f"Not now: {reason}" if reason else "")
            self.reasons[move].setMinimumHeight(2 * self.fontMetrics().lineSpacing())

    def _choose(self, move: Move, _checked: bool = False) -> None:
        if self.isVisible():
            self.chosen.emit(move)
