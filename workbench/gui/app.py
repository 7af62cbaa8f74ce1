"""Starts the window."""

import sys
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from workbench.gui.main_window import MainWindow
from workbench.gui.theme import install_fonts
from workbench.locations import RESOURCES


def run(path: Path | None) -> int:
    """Shows the window, with `path` open, and returns its exit status."""
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = MainWindow()
    window.show()
    return application.exec()


def prepare(application: QApplication) -> None:
    """The set-up that every window of the process shares."""
    application.setApplicationName("Parse Workbench")
    application.setWindowIcon(QIcon(str(RESOURCES / "window" / "icon.svg")))
    application.setStyle("Fusion")
    install_fonts()
