"""Drawing smooth shapes into sprites, which are then pasted into pictures."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from bot.ui.pictures.palette import Paint

Point = tuple[float, float]
Box = tuple[float, float, float, float]

# Pillow's shapes have hard edges, so they are drawn this many times too large and scaled down.
OVERSAMPLE = 3
# The built-in font has one thin weight. An outline of this share of its size makes it bold.
BOLDNESS = 0.036
RADIAL_EDGE = 180  # The grey that Pillow's radial gradient reaches at the middle of a side.


class Sprite(NamedTuple):
    """An image with premultiplied alpha, and where its corner is from the point it is put at."""

    image: Image.Image
    left: int
    top: int

    def put(self, picture: Image.Image, at: Point = (0, 0)) -> None:
        """Paste it so that the (0, 0) it was drawn around lands on `at`."""
        corner = round(at[0]) + self.left, round(at[1]) + self.top
        picture.paste(self.image, corner, self.image)

    def cut_off(self, right: float) -> "Sprite":
        """The part to the left of `right`."""
        box = 0, 0, round(right) - self.left, self.image.height
        return Sprite(self.image.crop(box), self.left, self.top)

    def faded_outwards(self, opacity: Callable[[float], float]) -> "Sprite":
        """`opacity` is given the distance from the centre: 0 there, and 1 at the edges."""
        levels = [round(255 * opacity(min(1, level / RADIAL_EDGE))) for level in range(256)]
        mask = Image.radial_gradient("L").point(levels).resize(self.image.size)
        image = ImageChops.multiply(self.image, Image.merge("RGBa", [mask] * 4))
        return Sprite(image, self.left, self.top)


class Pen:
    """Draws on a clear sheet that covers `bounds`, at `scale` pixels to the unit.

    Paint replaces what is under it, so a see-through colour cuts a hole.
    """

    def __init__(self, bounds: Box, scale: float = 1, oversample: int = OVERSAMPLE) -> None:
        self._left, self._top, right, bottom = (round(edge * scale) for edge in bounds)
        self._oversample = oversample
        self._zoom = scale * oversample
        size = (right - self._left) * oversample, (bottom - self._top) * oversample
        self._sheet = Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._sheet)

    def box(self, box: Box, fill: Paint, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._corners(box), round(radius * self._zoom), fill)

    def oval(self, box: Box, fill: Paint) -> None:
        self._draw.ellipse(self._corners(box), fill)

    def disc(self, centre: Point, radius: float, fill: Paint) -> None:
        x, y = centre
        self.oval((x - radius, y - radius, x + radius, y + radius), fill)

    def shape(self, points: Iterable[Point], fill: Paint) -> None:
        self._draw.polygon([self._on_sheet(point) for point in points], fill)

    def stroke(self, points: list[Point], width: float, fill: Paint) -> None:
        """A line with round ends and corners."""
        self._draw.line([self._on_sheet(p) for p in points], fill, round(width * self._zoom))
        for point in points:
            self.disc(point, width / 2, fill)

    def text(self, centre: Point, text: str, size: float, fill: Paint, spread: float = 0) -> None:
        """Bold digits or ranks. `spread` fattens them further, to go behind as an outline."""
        x, y = self._on_sheet(centre)
        font = _font(round(size * self._zoom))
        _, top, _, bottom = font.getbbox("0", anchor="ms")
        outline = round((size * BOLDNESS + spread) * self._zoom)
        self._draw.text((x, y - (top + bottom) / 2), text, fill, font, "ms", stroke_width=outline)

    def sprite(self, tilt: float = 0, blur: float = 0) -> Sprite:
        """What was drawn, turned `tilt` degrees anticlockwise within the same bounds."""
        sheet = self._sheet.rotate(tilt, center=self._on_sheet((0, 0))) if tilt else self._sheet
        image = sheet.convert("RGBa").reduce(self._oversample)
        if blur:
            image = image.filter(ImageFilter.GaussianBlur(blur * self._zoom / self._oversample))
        used = image.getbbox() or (0, 0, 1, 1)
        return Sprite(image.crop(used), self._left + used[0], self._top + used[1])

    def _on_sheet(self, point: Point) -> Point:
        return (
            point[0] * self._zoom - self._left * self._oversample,
            point[1] * self._zoom - self._top * self._oversample,
        )

    def _corners(self, box: Box) -> tuple[int, ...]:
        return tuple(map(round, (*self._on_sheet(box[:2]), *self._on_sheet(box[2:]))))


def around(width: float, height: float) -> Box:
    """A box of this size with (0, 0) at its centre."""
    return -width / 2, -height / 2, width / 2, height / 2


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # Built into Pillow, so the same on every host.
