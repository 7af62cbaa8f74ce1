"""A sentence's tree as LaTeX source for the tikz-dependency package."""

import re
from itertools import pairwise

from workbench.drawing.arcs import arc_layout
from workbench.drawing.graph import FIGURE, Detail, figure_graph
from workbench.drawing.metrics import estimated_width
from workbench.drawing.shapes import ArcShape, NodeShape
from workbench.treebank.sentence import NodeId, Sentence

_POINTS_PER_PIXEL = 0.55
_ESCAPES = {
    **{character: f"\\{character}" for character in "%$#_{}"},
    "&": r"\symbol{38}",  # \& separates the words of a deptext
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\symbol{34}}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "≠": r"\ensuremath{\neq}",
    "[": "{[}",  # after \& or \\ it would open an option
    **{chr(code): " " for code in (*range(32), 127)},
}
_LIGATURE = re.compile(r"([-,])(?=\1)")


def latex_text(text: str) -> str:
    """Source that LaTeX prints as exactly this text."""
    return _LIGATURE.sub(r"\1{}", text.translate(str.maketrans(_ESCAPES)))


def tikz_of(sentence: Sentence, detail: Detail = FIGURE) -> str:
    """One `dependency` environment. Heights and gaps come from the arc layout, so labels keep apart."""
    layout = arc_layout(figure_graph(sentence, detail), estimated_width)
    shapes = sorted(layout.nodes.values(), key=lambda shape: shape.box.left)
    place = {shape.node.id: number for number, shape in enumerate(shapes, start=1)}
    lines = [
        r"% Needs \usepackage{tikz-dependency}. Scripts other than Latin need XeLaTeX or LuaLaTeX.",
        r"\begin{dependency}[edge slant=2pt]",
        r"  \begin{deptext}",
        *(f"    {row} \\\\" for row in _rows(shapes)),
        r"  \end{deptext}",
        *(f"  {_edge(shape, place)}" for shape in layout.arcs),
    ]
    for token in sentence.multiwords:
        left, right = sorted((place[NodeId(token.first)], place[NodeId(token.last)]))
        lines.append(rf"  \wordgroup{{1}}{{{left}}}{{{right}}}{{token{left}}}")
    return "\n".join([*lines, "\\end{dependency}\n"])


def _rows(shapes: list[NodeShape]) -> list[str]:
    columns = [[_cell(shape, line) for line in range(len(shape.lines))] for shape in shapes]
    gaps = [(right.box.left - left.box.right) * _POINTS_PER_PIXEL for left, right in pairwise(shapes)]
    forms = columns[0][0] + "".join(
        rf" \&[{gap + 4:.0f}pt] {column[0]}" for gap, column in zip(gaps, columns[1:], strict=True)
    )
    lower_rows = range(1, max(map(len, columns)))
    return [forms, *(r" \& ".join(c[row] if row < len(c) else "{}" for c in columns) for row in lower_rows)]


def _cell(shape: NodeShape, line: int) -> str:
    text = latex_text(shape.lines[line][1].text)
    if line:
        return rf"\scriptsize {text}"
    return rf"\textit{{{text}}}" if shape.node.id.empty else text


def _edge(shape: ArcShape, place: dict[NodeId, int]) -> str:
    arc = shape.arc
    height = abs(shape.label.box.centre.y - shape.tip.y) * _POINTS_PER_PIXEL
    options = f"edge height={height:.0f}pt" + (", edge below, dashed" if arc.below else "")
    label = latex_text(arc.label)
    if arc.head not in place or arc.head == arc.dependent:
        return rf"\deproot[{options}]{{{place[arc.dependent]}}}{{{label}}}"
    return rf"\depedge[{options}]{{{place[arc.head]}}}{{{place[arc.dependent]}}}{{{label}}}"
