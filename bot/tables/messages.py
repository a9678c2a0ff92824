"""What delivery keeps of a gathering's messages. It is committed with each move."""

from dataclasses import dataclass, field

from msgspec import Struct


@dataclass(frozen=True, slots=True)
class Token:
    """An interaction's token, through which the table can be redrawn for a while."""

    secret: str = field(repr=False)
    issued_at: float
    # The table is that interaction's original message, rather than one of its follow-ups.
    original: bool = True


class PendingMessages(Struct, frozen=True, omit_defaults=True):
    """What a crash must not make the bot forget about a table's messages."""

    # One that is known to work, since the newest is stored before its press is answered.
    spare_token: Token | None = None
    # Posts that are noted before they are sent, by the id of their cause: an interaction, with its
    # token, or a deleted message. That id is their nonce.
    posts: dict[int, Token | None] = {}
    # Messages that the table has left, and that still have its buttons.
    old_copies: dict[int, tuple[Token, ...]] = {}
    # The bot may have posted a reminder whose id it does not have.
    reminding: bool = False
    reminder_token: Token | None = None
    # Those of another table in its channel, to post with where the bot cannot.
    borrowed_tokens: tuple[Token, ...] = ()
