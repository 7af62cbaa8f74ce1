"""What the window shows while no document is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.actions import Actions, key_text
from workbench.gui.buttons import ActionButton
from workbench.gui.messages import plain_label, plain_tooltip
from workbench.gui.parsing.text_form import RawText, TextForm
from workbench.gui.settings import RECENT_LIMIT, recent_paths
from workbench.gui.theme import icon, theme
from workbench.locations import RESOURCES

SAMPLES = {"english": "English", "chinese": "Chinese 中文"}
SIDE_WIDTH = 270


class StartPage(QWidget):
    text_given = Signal(RawText)
    path_chosen = Signal(object)

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.form = TextForm()
        self.parse = QPushButton("Parse")
        self.parse.setEnabled(False)
        self.parse.setToolTip(key_text("Ctrl+Return"))
        self.parse.setProperty("role", "primary")
        self.parse.setMinimumWidth(110)
        self.form.options.addWidget(self.parse)
        self.form.setMinimumHeight(220)
        self.setFocusProxy(self.form)
        self.samples = {name: _link(title) for name, title in SAMPLES.items()}
        self.recent = [_link("") for _ in range(RECENT_LIMIT)]
        self._recent_paths: list[Path] = []
        self._recent_heading = _heading("Recent")

        content = QWidget()
        content.setMaximumSize(1020, 580)
        grid = QGridLayout(content)
        grid.setContentsMargins(28, 20, 28, 28)
        grid.setHorizontalSpacing(40)
        grid.setVerticalSpacing(30)
        grid.addLayout(_masthead(), 0, 0, 1, 2)
        grid.addLayout(self._main_column(), 1, 0)
        grid.addWidget(self._side_column(actions), 1, 1)
        grid.setRowStretch(1, 1)
        QHBoxLayout(self).addWidget(content)

        self.form.box.textChanged.connect(
            lambda: self.parse.setEnabled(not self.form.box.document().isEmpty())
        )
        self.form.box.submitted.connect(self.parse.click)
        self.parse.clicked.connect(lambda: self.text_given.emit(self.form.value()))
        for name, button in self.samples.items():
            button.clicked.connect(partial(self._give_sample, name))
        for position, button in enumerate(self.recent):
            button.clicked.connect(partial(self._choose_recent, position))
        theme().changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _main_column(self) -> QVBoxLayout:
        column = QVBoxLayout()
        column.setSpacing(10)
        column.addWidget(plain_label("Start from text", role="heading"))
        column.addWidget(self.form, 1)
        column.addWidget(
            plain_label("Or drop a text, a CoNLL file or a folder on this window.", role="muted")
        )
        return column

    def _side_column(self, actions: Actions) -> QWidget:
        side = QWidget()
        side.setFixedWidth(SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(_heading("Open"))
        column.addWidget(ActionButton(actions["file.open"], " A treebank or a text…", role="link"))
        column.addWidget(ActionButton(actions["file.open_folder"], " A folder of treebanks…", role="link"))
        column.addWidget(ActionButton(actions["lessons.open"], " The lessons", role="link"))
        for heading, buttons in (
            (_heading("Try a sample"), self.samples.values()),
            (self._recent_heading, self.recent),
        ):
            column.addSpacing(20)
            for widget in (heading, *buttons):
                column.addWidget(widget)
        column.addStretch()
        return side

    def _refresh(self) -> None:
        for button in self.samples.values():
            button.setIcon(icon("text-box-outline"))
        self._recent_paths = recent_paths()
        self._recent_heading.setVisible(bool(self._recent_paths))
        for position, button in enumerate(self.recent):
            button.setVisible(position < len(self._recent_paths))
        for button, path in zip(self.recent, self._recent_paths, strict=False):
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, SIDE_WIDTH - 50)
            button.setText(" " + name.replace("&", "&&"))
            button.setToolTip(plain_tooltip(str(path), wrap=False))
            button.setIcon(icon("folder-outline" if path.is_dir() else "file-tree-outline"))

    def _give_sample(self, name: str) -> None:
        text = (RESOURCES / "samples" / f"{name}.txt").read_text(encoding="utf-8")
        self.text_given.emit(RawText(text, f"{name}-sample"))

    def _choose_recent(self, position: int) -> None:
        self.path_chosen.emit(self._recent_paths[position])


def _masthead() -> QHBoxLayout:
    logo = QLabel()
    logo.setPixmap(QApplication.windowIcon().pixmap(QSize(60, 60)))
    words = QVBoxLayout()
    words.setSpacing(2)
    words.addWidget(plain_label("Parse Workbench", role="title"))
    words.addWidget(
        plain_label("The parser drafts the trees, you correct them. All on this computer.", role="muted")
    )
    row = QHBoxLayout()
    row.setSpacing(16)
    row.addWidget(logo)
    row.addLayout(words, 1)
    return row


def _heading(text: str) -> QLabel:
    label = plain_label(text, role="heading")
    label.setContentsMargins(8, 0, 0, 6)
    return label


def _link(text: str) -> QPushButton:
    button = QPushButton(f" {text}")
    button.setProperty("role", "link")
    return button
