"""Exporting and copying the current tree, as it is shown."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from workbench.drawing.svg import svg_of
from workbench.drawing.tikz import tikz_of
from workbench.errors import WorkbenchError
from workbench.gui.actions import Actions
from workbench.gui.editor.preferences import Preferences
from workbench.gui.figures.render import image_of, pdf_of, png_of
from workbench.gui.messages import show_error
from workbench.gui.workspace import Level, Workspace
from workbench.treebank.atomic import write_atomically
from workbench.treebank.review import Review, review_of
from workbench.treebank.sentence import Sentence

FILE_TYPES = {
    ".svg": "SVG drawing (*.svg)",
    ".pdf": "PDF (*.pdf)",
    ".png": "PNG picture (*.png)",
    ".tex": "LaTeX for tikz-dependency (*.tex)",
}
_COPIES = {"png": "a picture", "svg": "SVG", "pdf": "PDF", "tikz": "LaTeX"}


def choose_figure_file(
    parent: QWidget, title: str, suggestion: Path, suffixes: Collection[str]
) -> Path | None:
    by_type = {FILE_TYPES[suffix]: suffix for suffix in suffixes}
    dialog = QFileDialog(parent, title, str(suggestion))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(by_type))
    dialog.selectNameFilter(FILE_TYPES[suggestion.suffix])
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.filterSelected.connect(lambda file_type: dialog.setDefaultSuffix(by_type[file_type]))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path and path.suffix.lower() not in suffixes:
        cause = f"{path.name}: end the name with one of {', '.join(suffixes)}."
        show_error(parent, "The figure was not exported", cause)
        return None
    return path


class FigureCommands(QObject):
    def __init__(
        self, workspace: Workspace, actions: Actions, preferences: Preferences, pane: QWidget
    ) -> None:
        super().__init__(pane)
        self._workspace, self._preferences, self._pane = workspace, preferences, pane
        self._last = Path("tree.svg")
        actions.bind("figure.export", self._export, self._has_tree)
        for kind in _COPIES:
            actions.bind(f"figure.copy_{kind}", partial(self._copy, kind), self._has_tree)

    @property
    def _sentence(self) -> Sentence:
        assert self._workspace.sentence is not None
        return self._workspace.sentence

    def _has_tree(self) -> bool:
        return bool(self._sentence.words) and review_of(self._sentence) is not Review.RAW

    def _render(self, suffix: str) -> bytes:
        sentence, detail, tree = self._sentence, self._preferences.figure_detail, self._preferences.tree
        if suffix == ".svg":
            return svg_of(sentence, detail, tree=tree).encode()
        if suffix == ".pdf":
            return pdf_of(sentence, detail=detail, tree=tree)
        if suffix == ".png":
            return png_of(sentence, detail, tree=tree)
        return tikz_of(sentence, detail).encode()

    def _export(self) -> None:
        name = re.sub(r"[^\w.-]+", "_", self._sentence.sent_id or "tree") + self._last.suffix
        suggestion = self._last.with_name(name)
        if path := choose_figure_file(self._pane, "Export the tree as a figure", suggestion, FILE_TYPES):
            self._write(path)

    def _write(self, path: Path) -> None:
        suffix = path.suffix.lower()
        try:
            write_atomically(path, self._render(suffix))
        except WorkbenchError as error:
            show_error(self._pane, "The figure was not exported", str(error))
        else:
            self._last = path.with_suffix(suffix)
            self._workspace.notify(f"Exported {path.name}.")

    def _copy(self, kind: str) -> None:
        data = QMimeData()
        try:
            if kind == "png":
                preferences = self._preferences
                data.setImageData(image_of(self._sentence, preferences.figure_detail, tree=preferences.tree))
            elif kind == "pdf":
                data.setData("application/pdf", self._render(".pdf"))
            elif kind == "svg":
                svg = self._render(".svg")
                data.setData("image/svg+xml", svg)
                data.setText(svg.decode())
            else:
                data.setText(self._render(".tex").decode())
        except WorkbenchError as error:
            self._workspace.notify(str(error), Level.WARNING)
        else:
            QApplication.clipboard().setMimeData(data)
            self._workspace.notify(f"Copied the tree as {_COPIES[kind]}.")
