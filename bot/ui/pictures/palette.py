"""Every colour in the pictures."""

from typing import NamedTuple

Colour = tuple[int, int, int]
Paint = Colour | tuple[int, int, int, int]

CLEAR = (0, 0, 0, 0)
WHITE = (255, 255, 255)
PAPER = (255, 252, 243)
INK = (24, 18, 44)
SUITS = {"red": (214, 28, 52), "black": INK}

CARD_BACK = (40, 62, 168)
CARD_PATTERN = (104, 134, 232)
COURT_PAPER = (255, 238, 196)

SAFE = (22, 176, 104)
SAFE_GLOW = (110, 255, 184)
HIT = (236, 40, 58)
FLAME = (255, 138, 40)
VIOLET = (176, 72, 196)
GOLD = (255, 204, 58)
DEEP_GOLD = (222, 144, 26)
LAMPLIGHT = (255, 232, 164)
WRAPPING = (222, 44, 124)
WRAPPING_LIT = (255, 104, 156)
SEATS = ((72, 168, 248), (250, 140, 30))
MEDALS = (GOLD, (212, 220, 238), (226, 146, 92))
PARTY = (GOLD, (255, 104, 156), (92, 216, 255), SAFE_GLOW, (196, 148, 255))

STONE = (150, 92, 116)
STONE_LIT = (244, 178, 146)
STONE_SHADE = (66, 40, 84)
GRASS = (26, 78, 84)
GRASS_LIT = (62, 138, 112)
PINE = (14, 40, 58)
ROCK = (36, 28, 66)


class Weather(NamedTuple):
    sky: tuple[Colour, ...]  # From overhead down to the horizon.
    hills: tuple[Colour, ...]  # From far to near.
    water: tuple[Colour, ...]  # From the horizon to the near bank.
    cloud: Colour
    sun: Colour | None = None
    stars: int = 0


SUNSET = Weather(
    sky=((26, 22, 78), (74, 40, 122), (176, 68, 134), (252, 128, 106), (255, 204, 124)),
    hills=((168, 78, 134), (108, 52, 120), (56, 36, 94)),
    water=((112, 84, 160), (34, 58, 128), (12, 26, 72)),
    cloud=(255, 164, 150),
    sun=(255, 240, 184),
    stars=36,
)
NIGHT = Weather(
    sky=((8, 8, 36), (18, 18, 70), (44, 32, 112), (112, 58, 150)),
    hills=((58, 42, 122), (38, 30, 94), (20, 20, 64)),
    water=((50, 44, 126), (18, 26, 84), (8, 14, 46)),
    cloud=(104, 78, 172),
    stars=60,
)
STORM = Weather(
    sky=((14, 10, 24), (44, 18, 42), (112, 28, 50), (214, 66, 52)),
    hills=((92, 26, 48), (56, 20, 42), (26, 14, 32)),
    water=((84, 30, 54), (30, 20, 46), (10, 10, 26)),
    cloud=(20, 12, 28),
)
MIST = Weather(
    sky=((50, 58, 92), (92, 102, 136), (172, 174, 194)),
    hills=((136, 142, 170), (108, 116, 148), (78, 88, 122)),
    water=((128, 136, 166), (70, 82, 118), (36, 46, 78)),
    cloud=(196, 200, 216),
)


def faded(colour: Colour, opacity: float) -> Paint:
    return (*colour, round(255 * opacity))
