"""Writing a palette PNG from horizontal bands, so that a band can be compressed once and reused.

Pillow's own encoder took a third of a press's time. ISA-L deflates several times faster.
"""

from struct import pack
from typing import NamedTuple

from isal import isal_zlib
from PIL.Image import Image

from bot.ui.pictures.canvas import COLOURS

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_START, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521


class Band(NamedTuple):
    width: int
    height: int
    deflated: bytes
    adler: int


def band(picture: Image) -> Band:
    # A column of zeros on the left gives each row the byte that says "not filtered".
    rows = picture.crop((-1, 0, *picture.size)).tobytes()
    packer = isal_zlib.compressobj(1, wbits=-15)
    deflated = packer.compress(rows) + packer.flush(isal_zlib.Z_FULL_FLUSH)
    return Band(*picture.size, deflated, isal_zlib.adler32(rows))


def png(*bands: Band) -> bytes:
    size = bands[0].width, sum(band.height for band in bands)
    deflated = b"".join(band.deflated for band in bands)
    chunks = (
        b"IHDR" + pack(">2I5B", *size, 8, 3, 0, 0, 0),  # 8 bits a pixel, with a palette.
        b"PLTE" + COLOURS,
        b"IDAT" + _ZLIB_START + deflated + _LAST_BLOCK + _checksum(bands),
        b"IEND",
    )
    framed = (pack(">I", len(c) - 4) + c + pack(">I", isal_zlib.crc32(c)) for c in chunks)
    return _SIGNATURE + b"".join(framed)


def _checksum(bands: tuple[Band, ...]) -> bytes:
    """The Adler-32 of all the bands together, from each one's own."""
    high, low = 0, 1
    for band in bands:
        high += (band.adler >> 16) + (band.width + 1) * band.height * (low - 1)
        low += (band.adler & 0xFFFF) - 1
    return pack(">2H", high % _ADLER_BASE, low % _ADLER_BASE)
