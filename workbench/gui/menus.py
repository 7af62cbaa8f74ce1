"""The menu bar and the toolbar, made from the table of actions."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QToolBar, QToolButton, QWidget

from workbench.gui.actions import MENUS, Actions, Row
from workbench.gui.settings import recent_paths

TOOLBAR = (
    ("text.new", "file.open", "file.save"),
    ("edit.undo", "edit.redo"),
    ("go.previous", "go.next"),
    ("view.zoom_out", "view.zoom_in", "view.fit", "view.diagram_only"),
    ("view.tree", "word.scissors"),
    ("export.dialog", "help.palette", "help.shortcuts"),
)
_CAPTIONS = {"export.dialog": "Export", "help.palette": "Commands", "help.shortcuts": "Keys"}
_MENU_PADDING = 26


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> dict[str, QMenu]:
    menus = {}
    for title in MENUS:
        rows = [row for row in actions.rows.values() if row.menu.partition("/")[0] == title]
        menus[title] = bar.addMenu(f"&{title}")
        fill_menu(menus[title], rows, actions)
    return menus


def fill_menu(menu: QMenu, rows: Iterable[Row], actions: Actions) -> None:
    section = attrgetter("section")
    submenus: dict[str, QMenu] = {}
    for _, group in groupby(sorted((row for row in rows if row.in_menu), key=section), section):
        menu.addSeparator()  # Qt hides one that comes first.
        for row in group:
            title = row.menu.partition("/")[2]
            if title and title not in submenus:
                submenus[title] = menu.addMenu(title)
            submenus.get(title, menu).addAction(actions[row.id])


class Toolbar(QToolBar):
    """It shares the menu bar's row where the window has one, because a laptop's screen is short of height."""

    def __init__(self, actions: Actions, window: QMainWindow) -> None:
        menu_bar = window.menuBar()
        super().__init__("Toolbar", window if menu_bar.isNativeMenuBar() else menu_bar, movable=False)
        self.setIconSize(QSize(18, 18))
        self.toggleViewAction().setVisible(False)
        for position, group in enumerate(TOOLBAR):
            if position:
                self.addSeparator()
            self.addActions([actions[action_id] for action_id in group])
        for action_id, text in _CAPTIONS.items():
            actions[action_id].setIconText(text)
            button = self.widgetForAction(actions[action_id])
            assert isinstance(button, QToolButton)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if menu_bar.isNativeMenuBar():
            window.addToolBar(self)
        else:
            menu_bar.setCornerWidget(self)

    def sizeHint(self) -> QSize:
        """In a narrow window the menus come first, and the buttons that do not fit go behind an arrow."""
        size, menu_bar = super().sizeHint(), self.parentWidget()
        if isinstance(menu_bar, QMenuBar):
            metrics = menu_bar.fontMetrics()
            menus = sum(metrics.horizontalAdvance(title) + _MENU_PADDING for title in MENUS)
            size.setWidth(max(0, min(size.width(), menu_bar.width() - menus)))
        return size


class RecentMenu(QMenu):
    path_chosen = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__("Open recent", parent)
        self.aboutToShow.connect(self._fill)
        self.triggered.connect(lambda action: self.path_chosen.emit(Path(action.data())))

    def _fill(self) -> None:
        self.clear()
        for path in recent_paths():
            self.addAction(str(path).replace("&", "&&")).setData(str(path))
        if self.isEmpty():
            self.addAction("Nothing yet").setEnabled(False)
