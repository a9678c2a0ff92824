"""Keeping what users typed as mere text."""

import unicodedata
from functools import lru_cache

# Names of this length fit one message at the fullest table. An emoji may count as two.
_NAME_LENGTH = 28
_INVISIBLE = "\u200b"
_DEFUSED = {
    **{mark: "\\" + mark for mark in "\\*_~`|[]>#"},
    **{mark: mark + _INVISIBLE for mark in "@<:/."},
}


def visible(typed: str) -> str:
    """Without line breaks and control characters. The joiner inside emoji stays."""
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(
        c for c in typed if c == "\u200d" or unicodedata.category(c) not in hidden
    ).strip()


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """No markdown, link, emoji code or ping survives this."""
    shown = ""
    for letter in visible(name):
        piece = _DEFUSED.get(letter, letter)
        if len((shown + piece).encode("utf-16-le")) > 2 * _NAME_LENGTH:
            shown += "…"
            break
        shown += piece
    return _INVISIBLE * shown.startswith("-") + shown.strip()
