"""Outlines as lists of points, for a pen to fill. None has a colour or a place of its own."""

from collections.abc import Iterable
from itertools import pairwise
from math import cos, radians, sin

from bot.ui.pictures.pen import Point

CURVE_STEPS = 12


def polar(radius: float, degrees: float) -> Point:
    """A point this far from (0, 0), clockwise from straight up."""
    return radius * sin(radians(degrees)), -radius * cos(radians(degrees))


def placed(points: Iterable[Point], at: Point, scale: float = 1) -> list[Point]:
    return [(at[0] + x * scale, at[1] + y * scale) for x, y in points]


def mirrored(right_half: list[Point]) -> list[Point]:
    return right_half + [(-x, y) for x, y in reversed(right_half)]


def curve(*controls: Point) -> list[Point]:
    """A Bézier curve from the first point to the last, pulled towards those between."""

    def along(share: float) -> Point:
        points = list(controls)
        while len(points) > 1:
            points = [
                (x + (next_x - x) * share, y + (next_y - y) * share)
                for (x, y), (next_x, next_y) in pairwise(points)
            ]
        return points[0]

    return [along(step / CURVE_STEPS) for step in range(CURVE_STEPS + 1)]


def star(spikes: int, inner: float) -> list[Point]:
    """Its tips are at radius 1 and its notches at `inner`."""
    return [polar(inner if n % 2 else 1, n * 180 / spikes) for n in range(2 * spikes)]


def circle(at: Point, radius: float) -> list[Point]:
    return placed((polar(radius, degrees) for degrees in range(0, 360, 10)), at)


_HEART = mirrored(
    curve((0, -0.5), (0.18, -1.1), (0.98, -1.02), (0.96, -0.32))
    + curve((0.96, -0.32), (0.94, 0.18), (0.3, 0.52), (0, 1))
)
_STEM = mirrored(curve((0.07, -0.1), (0.06, 0.75), (0.38, 1)))
_CLUB_LEAVES = [circle(at, 0.45) for at in ((0, -0.54), (-0.51, 0.2), (0.51, 0.2))]
_DIAMOND = mirrored(
    curve((0, -1.05), (0.34, -0.46), (0.8, 0)) + curve((0.8, 0), (0.34, 0.46), (0, 1.05))
)

# Each suit is one or more outlines that fit within about 1 of (0, 0).
SUITS: dict[str, list[list[Point]]] = {
    "♥": [_HEART],
    "♦": [_DIAMOND],
    "♠": [[(x * 0.94, -y * 0.86 - 0.19) for x, y in _HEART], _STEM],
    "♣": [*_CLUB_LEAVES, circle((0, 0), 0.27), _STEM],
}
SPARKLE = star(4, 0.3)
STAR = star(5, 0.46)
CROWN = mirrored([(0, -0.8), (0.42, -0.02), (1, -0.55), (0.76, 0.6)])
