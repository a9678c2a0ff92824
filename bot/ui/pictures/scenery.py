"""The lake that every picture is set on: sky, hills, and their reflection."""

from functools import lru_cache
from math import sin
from random import Random

from PIL import Image

from bot.ui.pictures import palette
from bot.ui.pictures.palette import Colour, Weather, faded
from bot.ui.pictures.pen import Pen, Point, Sprite, around

SUN_ACROSS = 0.6  # As a share of the width. The hills part here.
HILL_HEIGHTS = (0.52, 0.34, 0.17)  # As shares of the sky, from far to near.
CLOUDS = ((0.44, 0.56, 70), (0.76, 0.5, 90), (0.16, 0.36, 80), (0.62, 0.7, 46))  # x, y, length
MIRROR_NEAR, MIRROR_FAR = 10, 190  # How much of the sky the water reflects, out of 255.


def backdrop(size: tuple[int, int], horizon: int, weather: Weather = palette.SUNSET) -> Image.Image:
    """A fresh picture of the empty lake, to draw on."""
    return _lake(size, horizon, weather).copy()


@lru_cache(maxsize=16)
def glow(colour: Colour, radius: int, opacity: float = 1) -> Sprite:
    """A soft round light."""
    light = Image.new("RGBa", (2 * radius, 2 * radius), (*colour, 255))
    return Sprite(light, -radius, -radius).faded_outwards(lambda far: opacity * (1 - far) ** 2)


@lru_cache(maxsize=3)
def _lake(size: tuple[int, int], horizon: int, weather: Weather) -> Image.Image:
    width, height = size
    sky = _sky(width, horizon, weather)
    picture = Image.new("RGB", size)
    picture.paste(sky)
    picture.paste(_water(sky, height - horizon, weather), (0, horizon))
    return picture


def _gradient(size: tuple[int, int], colours: tuple[Colour, ...]) -> Image.Image:
    stops = Image.frombytes("RGB", (1, len(colours)), b"".join(map(bytes, colours)))
    between_ends = 0, 0.5, 1, len(colours) - 0.5
    column = stops.resize((1, size[1]), Image.Resampling.BILINEAR, between_ends)
    return column.resize(size, Image.Resampling.NEAREST)


def _sky(width: int, height: int, weather: Weather) -> Image.Image:
    sky = _gradient((width, height), weather.sky)
    random = Random(7)
    for _ in range(weather.stars):
        at = random.uniform(0, width), random.triangular(0, height * 0.7, 0)
        glow(palette.WHITE, random.choice((2, 2, 3, 4))).put(sky, at)
    if weather.sun:
        at = width * SUN_ACROSS, height * 0.8
        glow(weather.sun, height, 0.7).put(sky, at)
        sun = Pen(around(104, 104), height / 270)
        sun.disc((0, 0), 50, weather.sun)
        sun.sprite().put(sky, at)
    for across, down, length in CLOUDS:
        _cloud(length, weather.cloud).put(sky, (across * width, down * height))
    _hills(width, height, weather).put(sky, (0, height))
    return sky


def _cloud(length: int, colour: Colour) -> Sprite:
    pen = Pen(around(3 * length, 30), oversample=1)
    pen.oval((-length, -3, length, 3), faded(colour, 0.55))
    pen.oval((-length * 0.2, -9, length * 0.7, -2), faded(colour, 0.55))
    pen.oval((-length * 1.3, 4, 0, 8), faded(colour, 0.4))
    return pen.sprite(blur=1.2)


def _hills(width: int, sky_height: int, weather: Weather) -> Sprite:
    pen = Pen((0, -sky_height * max(HILL_HEIGHTS), width, 0), oversample=2)
    for layer, (share, colour) in enumerate(zip(HILL_HEIGHTS, weather.hills, strict=True)):
        random = Random(layer)
        ridge: list[Point] = []
        for x in range(0, width + 16, 16):
            valley = min(1, 0.12 + abs(x / width - SUN_ACROSS) * 2.6)
            peaks = 0.92 - 0.42 * abs(sin(x / 62 + layer * 2.1)) + random.uniform(-0.06, 0.06)
            ridge.append((x, -sky_height * share * valley * peaks))
        pen.shape([(0, 0), *ridge, (width, 0)], colour)
    return pen.sprite()


def _water(sky: Image.Image, depth: int, weather: Weather) -> Image.Image:
    size = sky.width, depth
    mirror = sky.resize(size, Image.Resampling.NEAREST).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    random = Random(3)
    for y in range(0, depth, 2):
        ripple = round(random.uniform(-1, 1) * (2 + y / 14))
        mirror.paste(mirror.crop((0, y, sky.width, y + 2)), (ripple, y))
    clearness = _gradient(size, ((MIRROR_FAR,) * 3, (70,) * 3, (MIRROR_NEAR,) * 3)).getchannel(0)
    water = Image.composite(mirror, _gradient(size, weather.water), clearness)
    _glints(size, weather).put(water)
    return water


def _glints(size: tuple[int, int], weather: Weather) -> Sprite:
    """Light on the ripples: a little everywhere, and a path of it under the sun."""
    width, depth = size
    pen = Pen((0, 0, width, depth), oversample=1)
    random = Random(5)

    def glint(x: float, y: float, colour: Colour, opacity: float) -> None:
        reach = random.uniform(5, 16) + y / 9
        pen.box((x - reach, y, x + reach, y + min(1, y // 90)), faded(colour, opacity))

    for _ in range(depth // 4):
        glint(random.uniform(0, width), random.randrange(depth), weather.sky[-1], 0.1)
    if weather.sun:
        for y in range(1, depth * 2 // 3, 4):
            x = width * SUN_ACROSS + random.uniform(-1, 1) * (14 + y / 3)
            glint(x, y, weather.sun, 0.8 * (1 - 1.5 * y / depth))
    return pen.sprite()
