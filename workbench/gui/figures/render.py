"""Figures as PDF and PNG. Qt paints them, and needs no display for it."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from workbench.drawing.components import component_layout
from workbench.drawing.figure import Figure
from workbench.drawing.paint import Drawing
from workbench.drawing.shapes import Box
from workbench.drawing.style import Palette
from workbench.drawing.tree_figure import DEFAULTS, FigureOptions, tree_figure
from workbench.errors import WorkbenchError
from workbench.gui.canvas import QtCanvas, text_width
from workbench.gui.theme import install_fonts
from workbench.hanzi.tree import Component
from workbench.treebank.sentence import Sentence

SCREEN_DPI = 96
PNG_SCALE = 3
LONGEST_PNG_SIDE = 32_000
MOST_PNG_PIXELS = 60_000_000
LONGEST_PDF_SIDE = 14_400  # points; PDF readers refuse a larger page


def png_of(sentence: Sentence, options: FigureOptions = DEFAULTS) -> bytes:
    _ensure_application()
    figure = tree_figure(sentence, options)
    return _png(_image(figure.bounds, figure.paint, f"{len(sentence.words):,} words", figure.scale))


def png_of_components(trees: Sequence[Component]) -> bytes:
    _ensure_application()
    layout = component_layout(trees, text_width)
    return _png(_image(layout.bounds, layout.paint, f"{len(trees):,} characters"))


def _image(bounds: Box, draw: Drawing, content: str, page_scale: float = 1) -> QImage:
    """At print resolution, or as near to it as a long figure allows."""
    width, height = bounds.width, bounds.height
    largest = min(LONGEST_PNG_SIDE / max(width, height), math.sqrt(MOST_PNG_PIXELS / width / height))
    scale = min(PNG_SCALE * page_scale, largest)
    if scale < 0.75:
        raise WorkbenchError(f"{content} are too many for a readable PNG. Use SVG or PDF.")
    image = QImage(math.ceil(width * scale), math.ceil(height * scale), QImage.Format.Format_RGB32)
    image.fill(Palette().canvas)
    with QPainter(image) as painter:
        _paint(painter, bounds, draw, scale)
    dots_per_metre = round(SCREEN_DPI * scale / page_scale / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    return image


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def pdf_of(*sentences: Sentence, options: FigureOptions = DEFAULTS) -> bytes:
    return pdf_of_pages([tree_figure(sentence, options) for sentence in sentences])


def pdf_of_pages(figures: Iterable[Figure]) -> bytes:
    """Each page is cropped to its figure."""
    _ensure_application()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(SCREEN_DPI)
    writer.setCreator("Parse Workbench")
    writer.setPageMargins(QMarginsF())
    painter = QPainter()
    for figure in figures:
        size = QSizeF(figure.width, figure.height) * (72 / SCREEN_DPI)
        scale = min(figure.scale, LONGEST_PDF_SIDE / max(size.width(), size.height()))
        exact = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(size * scale, QPageSize.Unit.Point, "", exact))
        if painter.isActive():
            writer.newPage()
        else:
            painter.begin(writer)
        _paint(painter, figure.bounds, figure.paint, scale)
    painter.end()
    return bytes(buffer.data().data())


def _ensure_application() -> None:
    if QGuiApplication.instance() is None:
        _headless_application()


@cache
def _headless_application() -> QApplication:
    application = QApplication(["workbench", "-platform", "offscreen"])
    install_fonts()
    return application


def _paint(painter: QPainter, bounds: Box, draw: Drawing, scale: float) -> None:
    painter.resetTransform()
    painter.scale(scale, scale)
    painter.translate(-bounds.left, -bounds.top)
    draw(QtCanvas(painter), Palette())
