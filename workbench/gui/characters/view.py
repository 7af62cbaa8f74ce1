"""Characters' trees, in which a component can be chosen by mouse or by keys."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip, QWidget

from workbench.drawing.components import ComponentLayout, ComponentShape, component_layout
from workbench.drawing.shapes import Point
from workbench.gui.canvas import QtCanvas, palette_of, text_width
from workbench.gui.messages import plain_tooltip
from workbench.gui.theme import theme
from workbench.hanzi.tree import Component, Role

_ROLES = {
    Role.MEANING: "This part hints at the meaning.",
    Role.SOUND: "This part hints at the sound.",
    Role.RADICAL: "Dictionaries list the character under this radical. Its meaning part is not in the table: "
    "that is usually the radical, but not always.",
}
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1}


class ComponentView(QScrollArea):
    chosen = Signal(ComponentShape)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Parts of the characters")
        self.trees: Sequence[Component] = ()
        self.sheet = _Sheet()
        self.setWidget(self.sheet)
        self.sheet.clicked.connect(self._choose)

    @property
    def current(self) -> ComponentShape | None:
        return self.sheet.current

    def show_trees(self, trees: Sequence[Component]) -> None:
        if trees != self.trees:
            self.trees = trees
            self.sheet.show_shapes(component_layout(trees, text_width, stacked=True))
            self.ensureVisible(0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shapes, step = self.sheet.choosable, _STEPS.get(Qt.Key(event.key()))
        if step and shapes:
            self._choose(shapes[(shapes.index(self.current) + step) % len(shapes) if self.current else 0])
        else:
            super().keyPressEvent(event)

    def _choose(self, shape: ComponentShape) -> None:
        self.sheet.current = shape
        self.sheet.update()
        self.setAccessibleDescription(f"{shape.component.character} {shape.component.reading}")
        self.ensureVisible(round(shape.tile.centre.x), round(shape.tile.centre.y), 30, 30)
        self.chosen.emit(shape)


class _Sheet(QWidget):
    clicked = Signal(ComponentShape)

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.shapes = ComponentLayout(())
        self.current: ComponentShape | None = None
        theme().changed.connect(self.update)

    @property
    def choosable(self) -> list[ComponentShape]:
        return [shape for shape in self.shapes.shapes if shape.component.character]

    def show_shapes(self, shapes: ComponentLayout) -> None:
        self.shapes, self.current = shapes, None
        self.setMinimumSize(math.ceil(shapes.bounds.width), math.ceil(shapes.bounds.height))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().colors.canvas))
            self.shapes.paint(QtCanvas(painter), palette_of(theme().colors), self.current)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if shape := self._at(event.position()):
            self.clicked.emit(shape)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (shape := self._at(QPointF(event.pos()))):
            part = shape.component
            lines = [f"{part.character}  {part.reading}", *(_ROLES[role] for role in part.roles)]
            QToolTip.showText(event.globalPos(), plain_tooltip("\n".join(lines)), self)
            return True
        return super().event(event)

    def _at(self, position: QPointF) -> ComponentShape | None:
        point = Point(position.x(), position.y())
        return next((shape for shape in self.choosable if shape.box.contains(point)), None)
