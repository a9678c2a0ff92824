"""Fitting markdown to the panel on a 390 px phone.

Discord wraps text by itself, and every wrapped line would move the buttons under it. The widths
here are estimates that err on the wide side.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

PANEL_PX = 265
# A line that shows nothing.
BLANK = "\N{ZERO WIDTH SPACE}"


class Size(NamedTuple):
    font_px: int
    line_px: int
    bold: bool = False


HEADLINE, NORMAL, SMALL = Size(20, 28, bold=True), Size(16, 22), Size(14, 19)

_BY_WIDTH = {
    "'ijlıJ!,.:;·\xa0 ": 0.275,
    "()-If/[]": 0.36,
    "tr?_": 0.42,
    "csz–": 0.49,
    "vxyFLS": 0.54,
    "0123456789+aekETZ": 0.572,
    "w…": 0.8,
    "mMW@%→★☆æœфжмшщыюФЖМШЩЫЮ": 0.95,
}
_EMS = {letter: ems for letters, ems in _BY_WIDTH.items() for letter in letters}
_BOLD_WIDER, _CODE_PADDING_EMS, _COUNTDOWN_EMS, _EMOJI_EMS = 1.07, 0.75, 6.5, 1.38
_WHOLE = re.compile(
    r"\*\*|\\.|`[^`]*`|<t:\d+:R>|\u2068[^\u2069]*\u2069|.(?:\u200d.|[\u200b\ufe0f])*", re.S
)


class _Piece(NamedTuple):
    """What a line never breaks within."""

    text: str
    bold: bool
    ems: float


def fits(words: str, size: Size) -> bool:
    return not split(words, size)[1]


def first_that_fits(small_lines: Iterable[str]) -> str:
    """Or else what fits of the last."""
    for line in small_lines:
        if fits(line, SMALL):
            return line
    return clipped(line, SMALL, 1)


@lru_cache(maxsize=1024)
def split(words: str, size: Size, reserve: float = 0.0, *, tidy: bool = True) -> tuple[str, str]:
    """The first line and the rest. A tidy break is where it reads best, and not where it must."""
    pieces, room = _pieces(words.replace("\n", " "), size.bold), PANEL_PX / size.font_px - reserve
    end = 0
    while end < len(pieces) and (room := room - pieces[end].ems) >= 0:
        end += 1
    if end == len(pieces):
        return words.replace("\n", " "), ""
    spaces = [n for n in range(1, end + 1) if pieces[n].text == " "]
    if between_facts := [n for n in spaces if tidy and _text(pieces[n : n + 3]) == " · "]:
        at, gap = between_facts[-1], 3
    elif between_words := [n for n in spaces if n > 2 and not pieces[n - 1].text.isdigit()]:
        at, gap = _best(pieces, between_words, size) if tidy else between_words[-1], 1
    else:
        at, gap = max(1, end), 0
    first, rest = pieces[:at], pieces[at + gap :]
    return _markdown(first, mark_bold=not size.bold), _markdown(rest, mark_bold=True)


def wrapped(words: str, size: Size, most: int = 100, *, tidy: bool = True) -> list[str]:
    """Its lines. If there would be more than `most`, the last ends in dots."""
    lines: list[str] = []
    while words and len(lines) < most:
        line, rest = split(words, size, tidy=tidy)
        if rest and len(lines) == most - 1:
            line = split(words, size, 1.3)[0] + " …"
        lines.append(line)
        words = rest
    return lines


def clipped(words: str, size: Size, most: int) -> str:
    """No more than these lines on a phone, and fewer on a wider screen."""
    if len(wrapped(words, size, most + 1, tidy=False)) <= most:
        return words
    return "\n".join(wrapped(words, size, most, tidy=False))


def height(lines: Iterable[str | None]) -> int:
    """Of lines of markdown, in pixels."""
    total = 0
    for line in "\n".join(filter(None, lines)).splitlines():
        mark, _, words = line.partition(" ")
        size = {"##": HEADLINE, "-#": SMALL}.get(mark, NORMAL)
        total += len(wrapped(line if size is NORMAL else words, size, tidy=False)) * size.line_px
    return total


def _best(pieces: Sequence[_Piece], spaces: list[int], size: Size) -> int:
    """After a headline's colon, or else so that no word is left alone."""
    after_a_colon = [n for n in spaces if size is HEADLINE and pieces[n - 1].text == ":"]
    return (after_a_colon or [n for n in spaces if " " in _text(pieces[n + 1 :])] or spaces)[-1]


def _text(pieces: Iterable[_Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _pieces(words: str, all_bold: bool) -> list[_Piece]:
    pieces, bold = [], False
    for text in _WHOLE.findall(words):
        if text == "**":
            bold = not bold
        else:
            pieces.append(_measured(text, bold or all_bold))
    return pieces


@lru_cache(maxsize=4096)
def _measured(text: str, bold: bool) -> _Piece:
    if text.startswith("<t:"):
        ems = _COUNTDOWN_EMS
    elif text.startswith("`"):
        ems = _CODE_PADDING_EMS + sum(0.62 for c in text[1:-1] if letter_ems(c))
    else:
        ems = sum(map(letter_ems, text.removeprefix("\\") or text))
    return _Piece(text, bold, ems * _BOLD_WIDER if bold else ems)


def _markdown(pieces: Sequence[_Piece], *, mark_bold: bool) -> str:
    parts = []
    for bold, same in groupby(pieces, lambda piece: piece.bold and mark_bold):
        words = _text(same)
        inner = words.strip()
        parts.append(words.replace(inner, f"**{inner}**", 1) if bold and inner else words)
    return "".join(parts).strip()


@lru_cache(maxsize=4096)
def letter_ems(letter: str) -> float:
    kind = unicodedata.category(letter)
    if kind in ("Mn", "Me", "Cf"):
        return 0.0
    if kind == "So" and letter not in "★☆":
        return _EMOJI_EMS
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    plain = unicodedata.normalize("NFD", letter)[0]
    return _EMS.get(plain, 0.74 if plain.isupper() else 0.615)
