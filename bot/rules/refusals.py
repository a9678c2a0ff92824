"""Reasons to say no. A refusal changes nothing, and its message is for the player."""

from bot.text.marks import N_, Label, Name


class Refused(Exception):
    """A whole sentence, with values for its `{placeholders}` if it has any."""

    def __init__(self, sentence: object = "", /, **values: object) -> None:
        super().__init__(sentence)
        self.sentence = str(sentence)
        self.values = values

    def __str__(self) -> str:
        shown = {k: ", ".join(v) if isinstance(v, list) else v for k, v in self.values.items()}
        return self.sentence.format_map(shown) if shown else self.sentence


class NotYourTurn(Refused):
    def __init__(self, whose: str | None = None) -> None:
        if whose is None:
            super().__init__(N_("It's someone else's turn. Wait for yours."))
        else:
            name = whose if isinstance(whose, Name) else Name(whose)
            super().__init__(N_("It's {name}'s turn. Wait for yours."), name=name)


class NotNow(Refused):
    """The game waits for another move. From a button, this is a tap too many."""

    def __init__(self, sentence: str = "", /, **values: object) -> None:
        usual = N_("The table is waiting for another move. Use what is lit on it.")
        super().__init__(sentence or usual, **values)


class CallFirst(NotNow):
    def __init__(self) -> None:
        super().__init__(
            N_("Settle your hit first: press {take}, {red} or {black}."),
            take=Label("Take"),
            red=Label("Red"),
            black=Label("Black"),
        )


class NoSuchMove(Refused):
    def __init__(self) -> None:
        super().__init__(N_("This game has no such move. Use the buttons on its table."))


class GameOver(Refused):
    def __init__(self) -> None:
        super().__init__(
            N_("That game is over. Press {again} for another."), again=Label("Next game")
        )


class ExtraTap(Refused):
    """One tap too many from a player whose go has just ended. It needs no explanation."""
