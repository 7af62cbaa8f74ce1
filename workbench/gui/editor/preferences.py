"""How the person likes the diagram: which view, which rows under the words, which enhanced arcs."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup

from workbench.drawing.graph import Detail, Enhanced
from workbench.gui.actions import Actions
from workbench.gui.settings import bool_setting, settings

_OPTIONAL_ROWS = ("xpos", "lemma", "gloss", "feats")


class Preferences(QObject):
    """The checked state of the View menu's actions is the truth. It is stored as it changes."""

    changed = Signal()

    def __init__(self, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self._actions = actions
        modes = QActionGroup(self)
        names = ["tree", *_OPTIONAL_ROWS, *(f"enhanced_{mode}" for mode in Enhanced)]
        for name in names:
            action = actions[f"view.{name}"]
            if name.startswith("enhanced"):
                modes.addAction(action)
            action.setChecked(bool_setting(f"diagram/{name}", name == f"enhanced_{Enhanced.DIFFERENT}"))
            action.toggled.connect(partial(_store, name))
            actions.bind(f"view.{name}", lambda _: self.changed.emit())

    @property
    def tree(self) -> bool:
        return self._actions["view.tree"].isChecked()

    @property
    def detail(self) -> Detail:
        return Detail(("upos", *self._rows, "id"), self._enhanced)

    @property
    def figure_detail(self) -> Detail:
        """The same as on screen, without the words' numbers and with nothing cut short."""
        return Detail(("upos", *self._rows), self._enhanced, longest_text=None)

    @property
    def _rows(self) -> list[str]:
        return [row for row in _OPTIONAL_ROWS if self._actions[f"view.{row}"].isChecked()]

    @property
    def _enhanced(self) -> Enhanced:
        checked = (mode for mode in Enhanced if self._actions[f"view.enhanced_{mode}"].isChecked())
        return next(checked, Enhanced.DIFFERENT)


def _store(name: str, on: bool) -> None:
    settings().setValue(f"diagram/{name}", on)
