"""Sentences, plurals, lists and numbers in one language."""

from collections.abc import Sequence
from copy import copy
from functools import cache
from gettext import NullTranslations

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent


class Language:
    """By convention it is called `say`, which is how its sentences are found for the catalogues."""

    def __init__(self, code: str, locale: Locale, catalogue: NullTranslations) -> None:
        self.code = code
        self._locale = locale
        self._catalogue = catalogue
        self._of_the_table = self

    def __call__(self, english: str, /, **values: object) -> str:
        """A whole sentence. With no values, braces in it are only braces."""
        sentence = english and self._catalogue.gettext(english)
        return sentence.format_map(values) if values else sentence

    def at_table(self, of_the_table: "Language") -> "Language":
        """For a reader whose table may be in another language."""
        reader = copy(self)
        reader._of_the_table = of_the_table
        return reader

    def label(self, english: str) -> str:
        """A button's label as it reads on the table."""
        return self._of_the_table(english)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that suits this number, which the sentence may show as `{count}`."""
        sentence = self._catalogue.ngettext(one, many, count)
        return sentence.format(count=self.number(count), **values)

    def number(self, value: float, pattern: str | None = None) -> str:
        if pattern is None and isinstance(value, int) and 0 <= value < 1000:
            return str(value)
        return format_decimal(value, pattern, self._locale)

    def percent(self, share: float) -> str:
        return _percent(round(share, 2), self._locale)

    def all_of(self, items: Sequence[str]) -> str:
        return format_list(items, "standard", self._locale)


@cache
def _percent(share: float, locale: Locale) -> str:
    return format_percent(share, locale=locale)


ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())
