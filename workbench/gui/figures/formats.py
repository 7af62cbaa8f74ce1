"""The file formats of a figure, and the dialog that asks for a file name."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.drawing.svg import svg_of
from workbench.drawing.tikz import tikz_of
from workbench.drawing.tikz_canvas import tikz_of_figure
from workbench.drawing.tree_figure import FigureOptions, tree_figure
from workbench.gui.figures.render import pdf_of, png_of
from workbench.gui.messages import show_error
from workbench.treebank.sentence import Sentence


class Format(NamedTuple):
    title: str
    suffix: str
    write: Callable[[Sentence, FigureOptions], bytes]


FORMATS = {
    "svg": Format("SVG", ".svg", lambda sentence, options: svg_of(sentence, options).encode()),
    "pdf": Format("PDF", ".pdf", lambda sentence, options: pdf_of(sentence, options=options)),
    "png": Format("PNG", ".png", png_of),
    "latex": Format(
        "LaTeX (TikZ)",
        ".tex",
        lambda sentence, options: tikz_of_figure(tree_figure(sentence, options)).encode(),
    ),
    "tikz": Format(
        "LaTeX (tikz-dependency)", ".tex", lambda sentence, options: tikz_of(sentence, options).encode()
    ),
}
FILE_TYPES = {
    ".svg": "SVG drawing (*.svg)",
    ".pdf": "PDF (*.pdf)",
    ".png": "PNG picture (*.png)",
    ".tex": "LaTeX (*.tex)",
}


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
