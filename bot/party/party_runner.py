"""Making a party's table match its programme. It goes by what is stored, so a crash is safe."""

from collections.abc import Callable, Mapping

from bot.delivery.supervisor import Supervisor
from bot.holders.child_rows import child_rows
from bot.holders.runner import Runner
from bot.party import rounds
from bot.party.party import Party, as_party
from bot.party.rounds import Round
from bot.rules.variant import Variant
from bot.store import games
from bot.store.saving import NoSuchGame
from bot.tables import seating
from bot.tables.gathering import Gathering
from bot.tables.table import Table

# The first row has the game's own id in place of an interaction's.
_A_PRESS = "SELECT 1 FROM moves WHERE game_id = ? AND interaction_id <> game_id LIMIT 1"


class PartyRunner(Runner[Party]):
    holder_kind, table_kind = Party, Round

    def __init__(
        self, loops: Supervisor, new_seed: Callable[[], str], variants: Mapping[str, Variant]
    ) -> None:
        super().__init__(loops, new_seed)
        self._variants = variants

    def _mark(self, table: Table) -> object:
        """Not its ending, which is read once it is shown, so that the break lands below it."""
        return (isinstance(table, Round) and table.live and table.empty_chair) or None

    def _in_line(self, table: Gathering, now: float, party: Party) -> Table:
        return rounds.keep_to_the_party(table, now, party)

    async def _read_tables(self, party: Party) -> Party:
        """Without its round, as when that one's cog is gone, it could not keep to its limit."""
        if party.programme.stage != "round":
            return party
        version, dealt = await games.progress(self._db, party.round_id, party.round_id)
        if not dealt:
            return party
        self._tables.drop_if_behind(party.round_id, version)
        try:
            table = await self._tables.get(party.round_id)
        except NoSuchGame:
            return as_party(await self._tables.note(party.id, seating.close, "stopped"))
        if table.live or not isinstance(table, Round):
            return party
        unit = (await self._tables.settings.at(party)).settings.unit
        pressed = bool(await self._db.read(_A_PRESS, table.id))
        read = await self._tables.note(party.id, rounds.take_result, table, unit, pressed=pressed)
        return as_party(read)

    async def _attend(self, party: Party, failed: int) -> None:
        await self._correct_tables(party)
        party = await self.catch_up(party)
        opened = await child_rows(self._db, party)
        if party.live and party.programme.stage == "round" and party.round_id not in opened:
            await self._deal(party)
        self._let_go(party, opened)

    async def _deal(self, party: Party) -> None:
        settings, now = (await self._tables.settings.at(party)).settings, self._scheduler.now()
        if not party.closed_if_too_few(now).live:  # They left just as the break ended.
            self._loops.take_on(await self._tables.note(party.id, seating.close, "abandoned"))
            return
        table = rounds.new_round(party, now, self._variants, settings, self._new_seed())
        await self._open(table)
        self._loops.take_on(table)
