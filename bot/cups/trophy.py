"""A cup's ending: the trophy above a crowd, with a pawn for each of the other entrants."""

from math import ceil

from PIL.Image import Image

from bot.ui.pictures import effects, jpeg, palette, props, scenery, signs

SIZE, HORIZON = (720, 440), 250
MIDDLE, FLOOR_Y = 360, 416
PLINTH_WIDTH, PLINTH_HEIGHT, TROPHY_HEIGHT = 170, 104, 250
FIREWORKS = ((104, 100), 68), ((620, 92), 62)
# The crowd stands on both sides of the plinth, in rows of up to this many.
IN_A_ROW = 8


def draw(entrants: int) -> bytes:
    picture = scenery.backdrop(SIZE, HORIZON, palette.NIGHT)
    effects.put_fireworks(picture, FIREWORKS)
    top = FLOOR_Y - PLINTH_HEIGHT
    scenery.glow(palette.GOLD, 230, 0.5).put(picture, (MIDDLE, top - TROPHY_HEIGHT * 0.6))
    signs.rays(196).put(picture, (MIDDLE, top - TROPHY_HEIGHT * 0.6))
    props.bank(1100, 130).put(picture, (MIDDLE, SIZE[1] + 6))
    beaten = entrants - 1
    for side, count in ((-1, ceil(beaten / 2)), (1, beaten // 2)):
        _put_crowd(picture, side, count, few=beaten <= IN_A_ROW)
    props.plinth(PLINTH_WIDTH, PLINTH_HEIGHT, palette.GOLD).put(picture, (MIDDLE, FLOOR_Y))
    signs.number(entrants, 68).put(picture, (MIDDLE, FLOOR_Y - PLINTH_HEIGHT / 2 + 8))
    effects.trophy(TROPHY_HEIGHT, palette.CARD_BACK).put(picture, (MIDDLE, top))
    effects.put_confetti(picture, (0, 0, SIZE[0], top), 24)
    return jpeg.encode(picture)


def _put_crowd(picture: Image, side: int, count: int, *, few: bool) -> None:
    """From the back row to the front. A few stand larger, and further apart."""
    height, gap = (88, 62) if few else (58, 31)
    for index in reversed(range(count)):
        row, place = divmod(index, IN_A_ROW)
        x = PLINTH_WIDTH / 2 + gap * (place + 0.8 + row % 2 / 2 - row / 8)
        colour = palette.PARTY[(index + row + side) % len(palette.PARTY)]
        props.pawn(colour, height - 3 * row).put(picture, (MIDDLE + side * x, FLOOR_Y - 22 * row))
