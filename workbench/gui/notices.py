"""Shows the workspace's notices: brief ones as toasts, and errors and offers as banners."""

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QToolButton, QVBoxLayout, QWidget

from workbench.gui.messages import plain_label, shortened
from workbench.gui.theme import icon
from workbench.gui.workspace import Level, Notice, Workspace

LONGEST_TEXT = 600
MOST_BANNERS = 3


class Notices(QWidget):
    """The stack of banners. Toasts float over its parent."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.toast = Toast(parent)
        self._stack = QVBoxLayout(self)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.setSpacing(0)
        workspace.noticed.connect(self._show)
        workspace.offer_withdrawn.connect(self._withdraw)
        workspace.document_replaced.connect(self._clear)
        workspace.state_changed.connect(self._close_outdated)

    @property
    def banners(self) -> list["Banner"]:
        return [banner for banner in self.findChildren(Banner) if not banner.isHidden()]

    def _show(self, notice: Notice) -> None:
        if not notice.offer and notice.level is not Level.ERROR:
            self.toast.say(notice)
            return
        for age, banner in enumerate(reversed(self.banners), 1):
            if banner.notice.text == notice.text or age >= MOST_BANNERS:
                banner.close()
        banner = Banner(notice)
        self._stack.addWidget(banner)
        banner.show()

    def _withdraw(self, accept: object) -> None:
        for banner in self.banners:
            if banner.notice.accept == accept:
                banner.close()

    def _close_outdated(self) -> None:
        for banner in self.banners:
            if banner.notice.while_true and not banner.notice.while_true():
                banner.close()

    def _clear(self) -> None:
        self.toast.hide()
        for banner in self.banners:
            banner.close()


class Banner(QFrame):
    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self.notice = notice
        self.setObjectName("notice")
        self.setProperty("level", str(notice.level))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 5, 6, 5)
        layout.addWidget(plain_label(shortened(notice.text, LONGEST_TEXT), wrap=True), 1)
        self.button = QPushButton(notice.offer, self)
        self.button.setVisible(bool(notice.offer))
        self.button.clicked.connect(self._accept)
        layout.addWidget(self.button)
        dismiss = QToolButton()
        dismiss.setIcon(icon("close"))
        dismiss.setToolTip("Dismiss")
        dismiss.clicked.connect(self.close)
        layout.addWidget(dismiss)

    def _accept(self) -> None:
        accept = self.notice.accept
        self.close()
        if accept:
            accept()


class Toast(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.hide()
        self._area = parent
        self._age = QElapsedTimer()
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.hide)

    def say(self, notice: Notice) -> None:
        text = notice.text
        if self.isVisible() and self._age.elapsed() < 50 and text not in self.text():
            text = f"{self.text()}\n{text}"  # One action gave several notices.
        self.setText(shortened(text, LONGEST_TEXT))
        self.setProperty("level", str(notice.level))
        self.style().unpolish(self)
        self.style().polish(self)
        self._place()
        self.show()
        self.raise_()
        self._age.start()
        self._expiry.start(2500 + 50 * len(self.text()))  # Time enough to read it.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def _place(self) -> None:
        self.setWordWrap(False)
        width = min(self.sizeHint().width() + 2, 640, self._area.width() - 40)
        self.setWordWrap(True)
        height = self.heightForWidth(width)
        self.setGeometry((self._area.width() - width) // 2, self._area.height() - height - 20, width, height)
