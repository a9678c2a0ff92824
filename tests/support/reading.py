"""Reading a picture as a player would, with none of the code that drew it."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageStat

RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")
THUMBNAIL = 24, 24


def opened(file):
    return Image.open(BytesIO(file)).convert("RGB")


def patch(picture, at, width, height, tilt=0):
    """The part around a point, turned upright."""
    if tilt:
        picture = picture.rotate(-tilt, Image.BILINEAR, center=at)
    x, y = at
    return picture.crop((x - width / 2, y - height / 2, x + width / 2, y + height / 2))


def grey_difference(one, other):
    """From 0 to 255, for somebody who sees no colour."""
    return ImageStat.Stat(ImageChops.difference(one.convert("L"), other.convert("L"))).mean[0]


def share(picture, is_wanted):
    counts = picture.getcolors(picture.width * picture.height)
    return sum(n for n, colour in counts if is_wanted(*colour)) / (picture.width * picture.height)


def is_blue(red, green, blue):
    return blue > red + 60 and blue > green + 40


def is_gold(red, green, blue):
    return red > 220 and 170 < green < 230 and blue < 110


def is_white(red, green, blue):
    return min(red, green, blue) > 215


def dark(picture):
    """Red and black ink, but neither gold nor green."""
    return picture.getchannel("G").point(lambda green: 255 * (green < 110))


def light(picture):
    without_stars = picture.getchannel("B").filter(ImageFilter.MedianFilter(5))
    return without_stars.point(lambda blue: 255 * (blue > 205))


def text(ink, candidates):
    """Which of the candidates this black-and-white patch spells, or None."""
    if not ink.getbbox():
        return None
    found = _thumbnail(ink)
    misfit, best = min((grey_difference(found, _printed(str(c))), c) for c in candidates)
    return best if misfit < 50 else None


def card(picture, at, height, tilt=0):
    """The face-up card at this point, such as 10♥, or None."""
    face = patch(picture, at, height * 0.62, height * 0.92, tilt)
    split = face.height * (0.4 if height >= 150 else 0.49)
    index = face.crop((0, 0, face.width * (0.72 if height >= 150 else 1), split))
    rank = text(dark(index), RANKS)
    pip = face.crop((0, split, face.width, face.height))
    return rank and rank + _suit(pip)


def _suit(pip):
    ink = dark(pip)
    red, green, _ = ImageStat.Stat(pip, ink).mean
    shape = _thumbnail(ink)

    def width_at(row):
        return ImageStat.Stat(shape.crop((0, row, shape.width, row + 1))).mean[0] / 255

    # Near the top a heart is widest, a club is round, and the other two come to a point.
    if red > green + 80:
        return "♥" if width_at(4) > 0.7 else "♦" if width_at(23) < 0.2 else "?"
    if width_at(23) < 0.2 or width_at(4) > 0.7:
        return "?"
    return "♣" if width_at(2) > 0.3 else "♠"


def _thumbnail(ink):
    return ink.crop(ink.getbbox()).resize(THUMBNAIL, Image.BILINEAR)


@cache
def _printed(characters):
    sheet = Image.new("L", (260, 140))
    font = ImageFont.load_default(100)
    ImageDraw.Draw(sheet).text((10, 10), characters, 255, font, stroke_width=4)
    return _thumbnail(sheet)
