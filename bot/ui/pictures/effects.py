"""What marks an ending: fireworks, confetti, a trophy, or a storm."""

from functools import lru_cache
from random import Random

from PIL.Image import Image

from bot.ui.pictures import palette, scenery, shapes
from bot.ui.pictures.palette import CLEAR, DEEP_GOLD, GOLD, LAMPLIGHT, PARTY, WHITE, Colour, faded
from bot.ui.pictures.pen import Box, Pen, Point, Sprite, around

Firework = tuple[Point, int]  # Its centre and radius.


def put_fireworks(picture: Image, fireworks: tuple[Firework, ...]) -> None:
    for index, (at, radius) in enumerate(fireworks):
        colour = PARTY[index % len(PARTY)]
        scenery.glow(colour, radius, 0.6).put(picture, at)
        _firework(colour, radius).put(picture, at)


def put_confetti(picture: Image, area: Box, pieces: int) -> None:
    left, top, right, bottom = area
    random = Random(11)
    for index in range(pieces):
        at = random.uniform(left, right), random.uniform(top, bottom)
        _scrap(PARTY[index % len(PARTY)], index % 4 * 45 + 20).put(picture, at)


def put_rain(picture: Image) -> None:
    random = Random(13)
    for _ in range(picture.width // 8):
        at = random.uniform(0, picture.width), random.uniform(0, picture.height)
        _raindrop().put(picture, at)


def put_lightning(picture: Image, top: Point, height: int) -> None:
    scenery.glow(LAMPLIGHT, height * 2 // 3, 0.45).put(picture, (top[0], top[1] + height / 2))
    _bolt(height).put(picture, top)


@lru_cache
def trophy(height: int, base: Colour = palette.STONE) -> Sprite:
    """In gold, with (0, 0) at the middle of its foot."""
    pen = Pen((-54, -106, 54, 4), height / 100)
    for side in (-1, 1):
        for radius, fill in ((20, palette.INK), (18, DEEP_GOLD), (12, palette.INK), (10, CLEAR)):
            pen.disc((side * 31, -73), radius, fill)
    bowl = shapes.curve((31, -96), (33, -62), (22, -48), (5, -42))
    half = bowl + shapes.curve((5, -42), (3, -22), (18, -16))
    pen.stroke(shapes.mirrored(half), 4, palette.INK)
    pen.box((-37, -103, 37, -91), palette.INK, 6)
    pen.box((-28, -19, 28, 2), palette.INK, 5)
    pen.shape(shapes.mirrored(half), DEEP_GOLD)
    pen.shape([(x * 0.6 if x > 0 else x, y) for x, y in shapes.mirrored(half)], GOLD)
    pen.box((-35, -101, 35, -93), LAMPLIGHT, 4)
    pen.box((-10, -44, 10, -38), LAMPLIGHT, 3)
    pen.stroke(shapes.curve((-24, -86), (-24, -68), (-17, -58)), 3.5, LAMPLIGHT)
    pen.shape(shapes.placed(shapes.STAR, (0, -71), 14), WHITE)
    pen.box((-26, -17, 26, 0), base, 3)
    pen.box((-13, -12, 13, -5), LAMPLIGHT, 1)
    return pen.sprite()


@lru_cache
def crown(width: int) -> Sprite:
    """With (0, 0) at the middle of its rim."""
    pen = Pen((-60, -90, 60, 18), width / 100)
    outline = shapes.placed(shapes.CROWN, (0, -28), 46)
    pen.stroke([*outline, outline[0]], 7, palette.INK)
    pen.shape(outline, GOLD)
    pen.box((-36, -11, 36, 0), DEEP_GOLD)
    for tip in ((-46, -54), (0, -66), (46, -54)):
        pen.disc(tip, 7, LAMPLIGHT)
    pen.disc((0, -26), 7, palette.HIT)
    return pen.sprite(tilt=8)


@lru_cache
def _firework(colour: Colour, radius: int) -> Sprite:
    pen = Pen(around(216, 216), radius / 100, oversample=2)
    random = Random(radius)
    for sparks, start, end, turn in ((14, 48, 92, 0), (14, 22, 62, 13)):
        for spark in range(sparks):
            angle, reach = spark * 360 / sparks + turn, end * random.uniform(0.9, 1.06)
            tip = shapes.polar(reach, angle)
            sides = [shapes.polar(reach, angle + side * 200 / reach) for side in (-1, 1)]
            pen.shape([shapes.polar(start, angle), *sides], colour)
            pen.disc(tip, 4.2, colour if spark % 2 else WHITE)
    return pen.sprite()


@lru_cache
def _scrap(colour: Colour, tilt: int) -> Sprite:
    pen = Pen(around(16, 16))
    pen.box(around(11, 5), colour, 1)
    return pen.sprite(tilt)


@lru_cache
def _raindrop() -> Sprite:
    pen = Pen(around(14, 34))
    pen.stroke([(5, -15), (-5, 15)], 1.3, faded(WHITE, 0.26))
    return pen.sprite()


@lru_cache
def _bolt(height: int) -> Sprite:
    pen = Pen((-30, 0, 30, 100), height / 100)
    left_edge = (6, 0), (-14, 38), (-1, 36), (-17, 68), (-7, 66)
    right_edge = (7, 57), (-3, 59), (16, 26), (2, 28), (20, 0)
    pen.shape([*left_edge, (-18, 100), *right_edge], LAMPLIGHT)
    return pen.sprite()
