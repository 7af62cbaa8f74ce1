"""Colours, and the emphasis that a view lays over single words and arcs."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.drawing.graph import DrawnArc
from workbench.treebank.sentence import NodeId


@dataclass(frozen=True)
class Palette:
    """Colours as `#rrggbb`. The defaults suit paper."""

    canvas: str = "#ffffff"
    panel: str = "#ffffff"
    text: str = "#111111"
    muted: str = "#555555"
    faint: str = "#888888"
    arc: str = "#444444"
    label: str = "#111111"
    tag: str = "#555555"
    enhanced: str = "#1f4e9e"
    crossing: str = "#b3450c"
    error: str = "#c00000"
    error_soft: str = "#fde7e8"
    accent: str = "#2f5fe0"
    accent_soft: str = "#e3ebfd"
    changed: str = "#b4237f"
    changed_soft: str = "#fce4f3"
    success: str = "#1a7f45"
    success_soft: str = "#e0f4e7"
    border: str = "#cccccc"


BLACK_AND_WHITE = Palette(
    **dict.fromkeys(("text", "muted", "faint", "arc", "label", "tag", "enhanced"), "#000000"),
    **dict.fromkeys(("crossing", "error", "accent", "border"), "#000000"),
    accent_soft="#ffffff",
)


class Badge(NamedTuple):
    """A sign or a short name in a dot on a corner, so that a mark does not rest on colour alone."""

    sign: str
    color: str


@dataclass(frozen=True)
class Style:
    """Emphasis for a word or an arc. What is left unset keeps its ordinary look."""

    color: str | None = None
    """A word's outline; an arc's line and label."""
    fill: str | None = None
    """Behind a word, or behind an arc's label."""
    heavy: bool = False
    dashed: bool = False
    badge: Badge | None = None
    pin: str | None = None
    """The colour of a pin stuck into a word's card, or into an arc's label."""
    tag_color: str | None = None
    """Colours a word's tag, and underlines it with dashes."""
    traced: bool = False
    """Joins the two halves of an arc between rows."""

    def over(self, under: Style) -> Style:
        return Style(
            self.color or under.color,
            self.fill or under.fill,
            self.heavy or under.heavy,
            self.dashed or under.dashed,
            self.badge or under.badge,
            self.pin or under.pin,
            self.tag_color or under.tag_color,
            self.traced or under.traced,
        )


PLAIN = Style()


@dataclass
class Styles:
    nodes: dict[NodeId, Style] = field(default_factory=dict)
    arcs: dict[DrawnArc, Style] = field(default_factory=dict)

    def add_node(self, node: NodeId, style: Style) -> None:
        self.nodes[node] = style.over(self.nodes.get(node, PLAIN))

    def add_arc(self, arc: DrawnArc, style: Style) -> None:
        self.arcs[arc] = style.over(self.arcs.get(arc, PLAIN))
