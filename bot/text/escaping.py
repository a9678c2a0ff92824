"""Keeping what users typed as mere text."""

import re
import unicodedata
from functools import lru_cache

# A name is shown whole up to this many characters, and so is the number that tells twins apart.
_NAME_LENGTH = 16
_NUMBER = re.compile(r" \([0-9]{1,4}\)\Z")
_INVISIBLE = "\u200b"
_DEFUSED = {
    **{ord(mark): "\\" + mark for mark in "\\*_~`|[]>#"},
    **{ord(mark): mark + _INVISIBLE for mark in "@<:/."},
}
# Unicode calls these letters or symbols, but they are drawn as a space or as nothing.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# Joiners and selectors, which emoji and some scripts need, and which show nothing themselves.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_RIGHT_TO_LEFT = ("R", "AL", "AN")


def visible(typed: str) -> str:
    """Without line breaks, control characters and blanks. Empty if nothing would be seen."""
    kept = typed if typed.isprintable() else "".join(filter(_is_kept, typed))
    name = " ".join(_BLANKS.sub(" ", unicodedata.normalize("NFC", kept)).split())
    seen = any(unicodedata.category(c)[0] not in "MZ" for c in _IGNORABLE.sub("", name))
    return name if seen else ""


def _is_kept(letter: str) -> bool:
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return letter in "\u200c\u200d" or unicodedata.category(letter) not in hidden


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """The same for names that differ only in case, in how they are encoded, or invisibly.

    Languages disagree on which capital goes with a dotted or a dotless i, so they count as one.
    """
    bare = _IGNORABLE.sub("", visible(name))
    folded = unicodedata.normalize("NFKC", bare).casefold()
    return " ".join(folded.replace("i\N{COMBINING DOT ABOVE}", "i").replace("ı", "i").split())


def isolated(name: str) -> str:
    """Left loose, a right-to-left name would take the numbers and names beside it along."""
    if any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


@lru_cache(maxsize=4096)
def shortened(name: str) -> str:
    """As it is shown everywhere."""
    name = visible(name)
    stem = without_number(name)
    if len(stem) <= _NAME_LENGTH:
        return name
    return f"{stem[: _NAME_LENGTH - 1].rstrip()}…{name.removeprefix(stem)}"


def defused(words: str) -> str:
    """For what is `visible`. No markdown, link, emoji code or ping survives this."""
    return isolated(_INVISIBLE * words.startswith("-") + words.translate(_DEFUSED))


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return defused(shortened(name))
