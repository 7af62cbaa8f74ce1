"""One key gives the window to the diagram and its text, and the same key gives it back."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from workbench.gui.actions import Actions
from workbench.gui.workspace import Workspace

_DRAWER_PAGES = ("view.table", "view.source")


class DiagramOnly(QObject):
    """Asking for anything that is hidden ends it too."""

    def __init__(
        self, workspace: Workspace, actions: Actions, surroundings: Sequence[QWidget], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._actions, self._surroundings = actions, surroundings
        self._hidden: list[QWidget] = []
        self._unchecked: list[str] = []
        actions.bind("view.diagram_only", lambda on: self._begin() if on else self._end())
        for action in ("view.sidebar", "go.list", *_DRAWER_PAGES):
            actions[action].triggered.connect(self._end)
        workspace.reveal_requested.connect(self._end)
        workspace.typing_shown.connect(self._end)
        workspace.document_replaced.connect(self._end)

    def _begin(self) -> None:
        actions = self._actions
        actions.trigger("go.diagram")
        self._hidden = [widget for widget in self._surroundings if not widget.isHidden()]
        for widget in self._hidden:
            widget.hide()
        # Unchecked, their keys open them and do not close them.
        self._unchecked = [name for name in ("view.sidebar", *_DRAWER_PAGES) if actions[name].isChecked()]
        for name in self._unchecked:
            actions[name].setChecked(False)

    def _end(self) -> None:
        actions = self._actions
        actions["view.diagram_only"].setChecked(False)
        page_was_chosen = any(actions[name].isChecked() for name in _DRAWER_PAGES)
        for name in self._unchecked:
            if not (page_was_chosen and name in _DRAWER_PAGES):
                actions[name].setChecked(True)
        for widget in self._hidden:
            widget.show()
        self._hidden, self._unchecked = [], []
