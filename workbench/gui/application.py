"""The process around the window: Qt's application object, garbage collection and uncaught errors."""

import atexit
import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from workbench.gui import USE_THE_COMMANDS
from workbench.gui.composition import CompositionGuard
from workbench.gui.main_window import MainWindow
from workbench.gui.screens import fit_new_windows
from workbench.gui.theme import install_fonts
from workbench.locations import APPLICATION, APPLICATION_ID, RESOURCES

_MOST_YOUNG = 40_000
# Here Qt holds what was copied until after Python has ended, and then crashes in freeing it.
_WITHOUT_CLIPBOARD = ("offscreen", "minimal", "vnc")


def open_window() -> MainWindow:
    """Starts Qt and shows the window. The caller runs the event loop."""
    qInstallMessageHandler(partial(_exit_if_fatal, []))
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    prepare(application)
    share_the_interpreter(application)
    fit_new_windows(application)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends the program. The journal has the edits.
    window = MainWindow()
    sys.excepthook = window.exception_handler.report
    window.show()
    return window


def run_window(path: Path | None) -> int:
    window = open_window()
    QTimer.singleShot(0, window, partial(window.begin, path))
    return QApplication.exec()


def prepare(application: QApplication) -> None:
    """The set-up that every window of the process needs."""
    application.setApplicationName(APPLICATION)
    application.setDesktopFileName(APPLICATION_ID)
    if sys.platform == "win32":  # Or the taskbar would show it as Python, with Python's icon.
        import ctypes

        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APPLICATION_ID)
    application.setWindowIcon(QIcon(str(RESOURCES / "window" / "icon.svg")))
    application.setStyle("Fusion")
    install_fonts()
    CompositionGuard(application)
    if application.platformName() in _WITHOUT_CLIPBOARD:
        atexit.register(application.clipboard().clear)


def share_the_interpreter(application: QApplication) -> None:
    """Makes Python safe and fair for a window that has workers."""
    # Qt calls into Python for each row that it paints, and each call waits this long for a busy worker.
    sys.setswitchinterval(0.0002)
    # Left to itself, the collector runs on whichever thread allocates, and may destroy a widget there.
    gc.disable()
    gc.set_threshold(700, 1)  # Ten seconds' worth of new drafts would take too long to go through at once.
    timer = QTimer(application, interval=1000)
    timer.timeout.connect(_collect_young_garbage)
    timer.start()
    application.applicationStateChanged.connect(_collect_old_garbage)


def _collect_young_garbage() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    if counts[0] > _MOST_YOUNG:  # A library or a file is being loaded. These two calls make all of it old.
        gc.freeze()
        gc.unfreeze()
    elif counts[0] > limits[0]:
        gc.collect(int(counts[1] > limits[1]))


def _collect_old_garbage(state: Qt.ApplicationState) -> None:
    """This goes through every word and all of torch, so it waits until the user is in another program."""
    if state != Qt.ApplicationState.ApplicationActive:
        gc.collect()


def _exit_if_fatal(earlier: list[str], kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
    """Qt aborts when it cannot reach the display. Its first warning names the cause."""
    earlier.append(text.partition("\n")[0].rstrip("."))
    if kind == QtMsgType.QtFatalMsg:
        print(
            f"workbench: The window cannot open: {earlier[0]}. {USE_THE_COMMANDS}",
            file=sys.stderr,
            flush=True,
        )
        os._exit(1)
