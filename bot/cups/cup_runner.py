"""Making a cup's heats and threads match its bracket."""

from collections.abc import Callable

from bot.cups import agreement, bracket, stored
from bot.cups.cup import Cup, below_its_threads
from bot.cups.heat import HeatTable
from bot.cups.threads import Threads
from bot.delivery.supervisor import Supervisor
from bot.holders.child_rows import child_rows
from bot.holders.runner import Runner
from bot.store import games
from bot.tables.gathering import Gathering
from bot.tables.table import Table

# Beyond this many failures in a row, it does without reopening or archiving a thread.
THREAD_TRIES = 3


class CupRunner(Runner[Cup]):
    holder_kind, table_kind = Cup, HeatTable

    def __init__(self, loops: Supervisor, new_seed: Callable[[], str]) -> None:
        super().__init__(loops, new_seed)
        self._threads = Threads(loops.tables, loops.scheduler, loops.routes, loops.renderer)

    def _mark(self, table: Table) -> object:
        stage = table.game is None, table.live, self._loops.reach.is_held(table.address)
        return table.address, stage, [seat.id for seat in table.present]

    def _in_line(self, table: Gathering, now: float, cup: Cup) -> Table:
        return agreement.keep_to_the_cup(table, now, cup)

    async def _read_tables(self, cup: Cup) -> Cup:
        return await stored.catch_up(self._db, self._tables, cup)

    async def _attend(self, cup: Cup, failed: int) -> None:
        if not self._loops.reach.is_server_up(cup.address):  # Its threads may not be known yet.
            self._seen.pop(cup.id, None)
            return
        cup = await self._threads.adopt(await self.catch_up(cup))
        await self._correct_heats(cup)
        cup = await self._open_heats(cup)
        await self._clear_up(cup, patient=failed < THREAD_TRIES)

    async def _correct_heats(self, cup: Cup) -> None:
        """Also one that is over, if it says that someone goes on who has since gone."""
        assert cup.bracket
        round_, withdrawn = len(cup.bracket.rounds) - 1, cup.bracket.withdrawn
        numbers = (n for n, heat in enumerate(cup.bracket.heats) if heat.winner in withdrawn)
        await self._correct_tables(cup, {cup.table_id(round_, number) for number in numbers})

    async def _open_heats(self, cup: Cup) -> Cup:
        while cup.live and cup.bracket and (number := bracket.next_heat(cup.bracket)) is not None:
            final, why_not = cup.bracket.at_the_final, cup.state.no_threads
            channel_id = None if final else self._threads.free(cup, self._loops.channels_in_use())
            if channel_id is None:
                if not final and why_not in (None, "slow"):
                    self._threads.make_one(cup, self._thread_news)
                if not ((final or why_not) and await self._channel_is_free(cup)):
                    break
            now, channel_id = self._scheduler.now(), channel_id or cup.address.channel_id
            table = agreement.new_heat(cup, now, number, channel_id, self._new_seed())
            await self._open(table)
            try:
                cup = await self.catch_up(cup)
            finally:
                self._loops.take_on(table)
        if not self._threads.is_making_one(cup) and await self._channel_is_free(cup):
            moved = await stored.note(self._tables, cup.id, below_its_threads)
            if moved.messages.posts:
                self._loops.take_on(moved)
        return cup

    def _thread_news(self, cup: Cup) -> None:
        self._loops.take_on(cup)
        self._wake(cup.id)

    async def _channel_is_free(self, cup: Cup) -> bool:
        """Not while the bracket is on its way down, or it would land below the heat."""
        playing = await games.live_in_channel(self._db, cup.address.channel_id)
        return playing == cup.id and not cup.messages.posts

    async def _clear_up(self, cup: Cup, *, patient: bool) -> None:
        """A heat's thread is kept open until the next round has taken those that it needs."""
        assert cup.bracket
        opened = await child_rows(self._db, cup)
        kept = self._loops.channels_in_use()
        for game_id, row in opened.items():
            in_thread = row.live and row.address.channel_id != cup.address.channel_id
            if patient and in_thread and await self._threads.reopen(row.address.channel_id):
                self._loops.show(game_id)
        if cup.has_heats_to_come:
            return
        if cup.live:
            round_, count = len(cup.bracket.rounds) - 1, len(cup.bracket.heats)
            rows = (opened.get(cup.table_id(round_, n)) for n in range(count))
            kept |= {row.address.channel_id for row in rows if row}
        if patient:
            await self._threads.archive(cup, but=kept)
        self._let_go(cup, opened)
