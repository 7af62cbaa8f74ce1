"""Characters, each with its parts in a tree below it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.drawing.paint import CARD_RADIUS, LINE, Canvas
from workbench.drawing.shapes import Box, Curve, Font, Measure, Point, Text
from workbench.drawing.style import Palette
from workbench.hanzi.tree import Component, Role

_MARGIN = 10
_TILE, _ROOT_TILE = 30, 40
_INDENT = 28
_ROW_GAP, _TEXT_GAP, _TREE_GAP = 4, 8, 22
_LONGEST_READING = 24
_CAPTION = Font.PROSE


class ComponentShape(NamedTuple):
    component: Component
    whole: str
    """The character whose tree this is in."""
    tile: Box
    glyph: Text
    lines: tuple[Text, ...]
    roles: tuple[tuple[Role, Text], ...]
    branch: tuple[Curve, ...]

    @property
    def box(self) -> Box:
        return Box.around(
            [self.tile, *(text.box for text in self.lines), *(text.box for _, text in self.roles)]
        )


@dataclass(frozen=True)
class ComponentLayout:
    shapes: tuple[ComponentShape, ...]
    captions: tuple[Text, ...] = ()

    @property
    def bounds(self) -> Box:
        boxes = [*(shape.box for shape in self.shapes), *(caption.box for caption in self.captions)]
        return Box.around([Box(_MARGIN, _MARGIN, _MARGIN, _MARGIN), *boxes]).grown(_MARGIN)

    def paint(self, canvas: Canvas, palette: Palette, chosen: ComponentShape | None = None) -> None:
        inks = {Role.MEANING: palette.tag, Role.SOUND: palette.crossing, Role.RADICAL: palette.muted}
        for caption in self.captions:
            canvas.text(caption, palette.text)
        for shape in self.shapes:
            if shape.branch:
                canvas.curve(shape.branch, palette.faint, LINE, False)
            ink = next((inks[role] for role, _ in shape.roles), palette.faint)
            if shape.component.character:
                canvas.box(shape.tile, CARD_RADIUS, palette.panel, ink, False)
            if shape is chosen:
                canvas.box(shape.tile.grown(2), CARD_RADIUS + 2, None, palette.text, False)
            canvas.text(shape.glyph, palette.text if shape.component.character else palette.muted)
            for line in shape.lines:
                canvas.text(line, palette.label if line.font is Font.DETAIL else palette.muted)
            for role, text in shape.roles:
                canvas.text(text, inks[role])


def component_layout(
    trees: Sequence[Component], measure: Measure, *, stacked: bool = False
) -> ComponentLayout:
    shapes: list[ComponentShape] = []
    left: float = _MARGIN
    captions: list[Text] = []
    top: float = _MARGIN
    has_captions = any(tree.caption for tree in trees)
    for tree in trees:
        if tree.caption:
            left = left if stacked else max([left, *(text.box.right + _TREE_GAP for text in captions)])
            box = Box(left, top, left + measure(tree.caption, _CAPTION), top + _CAPTION.line_height)
            captions.append(Text(tree.caption, _CAPTION, box, flush=True))
        if tree.caption or (has_captions and not stacked):
            top += _CAPTION.line_height + _ROW_GAP
        tiles: list[Box] = []  # of the component's ancestors
        for depth, component in tree.walk():
            size = _TILE if depth else _ROOT_TILE
            start = left + depth * _INDENT + (_ROOT_TILE - size) / 2
            tiles[depth:] = [Box(start, top, start + size, top + size)]
            shapes.append(_shape(component, tree.character, tiles, measure))
            top += size + _ROW_GAP
        if stacked:
            top += _TREE_GAP / 3
        else:
            left, top = max(shape.box.right for shape in shapes) + _TREE_GAP, _MARGIN
    return ComponentLayout(tuple(shapes), tuple(captions))


def _shape(component: Component, whole: str, tiles: Sequence[Box], measure: Measure) -> ComponentShape:
    tile, is_root = tiles[-1], len(tiles) == 1

    def text_at(x: float, y: float, text: str, font: Font) -> Text:
        box = Box(x, y - font.line_height / 2, x + measure(text, font), y + font.line_height / 2)
        return Text(text, font, box, flush=True)

    reading = component.reading
    while len(reading) > _LONGEST_READING and "," in reading:
        reading = reading.rpartition(",")[0]
    wanted = [(reading, Font.DETAIL), (_remark(component, is_root), Font.NUMBER)]
    rows = [(text, font) for text, font in wanted if text]
    middles = [tile.centre.y - 7, tile.centre.y + 9] if len(rows) == 2 else [tile.centre.y]
    lines = tuple(text_at(tile.right + _TEXT_GAP, y, *row) for y, row in zip(middles, rows, strict=False))
    roles, right = [], lines[0].box.right if lines else tile.right
    for role in component.roles:
        roles.append((role, text_at(right + _TEXT_GAP, middles[0], role, Font.TAG)))
        right = roles[-1][1].box.right
    branch: tuple[Curve, ...] = ()
    if not is_root:
        corner = Point(tiles[-2].centre.x, tile.centre.y)
        branch = (
            Curve.line(Point(corner.x, tiles[-2].bottom), corner),
            Curve.line(corner, Point(tile.left, corner.y)),
        )
    sign = (component.character or component.layout) if component.is_listed else "?"
    glyph = Text(sign, Font.WHOLE_CHARACTER if is_root else Font.COMPONENT, tile)
    return ComponentShape(component, whole, tile, glyph, lines, tuple(roles), branch)


def _remark(component: Component, is_root: bool) -> str:
    if not component.character:
        return component.structure.partition(" ")[2]
    remarks = [component.structure, "your correction" if component.is_corrected else ""]
    if not component.is_listed:
        remarks.append(f"U+{ord(component.character):04X} is not in the table")
    elif is_root and not component.parts:
        remarks.append("not divided further")
    return "  ·  ".join(filter(None, remarks))
