"""The BMES lattice of a character-based segmenter, and Viterbi's path through it."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.drawing.figure import Figure, column, flow, placed
from workbench.drawing.kit import Kit
from workbench.drawing.paint import HEAVY_LINE, LINE, Canvas
from workbench.drawing.shapes import Curve, Font, Point
from workbench.drawing.style import Palette

_TAGS = ("B  begins a word", "M  is in its middle", "E  ends it", "S  is a word alone")
_ENDS_A_WORD = (2, 3)
_IMPOSSIBLE = -1000
_LEFT, _TOP, _ACROSS, _DOWN = 140, 44, 92, 58
_NODE_WIDTH, _NODE_HEIGHT = 54, 42


@dataclass(frozen=True)
class Lattice:
    """Tables are indexed [character][tag]. The step after the last character shows the whole path."""

    characters: Sequence[str]
    own: Sequence[Sequence[float]]
    best: Sequence[Sequence[float]]
    before: Sequence[Sequence[int]]
    path: Sequence[int]

    @property
    def steps(self) -> int:
        return len(self.characters) + 1

    @property
    def words(self) -> list[str]:
        pairs = zip(self.characters, self.path, strict=True)
        return "".join(
            f"{character} " if tag in _ENDS_A_WORD else character for character, tag in pairs
        ).split()

    def figure(self, kit: Kit, step: int) -> Figure:
        is_done = step == len(self.characters)
        nodes = [(at, tag) for at in range(len(self.characters))[: step + 1] for tag in range(4)]
        nodes = [(at, tag) for at, tag in nodes if self.best[at][tag] > _IMPOSSIBLE]
        taken = set(enumerate(self.path)) if is_done else set()

        def draw_links(canvas: Canvas, palette: Palette) -> None:
            for at, tag in sorted((node for node in nodes if node[0]), key=taken.__contains__):
                start, end = _corner(at - 1, self.before[at][tag]), _corner(at, tag)
                line = Curve.line(Point(start.x + _NODE_WIDTH, start.y + 21), Point(end.x, end.y + 21))
                is_taken = (at, tag) in taken
                canvas.curve(
                    [line],
                    palette.accent if is_taken else palette.faint,
                    HEAVY_LINE if is_taken else LINE,
                    False,
                )

        items = [(0.0, 0.0, Figure.drawn(0, 0, draw_links))]
        items += [
            (0, _corner(0, tag).y + 11, kit.text(name, Font.LABEL, "muted")) for tag, name in enumerate(_TAGS)
        ]
        for at, character in enumerate(self.characters):
            items.append(
                (
                    _corner(at, 0).x,
                    0,
                    kit.text(character[:4], Font.COMPONENT, flush=False).within(_NODE_WIDTH, 0),
                )
            )
        for at, tag in nodes:
            texts = (
                (f"{self.best[at][tag]:z.1f}", Font.TAG, "text"),
                (f"{self.own[at][tag]:+z.1f}", Font.NUMBER, "muted"),
            )
            node = column([kit.text(*text, flush=False).within(_NODE_WIDTH, 0) for text in texts]).within(
                0, _NODE_HEIGHT
            )
            ink = "accent" if (at, tag) in taken else "success" if at == step else ""
            items.append(
                (
                    *_corner(at, tag),
                    node.framed(f"{ink}_soft", ink) if ink else node.framed("panel", "border"),
                )
            )
        if is_done:
            text = (
                "The links lead back from the best tag that can end a word. "
                "E and S then mark where words end."
            )
        else:
            text = (
                f"Each tag of “{self.characters[step]}” keeps only its best link to the character before. "
                "The bold number scores that whole path, "
                "and the small one is the network's score for the tag."
            )
        result = (
            flow([kit.chip(word, "accent") for word in self.words], kit.width, 6) if is_done else Figure()
        )
        explanation = kit.paragraph(text).within(0, 2 * Font.PROSE.line_height, 0, 0)
        return column([kit.text("Viterbi's algorithm", Font.HEADING), explanation, placed(items), result], 10)


def _corner(at: int, tag: int) -> Point:
    return Point(_LEFT + at * _ACROSS, _TOP + tag * _DOWN)
