"""Where any holder and its tables join the core."""

from typing import Generic

from bot.commands import asking, pages
from bot.commands.app import Feature
from bot.commands.context import Context
from bot.holders.children import seat_in
from bot.holders.runner import H, Runner
from bot.tables import access, guests_and_bots
from bot.tables.gathering import Gathering
from bot.tables.public import PublicTable
from bot.tables.seat import User
from bot.text.language import Language
from bot.ui.components import ButtonId, Message
from bot.ui.more import Reader, more


class HolderFeature(Feature, Generic[H]):
    runner: Runner[H]

    def own_more(self, holder: H, seen: PublicTable, say: Language, reader: Reader) -> Message:
        """The panel behind the holder's own More."""
        raise NotImplementedError

    async def asker(self, ctx: Context, holder: H) -> asking.Asking:
        """Its questions state what follows for the holder too."""
        raise NotImplementedError

    async def press(self, ctx: Context, target: ButtonId, picked: str) -> bool:
        """More and the buttons that ask first, on a holder of this kind or on one of its tables."""
        ours = target.action in ("more", *asking.ACTIONS)
        if not (ours and (holder := await self.runner.holder_of(await ctx.table()))):
            return False
        if target.action != "more":
            return await (await self.asker(ctx, holder)).press(target, picked)
        await self._more(ctx, holder)
        return True

    async def _more(self, ctx: Context, holder: H) -> None:
        """Who may be removed from one of its tables is the holder's to say."""
        table = await ctx.table()
        here = (seat_in(table, seat) for seat in guests_and_bots.removable(holder, ctx.user))
        removable = [seat for seat in here if seat and seat.status != "watching"]
        seen, say, reader = await pages.for_more(ctx, table, removable)
        if table.parent:
            await ctx.whisper(more(seen, ctx.app.renderer.layout(seen, say), reader))
        else:
            await ctx.whisper(self.own_more(holder, seen, say, reader))

    async def before_change(self, table: Gathering, user: User, *, guess: bool) -> None:
        holder = await self.runner.holder_of(table)
        if holder and not table.parent:  # So that stopping it cannot undo a final that is won.
            await self.runner.catch_up(holder)
        elif holder and table.live:
            await self.runner.keep_in_line(table.id, holder)
            if guess:
                access.require_welcome(holder, user)

    def on_loop_pass(self, table: Gathering) -> None:
        self.runner.on_loop_pass(table)

    async def may_put_away(self, table: Gathering) -> bool:
        return await self.runner.may_put_away(table)

    def on_loop_finished(self, game_id: int) -> None:
        self.runner.on_loop_finished(game_id)
