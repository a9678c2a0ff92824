"""What penalties are counted in. A unit is stored as its plural, or as `one/many`."""

import re
import unicodedata

from bot.text.language import ENGLISH, Language

SIPS, POINTS = "sips", "points"
UNIT_LENGTH = 16
# A penalty as it was worded: how many of each unit, with points last.
Amount = dict[str, int]

_ENGLISH_WORDS = re.compile(r"[A-Za-z' -]+[a-z]{2}")
_KEEPS_ITS_E = re.compile(r"(cook|brown|self|smooth|mov|\bp|\bt)ies$")


def parse_unit(typed: str, say: Language = ENGLISH) -> str | None:
    """The unit to store, or None if it is no word. Only in English is a form ever guessed."""
    forms = [" ".join(form.split()) for form in typed.split("/")]
    if (
        len(forms) > 2
        or not all(0 < len(form) <= UNIT_LENGTH and form[0].isalpha() for form in forms)
        or not all(unicodedata.category(c)[0] in "LMN" or c in " -'’" for c in "".join(forms))
    ):
        return None
    for known in (SIPS, POINTS, "push-ups"):
        spellings = {
            counted(each, n, known).strip("125 ").lower()
            for each in (ENGLISH, say)
            for n in (1, 2, 5)
        }
        if {form.lower() for form in forms} <= spellings:
            return known
    word = forms[0]
    if len(forms) == 2 or say is not ENGLISH:
        return f"{word}/{forms[-1]}"
    if word.endswith("ies") and not _KEEPS_ITS_E.search(word):
        return f"{word[:-3]}y/{word}"
    many = _plural(word)
    return many if word in (many, _singular(many)) else f"{word}/{many}"


def counted(say: Language, number: int, unit: str) -> str:
    """Such as "1 sip". A server's own unit stays as it was typed."""
    if unit == SIPS:
        return say.plural("{count} sip", "{count} sips", number)
    if unit == POINTS:
        return say.plural("{count} point", "{count} points", number)
    return f"{say.number(number)} {_singular(unit) if number == 1 else unit.rpartition('/')[2]}"


def worded(say: Language, amount: Amount) -> str:
    """Such as "2 sips + 1 point"."""
    return " + ".join(counted(say, number, unit) for unit, number in amount.items())


def add(first: Amount, second: Amount) -> Amount:
    total = {unit: first.get(unit, 0) + second.get(unit, 0) for unit in first | second}
    return {
        unit: total[unit] for unit in sorted(total, key=lambda u: (u == POINTS, u)) if total[unit]
    }


def apart_from_points(amount: Amount) -> int:
    return sum(number for unit, number in amount.items() if unit != POINTS)


def portion(amount: Amount, start: int, size: int) -> Amount:
    """The wording of `size` of them, after the first `start`."""
    part = {}
    for unit, number in amount.items():
        if (overlap := min(number, start + size) - max(0, start)) > 0:
            part[unit] = overlap
        start -= number
    return part or dict.fromkeys(list(amount)[:1] or [POINTS], size)


def _singular(unit: str) -> str:
    if "/" in unit:
        return unit.partition("/")[0]
    if unit.endswith(("ches", "shes", "sses", "xes")):
        return unit[:-2]
    return unit if unit.endswith("ss") else unit.removesuffix("s")


def _plural(word: str) -> str:
    """One that ends in -s or -en is taken for a plural already."""
    if " of " in word or not _ENGLISH_WORDS.fullmatch(word):
        return word
    if word.endswith(("ch", "sh", "ss", "x")):
        return f"{word}es"
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return word if word.endswith(("s", "en")) else f"{word}s"
