"""What a table remembers of how it was shown. Delivery reports it through these actions."""

from msgspec.structs import replace

from bot.tables import timing
from bot.tables.table import Table, Token


def shown_at(table: Table, now: float, message_id: int, token: Token | None) -> Table:
    """A newer message or a newer token takes over. A finished game is given no token."""
    token = token if table.live else None
    if message_id > (table.address.message_id or 0):
        return replace(table, address=table.address._replace(message_id=message_id), token=token)
    newer = token and (table.token is None or token.issued_at > table.token.issued_at)
    return (
        replace(table, token=token) if newer and message_id == table.address.message_id else table
    )


def reminded(table: Table, now: float, idle_since: int | None, reminder_id: int | None) -> Table:
    if reminder_id == table.reminder_id:
        return table
    return replace(table.with_state(reminder_for=idle_since), reminder_id=reminder_id)


def bot_access(table: Table, now: float, allowed: bool) -> Table:
    """Losing access must not close a table by putting its last call in the past."""
    new = table.with_state(token_only=not allowed)
    return new if table.state.token_only == allowed and timing.last_call(new) > now else table
