"""The window in which two annotations are compared."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QPushButton, QTabWidget, QVBoxLayout, QWidget

from workbench.gui.compare.differences import DifferencesPage
from workbench.gui.compare.picture import ink
from workbench.gui.messages import plain_label
from workbench.gui.theme import icon, theme
from workbench.treebank.comparison.choice import Choice, Side


class ComparisonDialog(QDialog):
    """`page` is None if nothing differs. Callers add the buttons, and say what the choices lead to."""

    def __init__(
        self, parent: QWidget, title: str, summary: str, names: tuple[str, str], choices: Sequence[Choice]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.choices = choices
        self.page = DifferencesPage(choices) if choices else None
        self.tabs = QTabWidget(tabBarAutoHide=True)
        if self.page:
            self.tabs.addTab(_padded(self.page), "Differences")
        self.summary = plain_label(summary, wrap=True)
        self.progress = plain_label(role="muted")
        self._buttons = QHBoxLayout()
        self._buttons.addWidget(self.progress, 1)

        legend = QHBoxLayout()
        for side, name, arrow in zip(Side, names, ("arrow-up-bold", "arrow-down-bold"), strict=True):
            sign = QLabel()
            sign.setPixmap(icon(arrow, ink(side, theme().colors)).pixmap(16))
            legend.addWidget(sign)
            legend.addWidget(plain_label(f"{side.capitalize()}: {name}"))
            legend.addSpacing(16)
        legend.addStretch()
        layout = QVBoxLayout(self)
        layout.addWidget(self.summary)
        layout.addLayout(legend)
        layout.addWidget(self.tabs, 1)
        layout.addLayout(self._buttons)
        self.resize(parent.window().size().expandedTo(self.minimumSizeHint()) * 0.95)
        if self.page:
            self.page.chosen.connect(self._show_progress)
            self.page.setFocus()
            self._show_progress()

    def add_button(self, text: str) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        self._buttons.addWidget(button)
        return button

    def add_button_for_the_rest(self, text: str, side: Side, numbers: Sequence[int]) -> None:
        """It chooses `side` for those of `numbers` that have no choice yet."""
        if page := self.page:
            choices = self.choices
            self.add_button(text).clicked.connect(
                lambda: page.take_sentences([n for n in numbers if not choices[n].is_made], side)
            )

    def _show_progress(self) -> None:
        made = sum(choice.is_made for choice in self.choices)
        self.progress.setText(f"{made:,} of {len(self.choices):,} chosen")


def _padded(page: QWidget) -> QWidget:
    holder = QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 8, 0, 0)
    layout.addWidget(page)
    holder.setFocusProxy(page)
    return holder
