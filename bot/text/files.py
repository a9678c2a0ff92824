"""Text as editors really save it."""

from bs4 import UnicodeDammit


def decode_text(data: bytes) -> str:
    """By its byte-order mark, as UTF-8, or in Windows' own encoding.

    Unlike a statistical detector, this never takes a short UTF-8 file for something else.
    PowerShell's `>>` appends UTF-16 to a file of any encoding, which leaves zeros in it.
    """
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    return text.replace("\0", "")
