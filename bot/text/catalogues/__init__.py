"""The languages on offer: English, and one for each `.po` file in this folder that can be read."""

import logging
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError

from bot.text.catalogues import reading
from bot.text.language import ENGLISH, Language

log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent
# Each catalogue translates this as the name of its own language.
OWN_NAME = "English"
# Discord has one Norwegian, and translators' tools have two.
_FAMILIES = {"nb": "no", "nn": "no"}
# Discord's codes for all others name no country.
_NAMED_WITH_A_COUNTRY = ("en", "es", "pt", "sv", "zh")


class Loaded(NamedTuple):
    languages: dict[str, Language]
    warnings: list[str]


def codes() -> tuple[str, ...]:
    return tuple(load().languages)


def own_name(code: str) -> str:
    """What its speakers call it. Asking Babel would load a megabyte of data for each language."""
    name = language(code)(OWN_NAME)
    return code if name == OWN_NAME and code != "en" else name[: reading.DESCRIPTION_LENGTH]


@cache
def language(wanted: str | None) -> Language:
    """The nearest to a code of ours or of Discord's, such as `es-419`. Failing that, English."""
    try:
        exact = code_of(wanted or "en")
    except ValueError:
        exact = (wanted or "").replace("-", "_")
    offered = load().languages
    kin = (code for code in offered if _family(code) == _family(exact))
    return offered[max(kin, key=lambda code: _shared_parts(code, exact), default="en")]


def code_of(name: str) -> str:
    """The one way to write it, such as `pt_BR` for `pt-br`, and `no` for `no-NO`."""
    code = name.replace("-", "_")
    try:
        with suppress(UnknownLocaleError):
            return str(Locale.parse(code))
        return str(Locale.parse(code.partition("_")[0]))
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"{name} is not a language code, as `it` and `pt_BR` are") from None


def files() -> list[Path]:
    """`de.po` comes before `de-copy.po`."""
    found = (path for path in FOLDER.iterdir() if path.suffix.lower() == ".po")
    return sorted(found, key=lambda path: path.stem)


@cache
def load() -> Loaded:
    """Whatever is wrong with a translator's file, the bot goes on without that part of it."""
    compiled: dict[str, GNUTranslations] = {}
    warnings = []
    for path in files():
        try:
            if (code := code_of(path.stem)) in ("en", *compiled):
                raise ValueError(f"there already is a language {code}")
            if not len(catalogue := reading.read(path.read_bytes())):
                raise ValueError("it has no entries")
            warnings += [f"{path.name}, {words}" for words in drop_unusable(catalogue)]
            compiled[code] = _compiled(catalogue)
        except Exception as error:
            warnings.append(f"{path.name} is skipped: {explain(error)}")
    for warning in warnings:
        log.warning("%s", warning)
    return Loaded({"en": ENGLISH} | _layered(compiled), warnings)


def _layered(compiled: dict[str, GNUTranslations]) -> dict[str, Language]:
    """`de` fills the gaps of `de_AT` and of `de_DE`, and the latter is what Discord means by it."""
    languages = {}
    for code, translations in sorted(compiled.items()):
        general, _, country = code.partition("_")
        if country and general in compiled:
            translations.add_fallback(compiled[general])
            is_usual = get_global("likely_subtags").get(general, "").endswith(f"_{country}")
            if is_usual and general not in _NAMED_WITH_A_COUNTRY:
                code = general
        languages[code] = Language(code, Locale.parse(code), translations)
    return languages


def drop_unusable(catalogue: Catalog) -> list[str]:
    """Returns a sentence for each entry that has a fault. One that is merely missing has none."""
    faults = []
    for message in [each for each in catalogue if each.id]:
        translated = reading.is_translated(message, catalogue)
        if why := translated and reading.fault(message, catalogue):
            english = reading.forms(message.id)[0]
            faults.append(f"line {message.lineno}: {english!r} stays in English, since {why}.")
        if why or not translated:
            catalogue.delete(message.id, message.context)
    return faults


def explain(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "it is not in the encoding that its header names. Save it as UTF-8."
    if isinstance(error, PoFileError):  # Its own message counts lines from 0.
        return f"line {error.lineno + 1} has an error ({str(error).rpartition(' on ')[0]})."
    return f"{error}."


def _family(code: str) -> str:
    primary = code.partition("_")[0]
    return _FAMILIES.get(primary, primary)


def _shared_parts(code: str, wanted: str) -> tuple[int, int]:
    """The more of its script and country the better, and then the more general."""
    parts = set(code.split("_"))
    return len(parts & set(wanted.split("_"))), -len(parts)


def _compiled(catalogue: Catalog) -> GNUTranslations:
    """In memory, so that there is no build step."""
    if not reading.plural_forms_in_use(catalogue.plural_expr) <= set(range(catalogue.num_plurals)):
        raise ValueError("the Plural-Forms in its header asks for more forms than it has")
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return GNUTranslations(BytesIO(compiled.getvalue()))
