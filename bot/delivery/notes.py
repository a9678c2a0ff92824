"""What a table remembers of its messages. Delivery reports it through these actions."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.tables import deadlines
from bot.tables.messages import Token
from bot.tables.table import AnyTable, Table, turn_number

_MOST_BORROWED = 3


def shown_at(
    table: Table,
    now: float,
    message_id: int,
    token: Token | None,
    works: Callable[[Token], bool] = bool,
) -> Table:
    """This message is a copy of the table. Ids rise with time, and the newest copy is the table."""
    present, old_copies = table.address.message_id or 0, table.pending_messages.old_copies
    if message_id < present:
        tokens = (*filter(None, [token]), *old_copies.get(message_id, ())[-2:])
        return table.with_pending_messages(old_copies=old_copies | {message_id: tokens})
    if message_id > present:
        left = {present: table.tokens} if present else {}
        table = table.with_pending_messages(old_copies=old_copies | left, spare_token=None)
        return replace(table, address=table.address._replace(message_id=message_id), token=token)
    if token is None:
        return table
    spare = next(filter(works, table.tokens), table.pending_messages.spare_token)
    return replace(table.with_pending_messages(spare_token=spare), token=token)


def borrow_tokens(table: AnyTable, other: Table) -> AnyTable:
    """The newest that either has, if the two share a channel."""
    had = table.pending_messages.borrowed_tokens
    known = dict.fromkeys((*had, *other.tokens, *other.pending_messages.borrowed_tokens))
    newest = tuple(sorted(known, key=lambda token: -token.issued_at)[:_MOST_BORROWED])
    if newest == had or table.address.channel_id != other.address.channel_id:
        return table
    return table.with_pending_messages(borrowed_tokens=newest)


def about_to_post(table: AnyTable, now: float, cause: int, token: Token | None) -> AnyTable:
    posts = table.pending_messages.posts
    return table if cause in posts else table.with_pending_messages(posts=posts | {cause: token})


def posted(
    table: Table, now: float, cause: int, message_id: int | None, token: Token | None = None
) -> Table:
    """No message means that Discord refused it, or showed it to one person alone."""
    if message_id:
        table = shown_at(table, now, message_id, token)
    posts = {other: kept for other, kept in table.pending_messages.posts.items() if other != cause}
    table = table.with_pending_messages(posts=posts)
    return retired(table, now, cause)  # The cause may be a deleted message.


def retired(table: Table, now: float, message_id: int) -> Table:
    copies = table.pending_messages.old_copies.items()
    return table.with_pending_messages(
        old_copies={id_: kept for id_, kept in copies if id_ != message_id}
    )


def about_to_remind(table: Table, now: float, idle_since: int, by_the_bot: bool) -> Table:
    return table.with_state(reminder_for=idle_since).with_pending_messages(reminding=by_the_bot)


def reminded(table: Table, now: float, message_id: int | None, token: Token | None = None) -> Table:
    """No message means that there is none any more."""
    table = table.with_pending_messages(reminding=False, reminder_token=token)
    return replace(table, reminder_id=message_id)


def bot_access(table: Table, now: float, allowed: bool) -> Table:
    """Losing access must not close a table by putting its last call in the past."""
    new = table.with_state(token_only=not allowed)
    return new if table.state.token_only == allowed and deadlines.last_call(new) > now else table


def hide_names(table: Table, now: float) -> Table:
    return table.with_state(names_hidden_in=turn_number(table))
