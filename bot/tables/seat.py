"""A seat is not a user: a person, a guest or a bot may have it."""

from typing import Literal, NamedTuple

from bot.text.marks import BotName, Name

Controller = Literal["person", "guest", "bot", "erased"]
# Someone `watching` never sat down, but the table names them: a moderator, or someone who guessed.
Status = Literal["here", "left", "kicked", "unseated", "watching"]

MISSES_TO_UNSEAT = 2


class Seat(NamedTuple):
    """A name at one table, and who plays it."""

    # The same for as long as the table lasts.
    id: int
    name: str
    controller: Controller
    # Who presses for it: the person, or whoever brought the guest.
    user_id: int | None
    # The seat as the rules know it. None in a lobby or a queue.
    number: int | None = None
    status: Status = "here"
    # Turns in a row that passed without a press of their own.
    misses: int = 0
    # A guest who takes points. A person's wish is in their preferences.
    dry: bool = False
    guess_points: int = 0

    @property
    def present(self) -> bool:
        return self.status == "here"

    @property
    def left_out(self) -> bool:
        """For missing turns of the game before. Join brings them back."""
        return self.status == "watching" and self.misses > 0 and self.user_id is not None

    @property
    def person_id(self) -> int | None:
        """The user whose own seat this is."""
        return self.user_id if self.controller == "person" else None

    @property
    def called(self) -> Name:
        """Its name, for a refusal."""
        return BotName(self.name) if self.controller == "bot" else Name(self.name)


class User(NamedTuple):
    id: int
    name: str
    moderator: bool = False
    # Someone who may not send messages can still press buttons and fill in forms.
    may_write: bool = True
