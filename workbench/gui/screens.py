"""Keeps windows within their screen, which at 200% scaling may be only 960×540."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QFrame,
    QMainWindow,
    QMessageBox,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

TITLE_BAR = 32  # The window manager may not have reported the frame yet.
_FITTED = "fitted_to_screen"


def fit_new_windows(application: QApplication) -> None:
    """A filter for show events would slow every event, so this waits for a window's first focus."""
    application.focusWindowChanged.connect(_fit_once)


def fit_to_screen(window: QWidget) -> None:
    """Shrinks and moves a window. If its contents cannot shrink enough, they scroll."""
    screen = window.screen().availableGeometry()
    frame = (window.frameSize() - window.size()).expandedTo(QSize(0, TITLE_BAR))
    room, size = screen.size() - frame, window.size()
    if size.boundedTo(room) == size:
        return
    smallest = window.minimumSize()
    if smallest.boundedTo(room) != smallest and not isinstance(window, QMessageBox | QFileDialog):
        _make_scrollable(window)
    window.resize(size.boundedTo(room))
    free = room - window.size()
    window.move(screen.left() + free.width() // 2, screen.top() + free.height() // 2)


def scrollable(contents: QWidget) -> QScrollArea:
    """`contents` fills the area, and scrolls if that is smaller than it can be."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(contents)
    return area


def _fit_once(handle: QWindow | None) -> None:
    for window in QApplication.topLevelWidgets() if handle else ():
        is_new = window.windowHandle() is handle and not window.property(_FITTED)
        if is_new and not isinstance(window, QMainWindow):  # Qt fits that when it restores its geometry.
            window.setProperty(_FITTED, True)
            fit_to_screen(window)


def _make_scrollable(window: QWidget) -> None:
    if (layout := window.layout()) is None:
        return
    focused, contents = window.focusWidget(), QWidget()
    contents.setLayout(layout)
    outer = QVBoxLayout(window)
    outer.setContentsMargins(0, 0, 0, 0)
    outer.addWidget(scrollable(contents))
    window.setMinimumSize(0, 0)
    if focused:
        focused.setFocus()
