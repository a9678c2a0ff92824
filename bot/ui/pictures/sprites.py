"""Cards, markers and labels. Each is drawn once."""

from functools import cache
from math import cos, pi, sin

from bot.rules.cards import Card, colour
from bot.ui.pictures.canvas import (
    GOLD,
    INK,
    NAVY,
    PAPER,
    RED,
    SHADE,
    STITCH,
    Colour,
    Pen,
    Sprite,
    sprite,
)

Size = tuple[int, int]

_HEART = [
    (sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) / 15 - 0.15)
    for t in (step * pi / 32 for step in range(64))
]
_DIAMOND = [(0.0, -1.05), (0.8, 0.0), (0.0, 1.05), (-0.8, 0.0)]
_STEM = [(0.06, 0.1), (0.12, 0.7), (0.38, 1.0), (-0.38, 1.0), (-0.12, 0.7), (-0.06, 0.1)]
_SUITS = {
    "♥": [_HEART],
    "♦": [_DIAMOND],
    "♠": [[(x * 0.92, -y * 0.85 - 0.2) for x, y in _HEART], _STEM],
    "♣": [[(0.0, -0.5), (0.4, 0.2), (-0.4, 0.2)], _STEM],
}


def _suit(pen: Pen, suit: str, x: float, y: float, radius: float, ink: Colour) -> None:
    for outline in _SUITS[suit]:
        pen.shape([(x + dx * radius, y + dy * radius) for dx, dy in outline], ink)
    if suit == "♣":
        for dx, dy in ((0, -0.53), (-0.52, 0.2), (0.52, 0.2)):
            pen.disc(x + dx * radius, y + dy * radius, 0.46 * radius, ink)


def _blank(pen: Pen, width: int, height: int) -> None:
    pen.box((0, 0, width, height), width / 9, SHADE)
    pen.box((1, 0.5, width - 1, height - 2), width / 10, PAPER)


@cache
def face(card: Card, size: Size) -> Sprite:
    """One large rank and one large suit, which a phone can show where pips would blur."""
    width, height = size
    ink = RED if colour(card) == "red" else INK

    def paint(pen: Pen) -> None:
        _blank(pen, width, height)
        pen.text(width * 0.1, height * 0.41, card[:-1], height * 0.43, ink, anchor="ls")
        _suit(pen, card[-1], width * 0.62, height * 0.7, width * 0.27, ink)

    return sprite(width, height, paint)


@cache
def back(size: Size, ground: Colour = NAVY) -> Sprite:
    """An arched bridge over water, under a star."""
    width, height = size
    x, y, unit = width / 2, height / 2, width / 16

    def paint(pen: Pen) -> None:
        _blank(pen, width, height)
        pen.box((4, 3.5, width - 4, height - 5), width / 18, ground)
        pen.box((x - 5 * unit, y - unit, x + 5 * unit, y + 3.4 * unit), 0, PAPER)
        pen.disc(x, y + 3.6 * unit, 3.4 * unit, ground)
        pen.box((x - 5 * unit, y - 2.8 * unit, x + 5 * unit, y - 2.2 * unit), 0, PAPER)
        for post in (-4.7, -2.35, 0, 2.35, 4.7):
            pen.box((x + (post - 0.3) * unit, y - 2.5 * unit, x + (post + 0.3) * unit, y), 0, PAPER)
        for half, depth in ((4, 4.8), (2.2, 6.4)):
            top = y + depth * unit
            pen.box((x - half * unit, top, x + half * unit, top + 0.6 * unit), 0, PAPER)
        _suit(pen, "♦", x, y - 6.2 * unit, 1.7 * unit, PAPER)

    return sprite(width, height, paint)


@cache
def slot(size: Size) -> Sprite:
    return sprite(*size, lambda pen: pen.box((1, 1, size[0] - 1, size[1] - 1), 8, None, STITCH, 2))


@cache
def halo(size: Size, glow: Colour = GOLD) -> Sprite:
    """Goes under a card of this size."""
    width, height = size[0] + 8, size[1] + 8
    return sprite(width, height, lambda pen: pen.box((0, 0, width, height), width / 7, glow))


@cache
def pointer(downward: bool = True, fill: Colour = GOLD) -> Sprite:
    base, tip = (0, 16) if downward else (16, 0)
    return sprite(28, 16, lambda pen: pen.shape([(0, base), (28, base), (14, tip)], fill))


@cache
def flag() -> Sprite:
    def paint(pen: Pen) -> None:
        pen.box((0, 0, 3, 60), 1, PAPER)
        for column in range(4):
            for row in range(4):
                x, y = 3 + column * 7, 2 + row * 7
                pen.box((x, y, x + 7, y + 7), 0, PAPER if (column + row) % 2 else INK)

    return sprite(32, 60, paint)


@cache
def chip(fill: Colour, filled: bool) -> Sprite:
    def paint(pen: Pen) -> None:
        pen.box((0, 0, 28, 28), 14, fill if filled else None, PAPER if filled else fill, 3)

    return sprite(28, 28, paint)


@cache
def label(text: str, size: int, fill: Colour = PAPER) -> Sprite:
    width, height = round(size * 0.8 * len(text)) + 8, size + 8
    return sprite(width, height, lambda pen: pen.text(width / 2, height / 2, text, size, fill))
