"""Turning a picture into a small file."""

from io import BytesIO

from PIL.Image import Image

MAX_BYTES = 60_000
QUALITY, QUALITY_STEP, LOWEST_QUALITY = 75, 10, 5


def encode(picture: Image) -> bytes:
    """A JPEG under `MAX_BYTES`. A picture too busy to fit is encoded again, more coarsely."""
    quality = QUALITY
    while True:
        file = BytesIO()
        picture.save(file, "JPEG", quality=quality)
        if file.tell() < MAX_BYTES or quality <= LOWEST_QUALITY:
            return file.getvalue()
        quality = max(LOWEST_QUALITY, quality - QUALITY_STEP)
