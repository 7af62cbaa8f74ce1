"""The drawer under the diagram: the word table or the CoNLL-U source. Its two tabs also collapse it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QToolButton, QVBoxLayout, QWidget

from workbench.gui.actions import Actions
from workbench.gui.editor.caption import Caption
from workbench.gui.editor.source import SourcePane, extra_columns
from workbench.gui.editor.table import WordTable
from workbench.gui.settings import settings
from workbench.gui.workspace import Workspace

_TABS = {"table": "Words", "source": "CoNLL-U"}
_UNLIMITED = 16_777_215  # Qt's own "no maximum"


class Drawer(QWidget):
    """Only the page on show is kept up to date."""

    collapsed = Signal(bool)

    def __init__(self, workspace: Workspace, actions: Actions, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._workspace, self._actions = workspace, actions
        self.table, self.source = WordTable(), SourcePane(workspace)
        self.caption = Caption()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.source)
        self._page = ""
        self._bar = QWidget()
        self._bar.setObjectName("drawer-bar")
        self._bar.setProperty("role", "panel")
        bar = QHBoxLayout(self._bar)
        bar.setContentsMargins(6, 1, 6, 1)
        bar.setSpacing(2)
        for page, title in _TABS.items():
            tab = QToolButton()
            actions[f"view.{page}"].setIconText(title)
            tab.setDefaultAction(actions[f"view.{page}"])
            tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            bar.addWidget(tab)
            actions.bind(f"view.{page}", partial(self._toggle, page))
        bar.addWidget(self.caption, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._bar)
        layout.addWidget(self._pages, 1)

        workspace.moved.connect(self.table.scrollToTop)
        workspace.current_changed.connect(self._refresh)
        workspace.marks_changed.connect(self._refresh_marks)
        workspace.selection_changed.connect(self._refresh_selection)
        workspace.typing_shown.connect(lambda: self._toggle("source", True))
        self._show_page(str(settings().value("diagram/drawer", "")))

    def _toggle(self, page: str, on: bool) -> None:
        self._show_page(page if on else "")
        settings().setValue("diagram/drawer", self._page)
        if on:
            (self.source if page == "source" else self.table).setFocus()
        self.collapsed.emit(not on)

    def _show_page(self, page: str) -> None:
        self._page = page if page in _TABS else ""
        for each in _TABS:
            self._actions[f"view.{each}"].setChecked(each == page)
        self._pages.setCurrentWidget(self.source if page == "source" else self.table)
        self._pages.setVisible(bool(self._page))
        self.setMaximumHeight(_UNLIMITED if self._page else self._bar.sizeHint().height())
        self._refresh()

    def _refresh(self) -> None:
        if self._page == "source":
            self.source.refresh()
        elif self._page == "table":
            self.table.show_sentence(self._workspace.sentence, extra_columns(self._workspace))
            self._refresh_marks()
            self._refresh_selection()

    def _refresh_marks(self) -> None:
        if self._page == "table":
            self.table.show_marks(self._workspace.marks)

    def _refresh_selection(self) -> None:
        if self._page == "table":
            self.table.show_selected(self._workspace.selected)
        elif self._page == "source":
            self.source.show_selected()
