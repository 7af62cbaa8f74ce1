"""The menu bar and the toolbar, made from the table of actions."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QToolBar, QToolButton, QWidget

from workbench.gui.actions import MENUS, Actions, Row
from workbench.gui.settings import recent_paths

TOOLBAR = (
    ("text.new", "file.open", "file.save"),
    ("edit.undo", "edit.redo"),
    ("go.previous", "go.next"),
    ("view.zoom_out", "view.zoom_in", "view.fit"),
    ("view.tree", "word.scissors"),
)
TOOLBAR_END = ("export.dialog", "help.palette", "help.shortcuts")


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


def toolbar(actions: Actions) -> QToolBar:
    bar = QToolBar("Toolbar", movable=False)
    bar.setIconSize(QSize(20, 20))
    bar.toggleViewAction().setVisible(False)
    for position, group in enumerate(TOOLBAR):
        if position:
            bar.addSeparator()
        bar.addActions([actions[action_id] for action_id in group if action_id in actions.rows])
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
    for action_id in TOOLBAR_END:
        bar.addAction(actions[action_id])
        button = bar.widgetForAction(actions[action_id])
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return bar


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
