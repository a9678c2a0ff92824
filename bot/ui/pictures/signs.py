"""Signs that say what happened. Each has a shape of its own, so none depends on its colour."""

from functools import lru_cache
from random import Random
from typing import Literal

from bot.ui.pictures import palette, shapes
from bot.ui.pictures.palette import GOLD, INK, WHITE, Colour, faded
from bot.ui.pictures.pen import Pen, Sprite, around

Badge = Literal["tick", "cross", "star", "stop", "shuffle"]

BURST_SPIKES = 15
RAYS = 16


@lru_cache
def badge(kind: Badge, radius: int) -> Sprite:
    pen = Pen(around(70, 70), radius / 30)
    fills = {"tick": palette.SAFE, "cross": palette.HIT, "star": GOLD}
    pen.disc((0, 0), 33, faded(INK, 0.6))
    pen.disc((0, 0), 30, WHITE)
    pen.disc((0, 0), 26, fills.get(kind, INK))
    match kind:
        case "tick":
            pen.stroke([(-13, 1), (-4, 11), (13, -10)], 8, WHITE)
        case "cross":
            pen.stroke([(-10, -10), (10, 10)], 8, WHITE)
            pen.stroke([(-10, 10), (10, -10)], 8, WHITE)
        case "star":
            pen.shape(shapes.placed(shapes.STAR, (0, 1), 21), INK)
        case "stop":
            pen.box(around(24, 24), WHITE, 3)
        case "shuffle":
            for y in (-8, 8):
                pen.stroke([(-17, y), (-9, y), (2, -y), (10, -y)], 4.5, WHITE)
                pen.shape([(9, y - 7), (19, y), (9, y + 7)], WHITE)
    return pen.sprite()


@lru_cache
def burst(width: int, height: int) -> Sprite:
    """The jagged blast behind a hit."""
    pen = Pen(around(width, height), oversample=2)
    random = Random(4)
    outline = []
    for x, y in shapes.star(BURST_SPIKES, 0.74):
        reach = random.uniform(0.9, 1) / 2
        outline.append((x * width * reach, y * height * reach))
    for scale, fill in ((1, GOLD), (0.93, palette.FLAME), (0.83, palette.HIT)):
        pen.shape(shapes.placed(outline, (0, 0), scale), fill)
    return pen.sprite()


@lru_cache(maxsize=8)
def rays(radius: int) -> Sprite:
    """Beams of gold that fade outwards, to go behind a triumph."""
    pen = Pen(around(2 * radius, 2 * radius), oversample=2)
    pen.disc((0, 0), radius, faded(palette.VIOLET, 0.8))
    for ray in range(RAYS):
        edges = [shapes.polar(radius, (ray + side) * 360 / RAYS) for side in (-0.22, 0.22)]
        pen.shape([(0, 0), *edges], GOLD)
    return pen.sprite().faded_outwards(lambda distance: min(1, 2 * (1 - distance)) ** 1.5)


@lru_cache(maxsize=32)
def number(value: int, size: int) -> Sprite:
    """White digits with a dark edge, which show against any sky."""
    pen = Pen(around(size * (0.6 * len(str(value)) + 0.3), size), oversample=2)
    pen.text((0, 0), str(value), size, INK, spread=size / 24)
    pen.text((0, 0), str(value), size, WHITE)
    return pen.sprite()


@lru_cache
def gain(count: int) -> Sprite:
    """A tag in the gold of the new cards, such as +3."""
    pen = Pen(around(104, 64))
    pen.box(around(100, 60), faded(INK, 0.7), 30)
    pen.box(around(94, 54), GOLD, 27)
    pen.text((-1, 0), f"+{count}", 46 if count < 10 else 38, INK)
    return pen.sprite()


@lru_cache
def token(value: int, colour: Colour, radius: int, *, lit: bool) -> Sprite:
    """A number on a disc: solid when it is lit, and otherwise only a ring."""
    pen = Pen(around(64, 64), radius / 30)
    pen.disc((0, 0), 30, WHITE if lit else colour)
    pen.disc((0, 0), 26.5, colour if lit else faded(INK, 0.85))
    pen.text((0, 0), str(value), 42, INK if lit else WHITE)
    return pen.sprite()


@lru_cache
def score_star(colour: Colour, *, earned: bool) -> Sprite:
    """A crossing: a solid star once it is made, and a hollow one until then."""
    pen = Pen(around(52, 52))
    outline = shapes.placed(shapes.STAR, (0, 1), 19 if earned else 14)
    pen.shape(outline, colour if earned else faded(INK, 0.85))
    pen.stroke([*outline, outline[0]], 3 if earned else 2, WHITE if earned else colour)
    return pen.sprite()
