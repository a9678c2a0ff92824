"""The palette, and drawing smooth sprites in it.

A palette PNG is several times quicker to encode than RGB. The palette holds the blends between
colours that touch, so edges stay smooth.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
Point = tuple[float, float]

FELT = (24, 104, 68)
SHADE = (14, 72, 46)
STITCH = (72, 148, 108)
WOOD = (112, 68, 36)
PAPER = (252, 250, 244)
INK = (24, 24, 32)
RED = (204, 32, 44)
NAVY = (36, 60, 132)
BLUE = (84, 172, 240)
ORANGE = (236, 124, 24)
GOLD = (252, 208, 64)

_BLENDS = [
    *((FELT, other) for other in (SHADE, STITCH, PAPER, GOLD, RED, BLUE, ORANGE, INK)),
    *((PAPER, other) for other in (SHADE, INK, RED, NAVY, ORANGE, GOLD)),
    *((SHADE, other) for other in (WOOD, GOLD, RED)),
]
_STEPS = 8
COLOURS = bytes(
    round(a + (b - a) * step / _STEPS)
    for start, end in _BLENDS
    for step in range(_STEPS + 1)
    for a, b in zip(start, end, strict=True)
)
_PALETTE = Image.new("P", (1, 1))
_PALETTE.putpalette(COLOURS)
_OVERSAMPLE = 3


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def put(self, picture: Image.Image, x: float, y: float, *, on_felt: bool = False) -> None:
        """Paste with its centre here. Bare felt needs no mask, which is several times quicker."""
        corner = round(x - self.image.width / 2), round(y - self.image.height / 2)
        picture.paste(self.image, corner, None if on_felt else self.mask)


class Pen:
    """Draws in picture pixels on a larger sheet, which `sprite` scales down."""

    def __init__(self, sheet: Image.Image) -> None:
        self._draw = ImageDraw.Draw(sheet)

    def box(
        self,
        box: Box,
        radius: float,
        fill: Colour | None = None,
        line: Colour | None = None,
        width: int = 1,
    ) -> None:
        left, top, right, bottom = (round(edge * _OVERSAMPLE) for edge in box)
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1),
            radius * _OVERSAMPLE,
            fill,
            line,
            width * _OVERSAMPLE,
        )

    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self._draw.circle((x * _OVERSAMPLE, y * _OVERSAMPLE), radius * _OVERSAMPLE, fill)

    def shape(self, points: list[Point], fill: Colour) -> None:
        self._draw.polygon([(x * _OVERSAMPLE, y * _OVERSAMPLE) for x, y in points], fill)

    def text(
        self, x: float, y: float, text: str, size: float, fill: Colour, anchor: str = "mm"
    ) -> None:
        size = round(size * _OVERSAMPLE)
        place = x * _OVERSAMPLE, y * _OVERSAMPLE
        self._draw.text(place, text, fill, _font(size), anchor, stroke_width=max(1, size // 36))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # Built into Pillow, so the same on every host.


def sprite(width: int, height: int, paint: Callable[[Pen], None]) -> Sprite:
    sheet = Image.new("RGBA", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    paint(Pen(sheet))
    sheet = sheet.reduce(_OVERSAMPLE)
    on_felt = Image.alpha_composite(Image.new("RGBA", sheet.size, FELT), sheet).convert("RGB")
    return Sprite(
        on_felt.quantize(palette=_PALETTE, dither=Image.Dither.NONE),
        sheet.getchannel("A").point(lambda alpha: 255 * (alpha > 0), "1"),
    )


@cache
def _empty_table(width: int, height: int) -> Image.Image:
    def paint(pen: Pen) -> None:
        pen.box((0, 0, width, height), 0, WOOD)
        pen.box((7, 7, width - 7, height - 7), 20, SHADE)
        pen.box((10, 10, width - 10, height - 10), 18, FELT)

    return sprite(width, height, paint).image


def table(width: int, height: int, rows: tuple[int, int] | None = None) -> Image.Image:
    """An empty table to draw on, or just these rows of it."""
    top, bottom = rows or (0, height)
    return _empty_table(width, height).crop((0, top, width, bottom))
