"""A figure on white paper, as large as the width allows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from workbench.drawing.figure import Figure
from workbench.gui.figures.view import Sheet

ZOOMS = (0.55, 1.15)  # a wider figure scrolls
PADDING = 24


class Preview(QScrollArea):
    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setObjectName("figure-preview")
        self.setAccessibleName("Preview of the figure")
        self.sheet = Sheet(on_paper=True)
        self.setWidget(self.sheet)

    def show_figure(self, figure: Figure) -> None:
        width, height = max(figure.width, 1), max(figure.height, 1)
        across, down = (self.width() - PADDING) / width, (self.height() - PADDING) / height
        self.sheet.zoom = min(max(min(across, max(down, 0.8)), ZOOMS[0]), ZOOMS[1])
        self.sheet.show_figure(figure)
        self.sheet.resize(self.sheet.minimumSize())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.show_figure(self.sheet.figure)
