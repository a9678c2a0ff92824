"""What delivery keeps of a table's messages. It is committed with each move, as one value."""

from dataclasses import dataclass, field
from math import inf

from msgspec import Struct

TOKEN_SECONDS = 15 * 60
# Where only a token can draw, it is renewed at this age, no wait is longer than ten minutes,
# and a table that nobody presses closes while that can still be shown.
RENEWAL_SECONDS, LONGEST_WAIT_SECONDS, LAST_CALL_SECONDS = 4 * 60, 10 * 60, TOKEN_SECONDS - 30


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's token, through which the table can be redrawn for a while."""

    secret: str = field(repr=False)
    issued_at: float
    # The table is that interaction's original message, rather than one of its follow-ups.
    original: bool = True


class Messages(Struct, frozen=True, omit_defaults=True):
    """`delivery/notes.py` changes it. A table asks it only how long it can still be shown."""

    text_only: bool = False
    # The turn in which AutoMod refused the table. From then on it shows no names.
    names_hidden_in: int | None = None
    # The ranks whose line it refused, each with how many moves had been made by then.
    hidden_lines: dict[int, int] = {}
    # The bot's own token cannot draw here.
    token_only: bool = False

    token: Token | None = None
    # One that is known to work, since the newest is stored before its press is answered.
    spare_token: Token | None = None
    # Those of another table in its channel, to post with where the bot cannot.
    borrowed_tokens: tuple[Token, ...] = ()
    # Posts that are noted before they are sent, by the id of their cause: an interaction, with its
    # token, or a deleted message. That id is their nonce.
    posts: dict[int, Token | None] = {}
    # Messages that the table has left, and that still have its buttons.
    old_copies: dict[int, tuple[Token, ...]] = {}

    reminder_id: int | None = None
    reminder_token: Token | None = None
    # The `clock.idle_since` that the reminder is about.
    reminder_for: int | None = None
    # The bot may have posted a reminder whose id it does not have.
    reminding: bool = False

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Those that lead to the table's message, newest first."""
        return tuple(filter(None, (self.token, self.spare_token)))

    @property
    def longest_wait(self) -> float:
        return LONGEST_WAIT_SECONDS if self.token_only else inf

    @property
    def last_call(self) -> float:
        """The latest time at which an ending could still be drawn."""
        return self.token.issued_at + LAST_CALL_SECONDS if self.token_only and self.token else inf

    def needs_new_token(self, now: float) -> bool:
        issued_at = self.token.issued_at if self.token else 0
        return self.token_only and now - issued_at > RENEWAL_SECONDS

    def put_away(self) -> "Messages":
        """What still holds if a finished table is posted again."""
        return Messages(self.text_only, self.names_hidden_in, self.hidden_lines, self.token_only)
