"""Names, numbers and units in running text."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.rules.cards import Card
from bot.rules.refusals import Refused
from bot.tables.table import Table

SIPS, POINTS = "sips", "points"
UNIT_LENGTH = 16
# Names of this length fit one message at the fullest table. An emoji may count as two.
_NAME_LENGTH = 28
_INVISIBLE = "\u200b"
_DEFUSED = {
    **{mark: "\\" + mark for mark in "\\*_~`|[]>#"},
    **{mark: mark + _INVISIBLE for mark in "@<:/."},
}


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A user's name as mere text: no markdown, link, emoji code or ping survives."""
    shown = ""
    for letter in name.strip():
        if unicodedata.category(letter) in ("Cc", "Cf", "Zl", "Zp") and letter != "\u200d":
            continue
        piece = _DEFUSED.get(letter, letter)
        if len((shown + piece).encode("utf-16-le", "replace")) > 2 * _NAME_LENGTH:
            shown += "…"
            break
        shown += piece
    return _INVISIBLE * shown.startswith("-") + shown.strip() or "Someone"


def parse_unit(typed: str) -> str:
    """A unit is a plural, or `one/many` where dropping the s would be wrong."""
    forms = [" ".join(form.split()) for form in typed.split("/")]
    letters = "".join(forms)
    if (
        len(forms) > 2
        or not all(0 < len(form) <= UNIT_LENGTH and form[0].isalpha() for form in forms)
        or not all(unicodedata.category(c)[0] in "LMN" or c in " -'’" for c in letters)
    ):
        raise Refused(
            f"A unit is a word of up to {UNIT_LENGTH} letters, such as `points` or `push-ups`. "
            "For an odd plural give both forms: `penny/pennies`."
        )
    for known in (SIPS, POINTS, "push-ups"):
        if {form.lower() for form in forms} <= {known, known[:-1]}:
            return known
    return "/".join(forms)


def plural(unit: str) -> str:
    return unit.rpartition("/")[2]


def count(number: int, unit: str) -> str:
    """`count(1, "sips")` is "1 sip"."""
    if number != 1:
        return f"{number:,} {plural(unit)}"
    if "/" in unit:
        return f"1 {unit.partition('/')[0]}"
    if unit.endswith(("ches", "shes", "sses", "xes")):
        return f"1 {unit[:-2]}"
    return f"1 {unit if unit.endswith('ss') else unit.removesuffix('s')}"


def cards(*faces: Card) -> str:
    """As code and in text style. As emoji, the black suits would vanish on Discord's dark grey."""
    return " ".join(f"`{face}\N{VARIATION SELECTOR-15}`" for face in faces)


def listing(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def duration(seconds: float) -> str:
    whole = max(1, round(seconds))
    return count(whole // 60, "minutes") if whole >= 120 and not whole % 60 else f"{whole} s"


def penalty(table: Table, seat: int, sips: int, after: int) -> str:
    """Word `sips` for a player who had taken `after` in this game: dry, or up to their limit."""
    player, unit = table.at(seat), table.settings.unit
    wishes = table.preferences_of(player)
    if wishes.dry or player.status == "bot":
        return count(sips, POINTS)
    if not wishes.limit or unit == POINTS:
        return count(sips, unit)
    room = wishes.limit - table.earlier_tonight.get(player.user_id or 0, 0) - after
    if room <= 0:
        return count(sips, POINTS)
    if room >= sips:
        return count(sips, unit)
    return f"{count(room, unit)} + {count(sips - room, POINTS)}"
