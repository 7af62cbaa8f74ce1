"""The curves that arcs follow."""

from itertools import pairwise

from workbench.drawing.shapes import Curve, Path, Point

CORNER = Point(24, 30)
_BEND = 0.62


def arch(start: Point, end: Point, top: float) -> Path:
    """From `start` straight to the height `top`, across, and straight to `end`, with round shoulders."""
    if start.x == end.x:
        return (Curve.line(start, end),)
    across = _within((end.x - start.x) / 2, CORNER.x)
    (knee, a, b, shoulder), (far_knee, d, c, far_shoulder) = (
        _bend(start, top, across),
        _bend(end, top, -across),
    )
    return (
        Curve(start, start, knee, knee),
        Curve(knee, a, b, shoulder),
        Curve(shoulder, shoulder, far_shoulder, far_shoulder),
        Curve(far_shoulder, c, d, far_knee),
        Curve(far_knee, far_knee, end, end),
    )


def half_arch(foot: Point, end: Point) -> Path:
    """From `foot` straight to the height of `end`, and across to it."""
    bend = Curve(*_bend(foot, end.y, _within(end.x - foot.x, CORNER.x)))
    return Curve.line(foot, bend.start), bend, Curve.line(bend.end, end)


def polyline(*corners: Point) -> Path:
    return tuple(Curve.line(start, end) for start, end in pairwise(corners))


def reverse(path: Path) -> Path:
    return tuple(Curve(*reversed(curve)) for curve in reversed(path))


def _bend(foot: Point, top: float, across: float) -> tuple[Point, Point, Point, Point]:
    """The control points of the turn from a leg to the level `top`."""
    x, rise = foot.x, _within(top - foot.y, CORNER.y)
    knee = top - rise
    return (
        Point(x, knee),
        Point(x, knee + _BEND * rise),
        Point(x + (1 - _BEND) * across, top),
        Point(x + across, top),
    )


def _within(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value
