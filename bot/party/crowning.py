"""A party's ending: the champion on the bridge, before the cards that won, and all the others."""

from functools import lru_cache
from itertools import cycle, pairwise

from PIL.Image import Image

from bot.rules.cards import Cards
from bot.ui.pictures import cards, effects, jpeg, palette, props, scenery, shapes, signs
from bot.ui.pictures.pen import Pen, Sprite

SIZE, HORIZON = (720, 440), 300
MIDDLE, DECK_Y = 360, 398
CHAMPION_HEIGHT, CROWN_WIDTH = 176, 84
# The cards fan out around a point under the champion's feet.
FAN_Y, FAN_RADIUS, FAN_DEGREES, CARD_HEIGHT = 440, 296, 19, 118
FIREWORKS = ((74, 170), 62), ((648, 164), 58)
FLAGS, MOST_PAWNS = 8, 19


def draw(players: int, crossing: Cards) -> bytes:
    """After a forfeit there is no crossing."""
    picture = scenery.backdrop(SIZE, HORIZON, palette.NIGHT)
    effects.put_fireworks(picture, FIREWORKS)
    scenery.glow(palette.GOLD, 240, 0.5).put(picture, (MIDDLE, 250))
    signs.rays(230).put(picture, (MIDDLE, 250))
    _bunting().put(picture)
    for place, card in enumerate(crossing):
        degrees = (place - (len(crossing) - 1) / 2) * FAN_DEGREES
        x, y = shapes.polar(FAN_RADIUS, degrees)
        cards.put_face(picture, card, (MIDDLE + x, FAN_Y + y), CARD_HEIGHT, -degrees)
    effects.put_confetti(picture, (0, 200, SIZE[0], DECK_Y), 24)
    props.pier(760, 9).put(picture, (MIDDLE, DECK_Y))
    _put_friends(picture, min(players - 1, MOST_PAWNS))
    props.pawn(palette.GOLD, CHAMPION_HEIGHT).put(picture, (MIDDLE, DECK_Y))
    effects.crown(CROWN_WIDTH).put(picture, (MIDDLE, DECK_Y - CHAMPION_HEIGHT * 0.9))
    return jpeg.encode(picture)


def _put_friends(picture: Image, count: int) -> None:
    """On both sides, from the outermost in."""
    height, gap = (104, 68) if count <= 8 else (72, 26)
    for index in reversed(range(count)):
        place, side = divmod(index, 2)
        x = (84 + gap * (place + 0.3)) * (1 if side else -1)
        colour = palette.PARTY[1 + (place + 2 * side) % (len(palette.PARTY) - 1)]
        props.pawn(colour, height).put(picture, (MIDDLE + x, DECK_Y))


@lru_cache
def _bunting() -> Sprite:
    pen, colours = Pen((0, 0, SIZE[0], 110), oversample=2), cycle(palette.PARTY)
    for left in (0, MIDDLE):
        shares = [n / FLAGS for n in range(FLAGS + 1)]
        string = [(left + MIDDLE * share, 4 + 130 * share * (1 - share)) for share in shares]
        for (x, y), (next_x, next_y) in pairwise(string):
            tip = (x + next_x) / 2, (y + next_y) / 2 + 36
            pen.shape([(x + 3, y), (next_x - 3, next_y), tip], next(colours))
        pen.stroke(string, 2, palette.PAPER)
    return pen.sprite()
