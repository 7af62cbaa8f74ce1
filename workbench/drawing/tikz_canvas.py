"""Any figure as a TikZ picture."""

from collections.abc import Sequence

from workbench.drawing.figure import Figure
from workbench.drawing.paint import LINE
from workbench.drawing.shapes import Box, Curve, Point, Text
from workbench.drawing.style import Palette
from workbench.drawing.tikz import latex_text

_POINTS_PER_PIXEL = 0.5


def tikz_of_figure(figure: Figure) -> str:
    canvas = _TikzCanvas()
    figure.paint(canvas, Palette())
    colors = [rf"\definecolor{{ink{n}}}{{HTML}}{{{color[1:].upper()}}}" for color, n in canvas.colors.items()]
    return "\n".join(
        [
            r"% Needs \usepackage{tikz}. Scripts other than Latin need XeLaTeX or LuaLaTeX.",
            rf"\begin{{tikzpicture}}[x={_POINTS_PER_PIXEL}pt, y=-{_POINTS_PER_PIXEL}pt, inner sep=0]",
            *(f"  {line}" for line in (*colors, *canvas.lines)),
            "\\end{tikzpicture}\n",
        ]
    )


class _TikzCanvas:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.colors: dict[str, int] = {}

    def curve(self, path: Sequence[Curve], color: str, width: float, dashed: bool) -> None:
        steps = (
            f".. controls {_at(curve.control1)} and {_at(curve.control2)} .. {_at(curve.end)}"
            for curve in path
        )
        self.lines.append(
            rf"\path[{self._stroke(color, width, dashed)}] {_at(path[0].start)} {' '.join(steps)};"
        )

    def polygon(self, corners: Sequence[Point], color: str) -> None:
        self.lines.append(rf"\fill[{self._ink(color)}] {' -- '.join(map(_at, corners))} -- cycle;")

    def box(self, box: Box, radius: float, fill: str | None, outline: str | None, dashed: bool) -> None:
        options = [f"rounded corners={_points(min(radius, box.width / 2, box.height / 2))}"]
        options += [f"fill={self._ink(fill)}"] if fill else []
        options += [self._stroke(outline, LINE, dashed)] if outline else []
        self.lines.append(
            rf"\path[{', '.join(options)}] {_at(Point(*box[:2]))} rectangle {_at(Point(*box[2:]))};"
        )

    def text(self, text: Text, color: str) -> None:
        x, anchor = (text.box.left, "base west") if text.flush else (text.box.centre.x, "base")
        size = _points(text.font.size)
        font = rf"\sffamily\fontsize{{{size}}}{{{size}}}\selectfont" + r"\bfseries" * text.font.bold
        options = f"anchor={anchor}, text={self._ink(color)}, font={font}"
        self.lines.append(rf"\node[{options}] at {_at(Point(x, text.baseline))} {{{latex_text(text.text)}}};")

    def _ink(self, color: str) -> str:
        return f"ink{self.colors.setdefault(color, len(self.colors))}"

    def _stroke(self, color: str, width: float, dashed: bool) -> str:
        return f"draw={self._ink(color)}, line width={_points(width)}" + ", densely dashed" * dashed


def _at(point: Point) -> str:
    return f"({point.x:.1f},{point.y:.1f})"


def _points(pixels: float) -> str:
    return f"{pixels * _POINTS_PER_PIXEL:.2f}pt"
