"""What this process knows of the message that shows one table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bot.tables.table import Table, Token
from bot.tables.timing import TOKEN_SECONDS


@dataclass(slots=True)
class Shown:
    # The message and the token that last worked, which the database may not have yet.
    message_id: int = 0
    token: Token | None = None
    # Requests in a row for which the tokens failed and the bot's own worked.
    token_failures: int = 0

    # A message id and a digest: of what was sent last, and of what is known to have arrived.
    sent: tuple[int, int] | None = None
    arrived: tuple[int, int] | None = None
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
    posting: asyncio.Lock = field(default_factory=asyncio.Lock)

    def message_of(self, table: Table) -> int:
        """Ids rise with time, so the greater is the newer. It is 0 before the first post."""
        return max(self.message_id, table.address.message_id or 0)

    def tokens(self, table: Table, now: float) -> list[Token]:
        """Those that can edit the table's present message, newest first."""
        known = (self.message_id, self.token), (table.address.message_id, table.token)
        fitting = {token for at, token in known if token and at == self.message_of(table)}
        alive = (token for token in fitting if now - token.issued_at < TOKEN_SECONDS - 5)
        return sorted(alive, key=lambda token: token.issued_at, reverse=True)

    def worked(self, message_id: int, token: Token | None) -> None:
        newer = token and (self.token is None or token.issued_at >= self.token.issued_at)
        if message_id > self.message_id or (message_id == self.message_id and newer):
            self.message_id, self.token, self.token_failures = message_id, token, 0

    def forget_content(self) -> None:
        self.sent = self.arrived = None

    @asynccontextmanager
    async def turn_to_edit(self, patience: float, *, hold: bool = True) -> AsyncIterator[None]:
        """Edits go one at a time, so that they land in order, but a slow one is overtaken."""
        held = False
        with suppress(TimeoutError):
            async with asyncio.timeout(patience if self.editing.locked() else None):
                held = await self.editing.acquire()
        if held and not hold:
            self.editing.release()
        try:
            yield
        finally:
            if held and hold:
                self.editing.release()
