"""What is drawn over the diagram while it is being edited: hints, previews and drop targets."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from workbench.drawing.graph import DrawnArc
from workbench.drawing.hits import Hit
from workbench.drawing.paint import CARD_RADIUS, HEAVY_LINE, LINE, Canvas, paint_arrow
from workbench.drawing.routes import arch
from workbench.drawing.shapes import Box, Curve, Font, Layout, NodeShape, Point, Text
from workbench.drawing.style import Style
from workbench.drawing.words import ARROW_LENGTH
from workbench.gui.editor.cuts import cut_positions
from workbench.gui.theme import theme
from workbench.treebank.sentence import ROOT, NodeId

SAME_ROW = 70  # ends further apart in height are joined by one sweeping curve


class Cut(NamedTuple):
    """A place to split a word. With no `offset`, the gap after it, where it joins the next."""

    node: NodeId
    offset: int | None
    box: Box


def cuts_in(shape: NodeShape) -> list[Cut]:
    if shape.node.id.empty or shape.node.folded:
        return []
    form = shape.lines[0][1]
    left, top, _, bottom = form.box
    return [
        Cut(shape.node.id, offset, Box(left + x, top, left + x, bottom))
        for offset, x in cut_positions(form.text).items()
    ]


def all_cuts(layout: Layout, area: Box, *, joins: bool) -> list[Cut]:
    words = [shape for shape in layout.nodes.values() if shape.box.overlaps(area) and not shape.node.id.empty]
    cuts = [cut for shape in words for cut in cuts_in(shape)]
    for first, second in pairwise(words if joins else ()):
        if first.node.folded or second.node.folded or second.node.id.word != first.node.id.word + 1:
            continue
        form = first.lines[0][1].box
        if first.box.top == second.box.top:
            left, right = sorted((form, second.lines[0][1].box))
            cuts.append(Cut(first.node.id, None, form._replace(left=left.right + 5, right=right.left - 5)))
        else:  # The next word begins another row, so the tie hangs from the end of this one.
            start = form.left - 17 if form.left < 0 else form.right + 3
            cuts.append(Cut(first.node.id, None, form._replace(left=start, right=start + 14)))
    return cuts


def handle_box(shape: NodeShape) -> Box:
    return Box.at(Point(shape.box.centre.x, shape.box.bottom + 3), 9, 9)


def fold_button(shape: NodeShape) -> Box:
    return Box.at(Point(shape.box.left + 4, shape.box.bottom - 3), 13, 13)


def root_target(area: Box) -> Box:
    """Along the top of the view, so that a drag straight up from any word reaches it."""
    return Box(area.left + 8, area.top + 6, area.right - 8, area.top + 32)


def paint_cuts(canvas: Canvas, cuts: Iterable[Cut], *, strong: bool) -> None:
    colors = theme().colors
    color, width = (colors.changed, HEAVY_LINE) if strong else (colors.faint, 0.8)
    for cut in cuts:
        left, top, right, bottom = cut.box
        if cut.offset is None:
            ends = Point(left, cut.box.centre.y + 4), Point(right, cut.box.centre.y + 4)
            tie = Curve(ends[0], Point(left + 2, bottom), Point(right - 2, bottom), ends[1])
            canvas.curve([tie], color, max(width, 1.2), False)
        else:
            canvas.curve([Curve.line(Point(left, top), Point(left, bottom))], color, width, not strong)


def paint_hover(canvas: Canvas, word: NodeShape, hit: Hit, *, handle: bool) -> None:
    colors = theme().colors
    canvas.box(word.box, CARD_RADIUS, None, colors.accent, False)
    if handle:
        dot = handle_box(word)
        fill = colors.enhanced if hit.part == "handle" else colors.canvas
        canvas.box(dot, dot.width / 2, fill, colors.enhanced, False)


def paint_fold_button(canvas: Canvas, shape: NodeShape, *, strong: bool) -> None:
    """A plus on a folded phrase, and a minus on a word that heads one."""
    colors, box = theme().colors, fold_button(shape)
    ink, (x, y) = colors.on_accent if strong else colors.muted, box.centre
    canvas.box(box, 3, colors.accent if strong else colors.canvas, colors.accent if strong else ink, False)
    canvas.curve([Curve.line(Point(x - 3.5, y), Point(x + 3.5, y))], ink, LINE, False)
    if shape.node.folded:
        canvas.curve([Curve.line(Point(x, y - 3.5), Point(x, y + 3.5))], ink, LINE, False)


def paint_root_target(canvas: Canvas, area: Box, proposal: object) -> None:
    colors, box = theme().colors, root_target(area)
    active = isinstance(proposal, DrawnArc) and proposal.head == ROOT
    fill, outline = (colors.accent_soft, colors.accent) if active else (colors.panel, colors.faint)
    canvas.box(box, CARD_RADIUS, fill, outline, not active)
    canvas.text(
        Text("Drop here to make it the root", Font.LABEL, box), colors.accent if active else colors.muted
    )


def paint_tether(canvas: Canvas, word: NodeShape, pointer: Point, below: bool, inward: bool) -> None:
    """A loose arc between a word and the pointer. `inward`, its arrow is at the word."""
    foot = _foot(word, below)
    ends = (pointer, foot) if inward else (foot, pointer)
    _paint_arch(canvas, *ends, below, dashed=True)


def paint_proposal(canvas: Canvas, layout: Layout, arc: DrawnArc) -> None:
    colors = theme().colors
    color = colors.enhanced if arc.below else colors.changed
    ends = [layout.nodes[node] for node in (arc.dependent, arc.head) if node in layout.nodes]
    for shape in ends:
        canvas.box(shape.box.grown(1), CARD_RADIUS, None, color, False)
    if ends:
        tip = _foot(ends[0], arc.below)
        start = _foot(ends[1], arc.below) if ends[1:] else Point(tip.x, tip.y + (60 if arc.below else -60))
        _paint_arch(canvas, start, tip, arc.below, dashed=False)


def _foot(shape: NodeShape, below: bool) -> Point:
    return Point(shape.box.centre.x, shape.box.bottom + 2 if below else shape.box.top - 2)


def _paint_arch(canvas: Canvas, start: Point, tip: Point, below: bool, dashed: bool) -> None:
    colors = theme().colors
    outward = 1 if below else -1
    rise = min(14 + 2.4 * math.sqrt(abs(tip.x - start.x)), 75)
    top = (max if below else min)(start.y, tip.y) + outward * rise
    end = Point(tip.x, tip.y + outward * (ARROW_LENGTH - 1))
    path = arch(start, end, top)
    if abs(tip.y - start.y) > SAME_ROW:
        pull = outward * 70
        path = (Curve(start, Point(start.x, start.y + pull), Point(end.x, end.y + 1.6 * pull), end),)
    canvas.curve(path, colors.canvas, 7, False)  # a halo, which sets it off from the arcs it crosses
    paint_arrow(
        canvas, path, tip, colors.enhanced if below else colors.changed, Style(heavy=True, dashed=dashed)
    )
