"""How the selection and the workspace's marks look on words and arcs."""

from collections.abc import Collection, Mapping, Sequence

from workbench.drawing.graph import Graph
from workbench.drawing.style import Badge, Style, Styles
from workbench.gui.theme import Colors
from workbench.gui.workspace import Level, Mark
from workbench.treebank.sentence import NodeId

Marks = Mapping[str, Sequence[Mark]]

SEARCH_LAYER = "search"
"""Its messages are the names of a pattern's nodes, which are shown on the words themselves."""
DOUBT_LAYER, PIN_LAYER = "doubt", "pins"
"""These two show on single columns, and leave the word's background and the caption to the others."""

_ARC_COLUMNS = {"head", "deprel"}
_SEVERITY = {Level.INFO: 0, Level.WARNING: 1, Level.ERROR: 2}


def styled_marks(marks: Marks, colors: Colors) -> list[tuple[Mark, Style]]:
    """Each mark on a whole word with its look, the gravest last."""
    layers = (layer for layer in marks if layer not in (DOUBT_LAYER, PIN_LAYER))
    pairs = [(mark, _style(layer, mark, colors)) for layer in layers for mark in marks[layer]]
    return sorted(pairs, key=lambda pair: _SEVERITY[pair[0].level])


def _style(layer: str, mark: Mark, colors: Colors) -> Style:
    if mark.level is Level.ERROR:
        return Style(colors.error, colors.error_soft, badge=Badge("!", colors.error))
    if mark.level is Level.WARNING:
        return Style(colors.warning, colors.warning_soft, badge=Badge("i", colors.warning))
    if layer == SEARCH_LAYER:
        name = Badge(mark.message[:12], colors.match) if mark.message else None
        return Style(colors.match, colors.match_soft, heavy=True, badge=name)
    return Style(colors.changed, colors.changed_soft, heavy=True)


def diagram_styles(graph: Graph, marks: Marks, selection: Collection[NodeId], colors: Colors) -> Styles:
    styles = Styles()
    incoming = {arc.dependent: arc for arc in graph.drawn_arcs if not arc.below}
    card_of = graph.shown_as
    doubt = Style(colors.warning, dashed=True, badge=Badge("?", colors.warning))
    pin = Style(pin=colors.success)
    for mark in marks.get(PIN_LAYER, ()):
        if mark.node in incoming and _ARC_COLUMNS.intersection(mark.columns):
            styles.add_arc(incoming[mark.node], pin)
        if mark.node and not _ARC_COLUMNS.issuperset(mark.columns):
            styles.add_node(mark.node, pin)
    for mark in marks.get(DOUBT_LAYER, ()):
        if mark.node is None:
            continue
        about_arc, about_tag = _ARC_COLUMNS.intersection(mark.columns), set(mark.columns) - _ARC_COLUMNS
        if about_arc and mark.node in incoming:
            styles.add_arc(incoming[mark.node], doubt)
        if about_tag:
            styles.add_node(mark.node, Style(tag_color=colors.warning))
        # Doubt about what is folded or hidden shows on the card that stands for it.
        if (about_arc and mark.node not in incoming) or (about_tag and mark.node in card_of):
            styles.add_node(card_of.get(mark.node, mark.node), doubt)

    for arc in graph.arcs:
        if arc.dependent in selection:
            color, fill = (colors.enhanced, None) if arc.below else (colors.accent, colors.accent_soft)
            styles.add_arc(arc, Style(color, fill, heavy=True, traced=len(selection) == 1))
        elif arc.head in selection and not arc.below:
            styles.add_arc(arc, Style(colors.accent))
    for node in selection:
        styles.add_node(node, Style(fill=colors.accent_soft))

    for mark, style in styled_marks(marks, colors):
        if mark.node is not None:
            styles.add_node(card_of.get(mark.node, mark.node), Style(fill=style.fill, badge=style.badge))
            if mark.arc and mark.node in incoming:
                styles.add_arc(incoming[mark.node], Style(style.color, style.fill, style.heavy))

    for node in selection:
        styles.add_node(node, Style(colors.accent))
    return styles


def messages_about(node: NodeId, marks: Marks) -> list[str]:
    return [mark.message for layer in marks.values() for mark in layer if mark.node == node and mark.message]
