"""Playing cards of any height, each drawn around its centre."""

from functools import lru_cache
from typing import Literal

from PIL.Image import Image

from bot.rules.cards import Card, colour, weight
from bot.ui.pictures import palette, shapes
from bot.ui.pictures.palette import CLEAR, INK, PAPER, Colour, faded
from bot.ui.pictures.pen import Pen, Point, Sprite, around

# A card is designed at this size and scaled to the height asked for.
WIDTH, HEIGHT, CORNER = 100, 140, 10
# Below this height a face has only a large rank and a large suit.
DETAILED_HEIGHT = 150

Back = Literal["plain", "new", "ghost", "unknown"]


def put_face(picture: Image, card: Card, at: Point, height: int, tilt: float = 0) -> None:
    """Faces are pasted in layers, so that 52 cards share a few sprites."""
    ink = palette.SUITS[colour(card)]
    _blank(weight(card) > 0, height, tilt).put(picture, at)
    _suit(card[-1], ink, height, tilt).put(picture, at)
    _rank(card[:-1], ink, height, tilt).put(picture, at)


def put_back(picture: Image, at: Point, height: int, back: Back = "plain", tilt: float = 0) -> None:
    """A face-down card: plain, just added, yet to be added, or waiting to be guessed."""
    _back(back, height, tilt).put(picture, at)


@lru_cache
def halo(light: Colour, height: int, tilt: float = 0) -> Sprite:
    """A glow to go behind a card."""
    pen = Pen(around(WIDTH + 70, HEIGHT + 64), height / HEIGHT, oversample=1)
    pen.box(around(WIDTH + 14, HEIGHT + 14), light, CORNER + 6)
    return pen.sprite(tilt, blur=6)


@lru_cache
def frame(fill: Colour, height: int) -> Sprite:
    """A thick border to go behind a card that may be flipped."""
    pen = Pen(around(WIDTH + 34, HEIGHT + 34), height / HEIGHT)
    pen.box(around(WIDTH + 30, HEIGHT + 30), palette.WHITE, CORNER + 14)
    pen.box(around(WIDTH + 23, HEIGHT + 23), fill, CORNER + 11)
    return pen.sprite()


def _pen(height: int, tilt: float) -> Pen:
    margin = 6 + 2.4 * abs(tilt)
    return Pen(around(WIDTH + margin, HEIGHT + margin), height / HEIGHT)


def _paint_paper(pen: Pen) -> None:
    pen.box(around(WIDTH + 4, HEIGHT + 4), faded(INK, 0.7), CORNER + 2)
    pen.box(around(WIDTH, HEIGHT), PAPER, CORNER)


@lru_cache
def _blank(hit: bool, height: int, tilt: float) -> Sprite:
    pen = _pen(height, tilt)
    _paint_paper(pen)
    if hit:
        pen.box(around(WIDTH - 6, HEIGHT - 6), palette.DEEP_GOLD, CORNER - 3)
        pen.box(around(WIDTH - 9, HEIGHT - 9), palette.COURT_PAPER, CORNER - 4)
    if hit and height >= DETAILED_HEIGHT:
        pen.shape(shapes.placed(shapes.CROWN, (24, -41), 15), palette.DEEP_GOLD)
    return pen.sprite(tilt)


@lru_cache
def _suit(suit: str, ink: Colour, height: int, tilt: float) -> Sprite:
    pen = _pen(height, tilt)
    at, size = ((5, 24), 34) if height >= DETAILED_HEIGHT else ((0, 32), 29)
    for outline in shapes.SUITS[suit]:
        pen.shape(shapes.placed(outline, at, size), ink)
    return pen.sprite(tilt)


@lru_cache(maxsize=256)
def _rank(rank: str, ink: Colour, height: int, tilt: float) -> Sprite:
    pen = _pen(height, tilt)
    if height >= DETAILED_HEIGHT:
        pen.text((-34 + 11 * len(rank), -39), rank, 52, ink)
    else:
        pen.text((0, -33), rank, 70, ink)
    return pen.sprite(tilt)


@lru_cache
def _back(back: Back, height: int, tilt: float) -> Sprite:
    pen = _pen(height, tilt)
    painters = {
        "plain": _paint_plain,
        "new": _paint_new,
        "ghost": _paint_ghost,
        "unknown": _paint_unknown,
    }
    painters[back](pen)
    return pen.sprite(tilt)


def _paint_panel(pen: Pen, fill: Colour) -> None:
    _paint_paper(pen)
    pen.box(around(WIDTH - 12, HEIGHT - 12), fill, CORNER - 4)


def _paint_new(pen: Pen) -> None:
    _paint_panel(pen, palette.GOLD)
    pen.shape(shapes.placed(shapes.SPARKLE, (0, 0), 42), INK)


def _paint_unknown(pen: Pen) -> None:
    """Half red and half black, under a question mark."""
    _paint_panel(pen, palette.SUITS["black"])
    upper_half = [(-44, -58), (-38, -64), (38, -64), (42, -62), (-42, 62), (-44, 58)]
    pen.shape(upper_half, palette.SUITS["red"])
    pen.text((0, 0), "?", 112, PAPER)


def _paint_plain(pen: Pen) -> None:
    """A suspension bridge between two diamonds."""
    _paint_panel(pen, palette.CARD_BACK)
    pen.box(around(WIDTH - 22, HEIGHT - 22), palette.CARD_PATTERN, 4)
    pen.box(around(WIDTH - 26, HEIGHT - 26), palette.CARD_BACK, 3)
    for y in (-40, 40):
        pen.shape(shapes.placed(shapes.SUITS["♦"][0], (0, y), 11), palette.CARD_PATTERN)
    pen.stroke(shapes.curve((-17, -17), (0, 18), (17, -17)), 2.5, palette.LAMPLIGHT)
    for side in (-1, 1):
        cable = shapes.curve((side * 17, -17), (side * 22, 0), (side * 32, 8))
        pen.stroke(cable, 2.5, palette.LAMPLIGHT)
        pen.stroke([(side * 17, -19), (side * 17, 19)], 4.5, PAPER)
    pen.stroke([(-32, 9), (32, 9)], 4.5, PAPER)


def _paint_ghost(pen: Pen) -> None:
    """A dashed outline round a plus."""
    pen.box(around(WIDTH, HEIGHT), palette.GOLD, CORNER)
    for y in (-40, 0, 40):
        pen.box((-WIDTH, y - 6, WIDTH, y + 6), CLEAR)
    for x in (-18, 18):
        pen.box((x - 6, -HEIGHT, x + 6, HEIGHT), CLEAR)
    pen.box(around(WIDTH - 16, HEIGHT - 16), faded(INK, 0.62), CORNER - 5)
    pen.box(around(44, 11), palette.GOLD)
    pen.box(around(11, 44), palette.GOLD)
