"""The stone bridge of the line game, and where its cards stand as it runs into the distance.

Everything on it has a scale: 1 at the first card, and falling to 0 at the vanishing point.
"""

from functools import lru_cache
from math import cos, pi, sin
from typing import NamedTuple

from bot.ui.pictures import palette
from bot.ui.pictures.palette import CLEAR, INK, LAMPLIGHT, faded
from bot.ui.pictures.pen import Pen, Point, Sprite

HORIZON = 172
FIRST_X, VANISHING_X = 318, 800
NEAREST, FARTHEST = 1.42, 0.16  # The scales between which the stonework is drawn.
# Sizes at scale 1.
WATER_DROP, DECK_HEIGHT, ARCH_HEIGHT, CARD_HEIGHT = 164, 56, 38, 108
ARCH_SHRINK = 0.85  # Each arch's scale over that of the one before.
# The longest bridge ends near this scale, and one of HALFWAY_CARDS gets half way there.
END_SCALE, HALFWAY_CARDS = 0.25, 4.6


class Spot(NamedTuple):
    centre: Point
    height: int


def point(scale: float, above_water: float = 0) -> Point:
    x = VANISHING_X - (VANISHING_X - FIRST_X) * scale
    return x, HORIZON + (WATER_DROP - above_water) * scale


def end_scale(length: int) -> float:
    """The scale just past the last card. Each card pushes it further off, but never out of view."""
    return END_SCALE + (1 - END_SCALE) * HALFWAY_CARDS / (HALFWAY_CARDS + length)


def spots(length: int) -> list[Spot]:
    """Where each card stands, nearest first."""
    scales = [end_scale(length) ** (place / length) for place in range(length)]
    return [
        # Even heights, so that bridges of all lengths share a few sprites.
        Spot(point(scale, DECK_HEIGHT + CARD_HEIGHT / 2), 2 * round(CARD_HEIGHT * scale / 2))
        for scale in scales
    ]


@lru_cache
def stonework() -> Sprite:
    """The whole bridge and its reflection, in the picture's own coordinates."""
    (left, bottom), (right, _) = point(NEAREST), point(FARTHEST)
    pen = Pen((left, HORIZON, right, bottom), oversample=2)

    def band(low: float, high: float) -> list[Point]:
        return [
            point(NEAREST, low),
            point(NEAREST, high),
            point(FARTHEST, high),
            point(FARTHEST, low),
        ]

    pen.shape(band(-DECK_HEIGHT * 0.8, 0), faded(INK, 0.42))
    pen.shape(band(0, DECK_HEIGHT), palette.STONE)
    pen.shape(band(DECK_HEIGHT - 11, DECK_HEIGHT), palette.STONE_SHADE)
    pen.shape(band(DECK_HEIGHT - 7, DECK_HEIGHT + 5), palette.STONE_LIT)
    scale = NEAREST
    while scale * ARCH_SHRINK > FARTHEST:
        _paint_arch(pen, scale, scale * ARCH_SHRINK)
        scale *= ARCH_SHRINK
    return pen.sprite()


def _paint_arch(pen: Pen, near: float, far: float) -> None:
    def opening(start: float, end: float, height: float) -> list[Point]:
        middle, reach = (start + end) / 2, (end - start) / 2
        angles = [pi * step / 16 for step in range(17)]
        return [
            point(near + (far - near) * (middle - reach * cos(angle)), height * sin(angle))
            for angle in angles
        ]

    pen.shape(opening(0.08, 0.92, ARCH_HEIGHT + 4), palette.STONE_LIT)
    pen.shape(opening(0.12, 0.88, ARCH_HEIGHT), palette.STONE_SHADE)
    pen.shape(opening(0.12, 0.72, ARCH_HEIGHT - 5), CLEAR)
    pen.shape(opening(0.12, 0.88, -ARCH_HEIGHT * 0.8), CLEAR)
    pen.disc(point(far, 34), 4 * far, LAMPLIGHT)
    for depth, reach in ((10, 8), (18, 6), (26, 3)):
        x, y = point(far, -depth)
        pen.stroke([(x - reach * far, y), (x + reach * far, y)], 2 * far, faded(LAMPLIGHT, 0.6))
