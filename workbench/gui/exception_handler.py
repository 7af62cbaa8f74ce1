"""Shows an uncaught exception in a message box, and leaves the window and its document running."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from workbench.errors import WorkbenchError
from workbench.gui.file_dialogs import cause_of
from workbench.gui.messages import shortened, show_error


class ExceptionHandler(QObject):
    """`report` is made for `sys.excepthook`, which Qt calls when a slot or an event handler raises."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._showing = False

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, WorkbenchError | OSError):
            title, text, details = "That did not work", cause_of(error), ""
        else:
            sys.__excepthook__(kind, error, trace)
            title, details = "Unexpected error", "".join(traceback.format_exception(error))
            text = (
                "Something went wrong inside Parse Workbench. Your document is still open, with your edits, "
                f"and you can save it.\n\n{kind.__name__}: {shortened(str(error), 300)}"
            )
        if not self._showing:  # An error in painting comes again with every repaint.
            self._showing = True
            QTimer.singleShot(0, self, lambda: self._show(title, text, details))

    def _show(self, title: str, text: str, details: str) -> None:
        show_error(self._window, title, text, details)
        self._showing = False
