"""Where a feature takes part in delivery."""

from bot.store.table_store import StoreHooks
from bot.tables.gathering import Gathering
from bot.tables.public import PublicTable
from bot.tables.seat import User
from bot.text.language import Language
from bot.ui.components import Extras, Message


class DeliveryHooks(StoreHooks):
    """What a feature may override. `commands/app.py` has the whole `Feature`."""

    async def extras(
        self, table: Gathering, seen: PublicTable, say: Language, so_far: Extras
    ) -> Extras:
        """Add to a screen. A plain table's game is laid out while it is saved, and has none."""
        return so_far

    async def screen(
        self, table: Gathering, seen: PublicTable, say: Language, extras: Extras, *, pictures: bool
    ) -> Message | None:
        """In place of the core's. A `Holder` must have one."""
        return None

    async def before_change(self, table: Gathering, user: User, *, guess: bool) -> None:
        """A user, but not a time-out, is about to act on it. It is not locked. This may refuse."""

    def on_loop_pass(self, table: Gathering) -> None:
        """Its loop has woken: after any change, at a start, and often with nothing new."""

    async def may_put_away(self, table: Gathering) -> bool:
        """Its ending is shown, so this is where to take its result.

        It is asked again, after a restart too, until it is put away. One that stays out of reach is
        put away unasked.
        """
        return True

    def on_loop_finished(self, game_id: int) -> None:
        """It is put away or gone."""
