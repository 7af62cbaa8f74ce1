"""The curves that arcs follow."""

from itertools import pairwise

from workbench.drawing.shapes import Curve, Path, Point

CORNER = Point(24, 30)
_BEND = 0.62


def arch(start: Point, end: Point, top: float) -> Path:
    """From `start` straight to the height `top`, across, and straight to `end`, with round shoulders."""
    if start.x == end.x:
        return (Curve.line(start, end),)
    across = max(-CORNER.x, min(CORNER.x, (end.x - start.x) / 2))
    rising, falling = _shoulder(start, top, across), reverse(_shoulder(end, top, -across))
    return (*rising, Curve.line(rising[-1].end, falling[0].start), *falling)


def half_arch(foot: Point, end: Point) -> Path:
    """From `foot` straight to the height of `end`, and across to it."""
    rising = _shoulder(foot, end.y, max(-CORNER.x, min(CORNER.x, end.x - foot.x)))
    return (*rising, Curve.line(rising[-1].end, end))


def polyline(*corners: Point) -> Path:
    return tuple(Curve.line(start, end) for start, end in pairwise(corners))


def reverse(path: Path) -> Path:
    return tuple(Curve(*reversed(curve)) for curve in reversed(path))


def _shoulder(foot: Point, top: float, across: float) -> Path:
    rise = max(-CORNER.y, min(CORNER.y, top - foot.y))
    knee = Point(foot.x, top - rise)
    first, second = Point(foot.x, knee.y + _BEND * rise), Point(foot.x + (1 - _BEND) * across, top)
    return Curve.line(foot, knee), Curve(knee, first, second, Point(foot.x + across, top))
