"""Detects that the user is leaving a field, early enough to commit what they typed."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

_PASSING_FOCUS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class Departure(QObject):
    """Losing the focus is not enough to go by: toolbar buttons, menus and shortcuts act without taking it."""

    leaving = Signal()
    """Comes before the click, the shortcut or the closing of the window takes effect."""

    def __init__(self, area: QWidget) -> None:
        super().__init__(area)
        self._area = area

    def watch(self, on: bool) -> None:
        """Watch only while there is typing to keep, because this sees every event of the application."""
        application = QApplication.instance()
        assert application is not None
        if on:
            application.installEventFilter(self)
        else:
            application.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._is_departure(watched, event):
            self.leaving.emit()
        return False

    def _is_departure(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            inside = self._area.rect().contains(self._area.mapFromGlobal(event.globalPosition().toPoint()))
            return not inside and QApplication.activePopupWidget() is None
        if kind == QEvent.Type.FocusOut and isinstance(event, QFocusEvent):
            return watched is self._area.focusProxy() and event.reason() not in _PASSING_FOCUS
        return kind == QEvent.Type.Shortcut or (kind == QEvent.Type.Close and watched is self._area.window())
