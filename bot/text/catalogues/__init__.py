"""The languages on offer: English, and one for each `.po` file in this folder."""

from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.messages import mofile, pofile

from bot.text.language import ENGLISH, Language

FOLDER = files(__name__)
# Each catalogue translates this as the name of its own language.
OWN_NAME = "English"


@cache
def codes() -> tuple[str, ...]:
    names = (file.name for file in FOLDER.iterdir())
    return "en", *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def own_name(code: str) -> str:
    """What its speakers call it. Asking Babel would load a megabyte of data for each language."""
    return language(code)(OWN_NAME)


@cache
def language(wanted: str | None) -> Language:
    """The nearest to a code of ours or of Discord's, such as `es-419`. Failing that, English."""
    exact = (wanted or "").replace("-", "_")
    kin = (code for code in codes() if code.partition("_")[0] == exact.partition("_")[0])
    code = exact if exact in codes() else next(kin, "en")
    return ENGLISH if code == "en" else _read(code)


@cache
def _read(code: str) -> Language:
    """Compiled in memory, so that there is no build step."""
    with FOLDER.joinpath(f"{code}.po").open("rb") as source:
        compiled = BytesIO()
        mofile.write_mo(compiled, pofile.read_po(source), use_fuzzy=False)
    return Language(code, Locale.parse(code), GNUTranslations(BytesIO(compiled.getvalue())))
