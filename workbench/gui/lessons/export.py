"""Saving what a lesson shows as SVG, PDF or LaTeX."""

from dataclasses import replace

from workbench.drawing.kit import Kit
from workbench.drawing.metrics import estimated_width
from workbench.drawing.svg import svg_of_figure
from workbench.drawing.tikz_canvas import tikz_of_figure
from workbench.gui.figures.formats import choose_figure_file
from workbench.gui.figures.render import pdf_of_pages
from workbench.gui.file_dialogs import last_folder, reporting
from workbench.gui.lessons.page import Page, Printable
from workbench.treebank.atomic import write_atomically

LATEX_SCALE = 2 / 3  # to go with 10 pt text


def printing_kit() -> Kit:
    """The reader's fonts are not known, so texts get room for a wide one."""
    return Kit(estimated_width, 1300)


def export_printable(page: Page, printable: Printable) -> None:
    title, figure = page.windowTitle(), printable.figure.padded(12, 12)
    suggestion = last_folder() / f"{title.lower().replace(' ', '-')}.svg"
    if path := choose_figure_file(page, "Export the lesson", suggestion, (".svg", ".pdf", ".tex")):
        match path.suffix.lower():
            case ".pdf":
                data = pdf_of_pages([figure])
            case ".tex":
                data = (printable.latex or tikz_of_figure(replace(figure, scale=LATEX_SCALE))).encode()
            case _:
                data = svg_of_figure(figure, title).encode()
        with reporting(page, "The figure was not exported"):
            write_atomically(path, data)
