"""While an input method is composing, the keys belong to it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget


class CompositionGuard(QObject):
    """Some input methods let Enter through as they commit. It must not approve a sentence or end a dialog.

    This watches the focused widget only, because a filter on the application would slow every event.
    """

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._composing = False
        application.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            self._composing = bool(event.preeditString())
        elif self._composing and isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        return False

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        self._composing = False
        if old:
            old.removeEventFilter(self)
        if new and new.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            new.installEventFilter(self)
