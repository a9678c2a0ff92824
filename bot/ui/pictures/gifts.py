"""Gifts: a stake that grows, and a present on its way from one player to another."""

from functools import lru_cache

from PIL.Image import Image

from bot.rules.line import STAKES
from bot.ui.pictures import effects, palette, props, scenery, shapes, signs
from bot.ui.pictures.palette import DEEP_GOLD, GOLD, INK, WHITE, faded
from bot.ui.pictures.pen import Pen, Point, Sprite

# The foot and the width of each stake's present.
LADDER = ((304, 116), 52), ((376, 116), 66), ((468, 116), 88)
GIVEN_AT, GIVEN_WIDTH, GIVEN_TILT = (140, 212), 150, -9
GIVER_AT, RECEIVER_AT, PAWN_HEIGHT = (42, 346), (220, 350), 104
ARROW_AT = 130, 292


def put_stake(picture: Image, stake: int) -> None:
    """The present that is held shines. Those still to be earned are outlines."""
    for value, (at, width) in zip(STAKES, LADDER, strict=True):
        if value == stake:
            put_held(picture, value, at, width)
        else:
            present(value if value > stake else 0, width, earned=value < stake).put(picture, at)


def put_held(picture: Image, value: int, foot: Point, width: int) -> None:
    signs.rays(width).put(picture, (foot[0], foot[1] - width * 0.48))
    present(value, width).put(picture, foot)


def put_given(picture: Image, value: int) -> None:
    """In the place of the card just turned."""
    middle = GIVEN_AT[0], GIVEN_AT[1] - GIVEN_WIDTH / 2
    signs.rays(195).put(picture, middle)
    effects.put_confetti(picture, (0, 0, 260, 250), 18)
    scenery.glow(palette.LAMPLIGHT, 66).put(picture, (RECEIVER_AT[0], RECEIVER_AT[1] - 52))
    for at, colour in zip((GIVER_AT, RECEIVER_AT), palette.SEATS, strict=True):
        props.pawn(colour, PAWN_HEIGHT).put(picture, at)
    _arrow().put(picture, ARROW_AT)
    present(value, GIVEN_WIDTH, GIVEN_TILT).put(picture, GIVEN_AT)


@lru_cache(maxsize=32)
def present(value: int, width: int, tilt: float = 0, *, earned: bool = True) -> Sprite:
    """With its worth on it, if any, and (0, 0) at the middle of its foot."""
    pen = Pen((-80, -136, 80, 16), width / 100)
    edge, hollow = INK if earned else WHITE, faded(INK, 0.7)
    box, lid = (palette.WRAPPING, palette.WRAPPING_LIT) if earned else (hollow, hollow)
    for side in (-1, 1):
        loop = shapes.curve((0, -92), (side * 22, -146), (side * 70, -96), (0, -92))
        pen.stroke(loop, 15, edge)
        pen.stroke(loop, 8, GOLD if earned else box)
    pen.box((-48, -76, 48, 4), edge, 10)
    pen.box((-44, -72, 44, 0), box, 7)
    pen.box((-54, -95, 54, -68), edge, 9)
    pen.box((-50, -91, 50, -72), lid, 6)
    if earned:
        pen.box((-9, -91, 9, -72), GOLD)
        pen.box((-9, -68, 9, 0), box if value else DEEP_GOLD)
    if value:
        size = 70 if value < 10 else 56
        pen.text((0, -34), str(value), size, INK, spread=3)
        pen.text((0, -34), str(value), size, WHITE)
    return pen.sprite(tilt)


@lru_cache
def _arrow() -> Sprite:
    pen = Pen((-64, -50, 64, 30))
    path = shapes.curve((-50, 6), (-10, -40), (34, -8))
    head: list[Point] = [(24, 8), (54, 8), (44, -22), (24, 8)]
    for width, fill in ((6, INK), (0, WHITE)):
        pen.stroke(path, 9 + width, fill)
        pen.stroke(head, 2 + width, fill)
        pen.shape(head, fill)
    return pen.sprite()
