"""Marks for text that is written in one place and shown, in the reader's language, in another."""


def N_(english: str) -> str:
    """Put a sentence in the catalogues. Whoever shows it passes it through a `Language`."""
    return english


class Name(str):
    """What a user calls themselves or a guest. It is shown as mere text, and never translated."""


class Keyword(str):
    """Something to type as it stands, such as an option's name."""


class BotName(Name):
    """A bot's, which is in the catalogues."""


class Label(str):
    """That of a button on a table, which has the table's language whoever reads of it."""
