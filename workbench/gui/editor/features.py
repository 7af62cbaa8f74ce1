"""The features picker: a row of chips for each feature that the word's tag can have."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from workbench.gui.editor.completion import completions
from workbench.gui.editor.popover import ENTER_KEYS, ROW_STEPS, Popover
from workbench.gui.theme import theme
from workbench.treebank.attributes import attribute, split_items

WIDTH = 440
TALLEST_GRID = 290
CHIP_GAP = 4


def feature_pairs(feats: str) -> list[str]:
    """`Case=Acc,Dat` gives `Case=Acc` and `Case=Dat`."""
    items = (item.partition("=") for item in split_items(feats))
    return [f"{name}={value}" for name, _, values in items if values for value in values.split(",")]


def toggled(feats: str, pair: str, *, keep_others: bool) -> tuple[str, str | None]:
    """The feature's name and its new value once `pair` is switched on or off."""
    name, _, value = pair.partition("=")
    present = set(filter(None, (attribute(feats, name) or "").split(",")))
    values = present ^ {value} if keep_others or value in present else {value}
    return name, ",".join(sorted(values, key=str.lower)) or None


class FeaturePicker(Popover):
    """Each choice is applied at once, by `set_feature(name, value)`; `feats` reads the word's column.

    `usual` pairs are always on show. The `others` appear when what is typed fits them.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        usual: Mapping[str, Sequence[str]],
        others: Mapping[str, Sequence[str]],
        feats: Callable[[], str],
        set_feature: Callable[[str, str | None], bool],
    ) -> None:
        super().__init__(parent, title, "", lambda _: True)
        self._usual, self._others = (
            [f"{name}={value}" for name, values in features.items() for value in sorted(values)]
            for features in (usual, others)
        )
        self._feats, self._set_feature = feats, set_feature
        self.setFixedWidth(min(WIDTH, parent.width()))
        self.line.setPlaceholderText("Click a value, or type one: pl, or Case=Acc")
        self.line.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.chips = _Chips(self.width() - 30)
        self._scroll = QScrollArea(self)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self.chips)
        self.rows.addWidget(self._scroll)
        self.line.textChanged.connect(self.refresh)
        self.chips.picked.connect(self._toggle)
        self.refresh()

    def refresh(self) -> None:
        typed = self.line.text().strip()
        present = feature_pairs(self._feats())
        pairs = list(dict.fromkeys([*self._usual, *present, *(self._others if typed else ())]))
        if typed:
            pairs = completions(typed, pairs)
            name, _, value = typed.partition("=")
            if name and value and typed not in pairs:
                pairs.append(typed)
        self.chips.show_pairs(pairs, set(present), pairs[0] if typed and pairs else None)
        self._scroll.setFixedHeight(min(self.chips.height(), TALLEST_GRID))
        self._reveal_highlight()
        if self.isVisible():
            self.follow()

    def handle_key(self, key: int) -> bool:
        if key in ROW_STEPS:
            self.chips.move_highlight(ROW_STEPS[key])
            self._reveal_highlight()
        elif key in ENTER_KEYS and self.chips.highlight:
            self._toggle(self.chips.highlight, False)
        elif key not in ENTER_KEYS or not self.line.text():
            return super().handle_key(key)
        return True

    def _toggle(self, pair: str, keep_others: bool) -> None:
        if self._set_feature(*toggled(self._feats(), pair, keep_others=keep_others)):
            self.line.clear()
            self.refresh()

    def _reveal_highlight(self) -> None:
        if self.chips.highlight:
            self._scroll.ensureVisible(0, int(self.chips.places[self.chips.highlight].center().y()), 0, 16)


class _Chips(QWidget):
    picked = Signal(str, bool)
    """A pair, and whether Ctrl was held to keep the feature's other values."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.resize(width, 0)
        self.setMouseTracking(True)
        self.places: dict[str, QRectF] = {}
        self.highlight: str | None = None
        self._names: dict[str, QRectF] = {}
        self._present: set[str] = set()
        self._hovered: str | None = None

    def show_pairs(self, pairs: list[str], present: set[str], highlight: str | None) -> None:
        metrics = self.fontMetrics()
        height = metrics.height() + 6
        rows: dict[str, list[str]] = {}
        for pair in pairs:
            rows.setdefault(pair.partition("=")[0], []).append(pair)
        indent = min(max(map(metrics.horizontalAdvance, rows), default=0) + 12, self.width() // 2)
        self.places, self._names, self._present, self.highlight = {}, {}, present, highlight
        y = 2
        for name, row in rows.items():
            self._names[name], x = QRectF(2, y, indent - 6, height), indent
            for pair in row:
                width = metrics.horizontalAdvance(pair.partition("=")[2]) + 18
                if x > indent and x + width > self.width():
                    x, y = indent, y + height + CHIP_GAP
                self.places[pair] = QRectF(x, y, width, height)
                x += width + CHIP_GAP
            y += height + CHIP_GAP + 2
        self.resize(self.width(), y)
        self.update()

    def move_highlight(self, step: int) -> None:
        if pairs := list(self.places):
            position = pairs.index(self.highlight) + step if self.highlight else 0
            self.highlight = pairs[max(0, min(position, len(pairs) - 1))]
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._pair_at(event.position())
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if pair := self._pair_at(event.position()):
            self.picked.emit(pair, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme().colors
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colors.canvas)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colors.muted)
            for name, place in self._names.items():
                painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, name)
            for pair, place in self.places.items():
                on, marked = pair in self._present, pair in (self.highlight, self._hovered)
                painter.setBrush(
                    QColor(colors.accent if on else colors.accent_soft if marked else colors.panel)
                )
                painter.setPen((colors.text if on else colors.accent) if marked else colors.border)
                painter.drawRoundedRect(place, place.height() / 2, place.height() / 2)
                painter.setPen(colors.on_accent if on else colors.text)
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, pair.partition("=")[2])

    def _pair_at(self, position: QPointF) -> str | None:
        return next((pair for pair, place in self.places.items() if place.contains(position)), None)
