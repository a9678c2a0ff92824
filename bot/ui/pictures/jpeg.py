"""Turning a picture into a small file."""

from io import BytesIO

from PIL.Image import Image


def _steps(finest: int, growth: float) -> list[int]:
    """A quantisation table, whose steps grow with the square of the frequency."""
    return [min(255, round(finest + growth * (x + y) ** 2)) for y in range(8) for x in range(8)]


# For brightness and colour. The finest detail is lost on a phone anyway, so these look better there
# than JPEG's standard tables do in as many bytes.
TABLES = [_steps(18, 1.2), _steps(10, 1.3)]


def encode(picture: Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", qtables=TABLES)
    return file.getvalue()
