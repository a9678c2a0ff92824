"""What this process knows of the message that shows one table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.tables.table import Table, Token
from bot.tables.timing import TOKEN_SECONDS

# A token is left alone this long before it expires, for the time that a request takes.
_MARGIN_SECONDS = 5


class Content(NamedTuple):
    """What one message looks like."""

    message_id: int
    digest: int
    live: bool


@dataclass(slots=True)
class Shown:
    # The message and the token that last worked, which the database may not have yet.
    message_id: int = 0
    token: Token | None = None
    # The token before it, since Discord now and then does not know one.
    spare_token: Token | None = None
    # Tokens that failed where another way worked.
    distrusted: tuple[Token, ...] = ()

    # What was sent last, and what is known to have arrived.
    sent: Content | None = None
    arrived: Content | None = None
    # The version of the table that the last edit carried.
    version_sent: int = 0
    # The number of the wait that players have been able to see.
    seen_wait: int | None = None
    wanted_at_bottom: bool = False

    pictures_rejected: int = 0
    pictures_from: float = 0.0

    # The wait whose reminder was posted or dropped, and the token that posted it.
    reminded_for: int | None = None
    reminder_token: Token | None = None
    reminding: bool = False

    editing: asyncio.Lock = field(default_factory=asyncio.Lock)
    editing_since: float = 0.0
    posting: asyncio.Lock = field(default_factory=asyncio.Lock)

    def message_of(self, table: Table) -> int:
        """Ids rise with time, so the greater is the newer. It is 0 before the first post."""
        return max(self.message_id, table.address.message_id or 0)

    def usable_tokens(self, table: Table, now: float) -> list[Token]:
        """Those that can edit the table's present message, newest first."""
        present = self.message_of(table)
        known = {self.token, self.spare_token} if self.message_id == present else set()
        if table.address.message_id == present:
            known.add(table.token)
        alive = (t for t in known if t and now - t.issued_at < TOKEN_SECONDS - _MARGIN_SECONDS)
        return sorted(alive, key=lambda token: token.issued_at, reverse=True)

    def worked(self, message_id: int, token: Token | None) -> None:
        newer = token and (self.token is None or token.issued_at >= self.token.issued_at)
        if message_id > self.message_id:
            self.message_id, self.token, self.spare_token = message_id, token, None
        elif message_id == self.message_id and newer and token != self.token:
            self.token, self.spare_token = token, self.token

    def forget_content(self) -> None:
        self.sent = self.arrived = None

    @asynccontextmanager
    async def turn_to_edit(self, patience: float, *, hold: bool = True) -> AsyncIterator[None]:
        """Edits go one at a time, so that they land in order, but a slow one is overtaken."""
        held = False
        limit = self.editing_since + patience if self.editing.locked() else None
        with suppress(TimeoutError):
            async with asyncio.timeout_at(limit):
                held = await self.editing.acquire()
                self.editing_since = asyncio.get_running_loop().time()
        if held and not hold:
            self.editing.release()
        try:
            yield
        finally:
            if held and hold:
                self.editing.release()
