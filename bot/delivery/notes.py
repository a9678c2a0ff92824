"""Noting what became of a table's messages. Each is an action, and changes `table.messages`."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.tables.gathering import G, Gathering
from bot.tables.messages import Token
from bot.tables.table import turn_number

_MOST_BORROWED = 3


def shown_at(
    table: G,
    now: float,
    message_id: int,
    token: Token | None,
    works: Callable[[Token], bool] = bool,
) -> G:
    """This message is a copy of the table. Ids rise with time, and the newest copy is the table."""
    present, old_copies = table.address.message_id or 0, table.messages.old_copies
    if message_id < present:
        tokens = (*filter(None, [token]), *old_copies.get(message_id, ())[-2:])
        return table.with_messages(old_copies=old_copies | {message_id: tokens})
    if message_id > present:
        left = {present: table.messages.tokens} if present else {}
        table = table.with_messages(old_copies=old_copies | left, token=token, spare_token=None)
        return replace(table, address=table.address._replace(message_id=message_id))
    if token is None:
        return table
    spare = next(filter(works, table.messages.tokens), table.messages.spare_token)
    return table.with_messages(token=token, spare_token=spare)


def borrow_tokens(table: G, other: Gathering) -> G:
    """The newest that either has, if the two share a channel."""
    had = table.messages.borrowed_tokens
    known = dict.fromkeys((*had, *other.messages.tokens, *other.messages.borrowed_tokens))
    newest = tuple(sorted(known, key=lambda token: -token.issued_at)[:_MOST_BORROWED])
    if newest == had or table.address.channel_id != other.address.channel_id:
        return table
    return table.with_messages(borrowed_tokens=newest)


def about_to_post(table: G, now: float, cause: int, token: Token | None) -> G:
    posts = table.messages.posts
    return table if cause in posts else table.with_messages(posts=posts | {cause: token})


def posted(
    table: G, now: float, cause: int, message_id: int | None, token: Token | None = None
) -> G:
    """No message means that Discord refused it, or showed it to one person alone."""
    if message_id:
        table = shown_at(table, now, message_id, token)
    posts = {other: kept for other, kept in table.messages.posts.items() if other != cause}
    table = table.with_messages(posts=posts)
    return retired(table, now, cause)  # The cause may be a deleted message.


def retired(table: G, now: float, message_id: int) -> G:
    copies = table.messages.old_copies.items()
    return table.with_messages(old_copies={id_: kept for id_, kept in copies if id_ != message_id})


def about_to_remind(table: G, now: float, idle_since: int, by_the_bot: bool) -> G:
    return table.with_messages(reminder_for=idle_since, reminding=by_the_bot)


def reminded(table: G, now: float, message_id: int | None, token: Token | None = None) -> G:
    """No message means that there is none any more."""
    return table.with_messages(reminding=False, reminder_id=message_id, reminder_token=token)


def bot_access(table: G, now: float, allowed: bool) -> G:
    """Losing access must not close a table by putting its last call in the past."""
    new = table.with_messages(token_only=not allowed)
    return new if table.messages.token_only == allowed and new.messages.last_call > now else table


def hide_names(table: G, now: float) -> G:
    return table.with_messages(names_hidden_in=turn_number(table))


def hide_line(table: G, now: float, rank: int, moves: int) -> G:
    return table.with_messages(hidden_lines=table.messages.hidden_lines | {rank: moves})
