"""Things that stand in the lake or beside it. Each has (0, 0) at the middle of its foot."""

from functools import lru_cache

from bot.ui.pictures import palette, shapes
from bot.ui.pictures.palette import GRASS, GRASS_LIT, INK, LAMPLIGHT, PAPER, ROCK, Colour, faded
from bot.ui.pictures.pen import Pen, Point, Sprite

_PINE_BOUGHS = (0.14, -0.68), (0.07, -0.69), (0.22, -0.38), (0.12, -0.4), (0.3, -0.08)
_PINE = shapes.mirrored([(0, -1), *_PINE_BOUGHS, (0.04, -0.1), (0.04, 0.1)])
LIGHTHOUSE_LAMP = 20, -211  # From the island's foot, at scale 1.


@lru_cache(maxsize=8)
def island(scale: float) -> Sprite:
    """The far side, with its lighthouse and the finishing flag."""
    pen = Pen((-110, -270, 170, 44), scale, oversample=2)
    pen.oval((-104, -14, 166, 26), faded(INK, 0.4))
    for y, reach in ((16, 20), (25, 14), (34, 8)):
        pen.stroke([(20 - reach, y), (20 + reach, y)], 3, faded(LAMPLIGHT, 0.55))
    for x, y, height in ((76, -48, 92), (108, -36, 70), (130, -22, 50)):
        _paint_pine(pen, (x, y), height)
    _paint_rock(pen)
    _paint_lighthouse(pen, (20, -56))
    _paint_flag(pen, (-58, -56))
    return pen.sprite()


@lru_cache
def bank(width: int, height: int) -> Sprite:
    """A grassy shore."""
    half = width / 2
    pen = Pen((-half, -height, half, 12), oversample=2)
    pen.oval((-half, -8, half, 10), faded(INK, 0.45))
    for drop, fill in ((0, GRASS_LIT), (5, GRASS)):
        slope = shapes.curve((0, drop - height), (half * 0.7, drop - height), (half - 4 - drop, 0))
        pen.shape(shapes.mirrored([*slope, (0, 4)]), fill)
    return pen.sprite()


@lru_cache
def pines(height: int) -> Sprite:
    pen = Pen((-70, -102, 70, 14), height / 100)
    for x, tree_height in ((-38, 68), (0, 100), (34, 80)):
        _paint_pine(pen, (x, 0), tree_height)
    return pen.sprite()


@lru_cache
def pier(width: int, arches: int) -> Sprite:
    """A stone stage on low arches. (0, 0) is the middle of its deck."""
    half, span = width / 2, (width - 12) / arches
    pen = Pen((-half - 4, -8, half + 4, 32), oversample=2)
    pen.box((-half, 12, half, 22), faded(INK, 0.35), 5)
    pen.box((-half + 2, 2, half - 2, 16), palette.STONE)
    for arch in range(arches):
        left = -half + 6 + arch * span
        outline = shapes.curve(
            (left + 5, 17), (left + 8, 2), (left + span - 8, 2), (left + span - 5, 17)
        )
        pen.shape(outline, faded(INK, 0.75))
    pen.box((-half - 2, -4, half + 2, 3), palette.STONE_LIT, 3)
    return pen.sprite()


@lru_cache
def plinth(width: int, height: int, trim: Colour) -> Sprite:
    half = width / 2
    pen = Pen((-half - 2, -height, half + 2, 2))
    pen.box((-half, -height + 4, half, 0), palette.CARD_BACK, 5)
    pen.box((-half, -height + 4, half, -height + 20), ROCK)
    pen.box((-half - 2, -height, half + 2, -height + 14), trim, 4)
    for side in (-1, 1):
        pen.shape(shapes.placed(shapes.SPARKLE, (side * (half - 16), -height / 2 + 7), 10), trim)
    return pen.sprite()


@lru_cache
def pawn(colour: Colour, height: int) -> Sprite:
    pen = Pen((-36, -104, 36, 6), height / 100)
    body = shapes.mirrored(shapes.curve((9, -60), (10, -26), (25, -12)))
    for edge, fill in ((3, INK), (0, colour)):
        pen.stroke(body, 2 * edge + 1, fill)
        pen.shape(body, fill)
        pen.disc((0, -79), 20 + edge, fill)
        pen.box((-19 - edge, -62 - edge, 19 + edge, -53 + edge), fill, 4 + edge)
        pen.box((-31 - edge, -15 - edge, 31 + edge, edge), fill, 6 + edge)
    pen.disc((-7, -86), 5, PAPER)
    return pen.sprite()


def _paint_pine(pen: Pen, at: Point, height: float) -> None:
    pen.shape(shapes.placed(_PINE, at, height), palette.PINE)


def _paint_rock(pen: Pen) -> None:
    landing = [(-98, 4), (-90, -34), (-78, -56)]
    pen.shape([*landing, (60, -56), (128, -30), (158, 4), (40, 11)], ROCK)
    pen.shape([*landing, (-44, -50), (-58, -22), (-52, 6)], palette.STONE_SHADE)
    tip = 142, -20
    crest = shapes.curve((-88, -50), (-60, -78), (90, -84), tip)
    pen.shape(crest + shapes.curve(tip, (60, -36), (-30, -26), (-88, -50)), GRASS_LIT)
    shade = shapes.curve((-70, -43), (20, -48), (90, -62), tip)
    pen.shape(shade + shapes.curve(tip, (60, -26), (-20, -22), (-70, -43)), GRASS)


def _paint_lighthouse(pen: Pen, at: Point) -> None:
    def band(low: float, high: float, half_low: float, half_high: float, fill: Colour) -> None:
        outline = shapes.mirrored([(half_high, -high), (half_low, -low)])
        pen.shape(shapes.placed(outline, at), fill)

    for stripe in range(5):
        fill = palette.HIT if stripe % 2 else PAPER
        band(stripe * 27, stripe * 27 + 27, 27 - stripe * 2.2, 24.8 - stripe * 2.2, fill)
    band(0, 20, 7, 6, ROCK)
    band(133, 142, 18, 25, ROCK)
    band(142, 168, 14, 14, LAMPLIGHT)
    band(168, 190, 22, 0, palette.HIT)


def _paint_flag(pen: Pen, at: Point) -> None:
    x, top = at[0], at[1] - 104
    square = 13
    pen.stroke([at, (x, top)], 4, PAPER)
    for column, wave in enumerate((0, -2, 1, 3)):
        for row in range(3):
            left, y = x + 2 + column * square, top + row * square + wave
            pen.box((left, y, left + square, y + square), INK if (row + column) % 2 else PAPER)
