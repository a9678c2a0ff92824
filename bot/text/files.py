"""Text as editors really save it."""

import codecs


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with a byte-order mark or without; failing those, Windows' own encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    # PowerShell's `>>` appends UTF-16 to a file of any encoding, which leaves zero bytes in it.
    data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
