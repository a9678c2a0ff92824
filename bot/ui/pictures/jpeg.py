"""Turning a picture into a small file."""

from io import BytesIO

from PIL.Image import Image


def encode(picture: Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=75)
    return file.getvalue()
