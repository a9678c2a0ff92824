"""Reading a translator's file, and finding the entries in it that cannot be used."""

import re
from functools import cache
from gettext import c2py
from io import StringIO
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

DESCRIPTION_LENGTH = 100
# The comment on each entry that Discord holds to that length.
IN_THE_PICKER = f"In Discord's command picker: {DESCRIPTION_LENGTH} characters at most."
_QUOTED = re.compile(r'\s*".*"\s*')
# The bot has no use for these dates, and Babel would refuse the whole file over one.
_ODD_DATE = re.compile(
    r'(?im)^"POT?-\w+-Date:(?! ?\d{4}-\d\d-\d\d \d\d:\d\d([+-]\d{4})?\\n").*"[ \t]*$'
)


def read(data: bytes) -> Catalog:
    """Babel would decode the comments above the header as UTF-8, whatever the header says."""
    declared = re.search(rb"charset=(?!CHARSET|(?i:utf-?8))([\w-]+)", data)
    source = StringIO(data.decode(declared[1].decode() if declared else "utf-8-sig"), newline=None)
    lines = [_ODD_DATE.sub('""', line) for line in source]
    for number, line in enumerate(lines, 1):  # Babel would take a letter for the missing mark.
        if (text := re.match(r'(?:msg\S+|(?="))(.*)', line)) and not _QUOTED.fullmatch(text[1]):
            raise ValueError(f"line {number} lacks a quotation mark")
    try:
        catalogue = read_po(lines, abort_invalid=True)
    except ValueError as error:
        raise ValueError(f"a date or a number in its header cannot be read ({error})") from None
    catalogue.charset = "utf-8"
    return catalogue


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


@cache
def plural_forms_in_use(plural_expr: str) -> frozenset[int]:
    """Translators' tools add one for fractions or for millions, which the bot never counts."""
    return frozenset(map(c2py(plural_expr), range(200)))


def _needed_forms(message: Message, catalogue: Catalog) -> list[str]:
    in_use = plural_forms_in_use(catalogue.plural_expr) if message.pluralizable else {0}
    return [form for number, form in enumerate(forms(message.string)) if number in in_use]


def is_translated(message: Message, catalogue: Catalog) -> bool:
    return not message.fuzzy and all(form.strip() for form in _needed_forms(message, catalogue))


def fault(message: Message, catalogue: Catalog) -> str | None:
    """Why this translation cannot be used. Babel's checks do not cover `{placeholders}`."""
    if errors := message.check(catalogue):
        return str(errors[0])
    optional = {"{count}"} if message.pluralizable else set()  # One may spell out its number.
    wanted = _placeholders(forms(message.id)[-1]) - optional
    for form in _needed_forms(message, catalogue):
        if (found := _placeholders(form) - optional) != wanted:
            return f"it has {_listed(found)}, where the English has {_listed(wanted)}"
        if IN_THE_PICKER in message.auto_comments and len(form) > DESCRIPTION_LENGTH:
            return f"it has {len(form)} characters, and Discord allows {DESCRIPTION_LENGTH}"
    return None


def _placeholders(sentence: str) -> set[str]:
    try:
        return {
            "{" + name + (f"!{how}" if how else "") + (f":{spec}" if spec else "") + "}"
            for _, name, spec, how in Formatter().parse(sentence)
            if name is not None
        }
    except ValueError:
        return {"a lone brace"}


def _listed(placeholders: set[str]) -> str:
    return ", ".join(sorted(placeholders)) or "no placeholder"
