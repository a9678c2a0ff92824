"""Text as editors really save it."""

from codecs import BOM_UTF8, BOM_UTF16_LE
from json import detect_encoding

from bs4 import UnicodeDammit


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with a byte-order mark or without, or Windows' own encoding.

    Unlike a statistical detector, this never takes a short UTF-8 file for something else.
    PowerShell's `>>` appends UTF-16 to a file of any encoding, which leaves zeros in it.
    """
    if data in (b"", BOM_UTF8, BOM_UTF16_LE):  # The library would call these undecodable.
        return ""
    decoded = UnicodeDammit(data, user_encodings=[detect_encoding(data), "cp1252"])
    return (decoded.unicode_markup or "").replace("\0", "")
