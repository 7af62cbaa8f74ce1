"""The main window. It only mounts the parts."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from workbench.gui.actions import TABLE, Actions
from workbench.gui.style import apply_theme
from workbench.gui.worker import Worker
from workbench.gui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        apply_theme("light")
        self.workspace = Workspace(self)
        self.commands = Actions(TABLE, self.workspace, self)
        self.resize(1280, 800)

    def closeEvent(self, event: QCloseEvent) -> None:
        for worker in self.findChildren(Worker):
            worker.stop()
