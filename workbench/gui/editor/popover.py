"""A field that floats beside what it edits.

It is an ordinary child widget rather than a popup window, so it takes no grab from the input method,
and nothing closes it but the user: redrawing what lies under it leaves it alone.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QVBoxLayout, QWidget

from workbench.gui.editor.departure import Departure
from workbench.gui.messages import plain_label
from workbench.gui.theme import text_font

Key = Qt.Key
ENTER_KEYS = (Key.Key_Return, Key.Key_Enter)
ROW_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -8, Key.Key_PageDown: 8}
_TAB_STEPS: dict[int, int] = {Key.Key_Tab: 1, Key.Key_Backtab: -1}
# With any modifier, these never reach the window, where they would approve or leave the sentence.
_OWN_KEYS = (*ENTER_KEYS, *ROW_STEPS, Key.Key_Escape)


class _Line(QLineEdit):
    """Offers its keys to the popover first."""

    def __init__(self, popover: "Popover") -> None:
        super().__init__(popover)
        self._popover = popover

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.KeyPress and self._popover.handle_key(event.key()):
                return True
            if event.type() == QEvent.Type.ShortcutOverride and event.key() in _OWN_KEYS:
                event.accept()
                return True
        return super().event(event)

    def inputMethodQuery(self, query: Qt.InputMethodQuery, *argument: Any) -> Any:
        if query == Qt.InputMethodQuery.ImEnabled:  # QLineEdit would say yes whatever the attribute is.
            return self.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        return super().inputMethodQuery(query, *argument)


class Popover(QFrame):
    """Edits free text. `apply` gives False to refuse a value, and the field then stays open."""

    closed = Signal()
    tabbed = Signal(int)
    """Follows `closed` after Tab (1) or Shift+Tab (-1)."""

    def __init__(self, parent: QWidget, title: str, text: str, apply: Callable[[str], bool]) -> None:
        super().__init__(parent)
        self.setObjectName("popover")
        self._apply = apply
        self._is_open = False
        self._anchor: Callable[[], QRect | None] = lambda: None
        self._target = QRect()
        self._return_to = parent
        self._departure = Departure(self)
        self._departure.leaving.connect(self.leave)
        self.line = _Line(self)
        self.line.setAccessibleName(title)
        self.line.setMaxLength(1_000_000)
        self.line.setText(text)
        self.line.selectAll()
        heading = plain_label(title, role="muted")
        heading.setFont(text_font(0.9))
        self.rows = QVBoxLayout(self)
        self.rows.setContentsMargins(8, 6, 8, 8)
        self.rows.setSpacing(5)
        self.rows.addWidget(heading)
        self.rows.addWidget(self.line)
        # A click on the frame or a list must leave the keyboard with the line.
        self.setFocusProxy(self.line)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        wanted = self.line.fontMetrics().horizontalAdvance(text[:200]) + 70
        self.setFixedWidth(min(max(230, wanted, heading.sizeHint().width() + 20), 620, parent.width()))

    def open(self, anchor: Callable[[], QRect | None], return_to: QWidget) -> None:
        """`anchor` gives the place to stand by, in the parent's coordinates, or None if that is gone."""
        self._anchor, self._return_to, self._is_open = anchor, return_to, True
        self.follow()
        self.show()
        self.raise_()
        self.line.setFocus()
        self._departure.watch(True)

    def follow(self) -> None:
        """Stands below its anchor, or above if there is no room, and always inside the parent."""
        parent = self.parentWidget()
        if parent is None or not self._is_open:
            return
        self._target = target = self._anchor() or self._target
        self.rows.activate()
        self.resize(self.width(), min(self.sizeHint().height(), parent.height()))
        below, above = target.bottom() + 6, target.top() - 6 - self.height()
        top = above if below + self.height() > parent.height() and above >= 0 else below
        left = min(target.center().x() - self.width() // 2, parent.width() - self.width() - 4)
        self.move(max(left, 4), max(min(top, parent.height() - self.height()), 0))

    def value(self) -> str | None:
        """What Enter would apply, if anything."""
        return self.line.text().strip()

    def handle_key(self, key: int) -> bool:
        if key == Key.Key_Escape:
            self.dismiss()
        elif key in ENTER_KEYS:
            self.commit()
        elif key in _TAB_STEPS:
            if self.commit():
                self.tabbed.emit(_TAB_STEPS[key])
        else:
            return False
        return True

    def commit(self) -> bool:
        value = self.value()
        if value is None or not self._is_open:
            return False
        self._is_open = False  # Applying may move the focus, which must not apply it again.
        accepted = self._apply(value)
        self._is_open = True
        if accepted:
            self.dismiss()
        return accepted

    def leave(self) -> None:
        """The user has turned to something else. What they typed is kept."""
        if self.line.isModified():
            self.commit()
        self.dismiss()

    def dismiss(self) -> None:
        if self._is_open:
            self._is_open = False
            self._departure.watch(False)
            if self.line.hasFocus():
                self._return_to.setFocus()
            self.hide()
            self.deleteLater()
            self.closed.emit()
