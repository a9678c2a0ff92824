"""`/bridge cup`, its buttons, and where cups and heats join the core."""

import asyncio
from collections.abc import Iterator
from typing import Any

import discord

from bot.commands import group, opening
from bot.commands.app import App
from bot.commands.context import Context, answering
from bot.commands.permissions import bot_can_post, has_threads, missing_for_threads
from bot.cups import bracket_screen, cup_screens, heat, heat_screens, stored
from bot.cups import cup as cups
from bot.cups.cup import Cup, NoThreads
from bot.cups.cup_questions import CupAsking
from bot.cups.cup_runner import CupRunner
from bot.cups.heat import HeatTable
from bot.cups.listing import PublicCup, public_cup, public_heat
from bot.holders.base import HolderFeature
from bot.holders.child_rows import child_rows
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.store.database import Statement
from bot.tables.gathering import Gathering
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.components import ButtonId, Extras, Message
from bot.ui.more import Reader
from bot.ui.screens import saying_why_names_are_hidden


@group.with_house_rules
async def cup(
    interaction: discord.Interaction,
    variant: str | None = None,
    *,
    guesses: bool | None = None,
    **house_rules: Any,
) -> None:
    """Open sign-ups for a cup: heats side by side, and one champion

    Args:
        variant: Which game to play
        guesses: Let everyone else guess how far each turn gets (usual in a cup)
    """
    async with answering(interaction) as ctx:
        table = await opening.new_table(
            ctx, variant, Options(**house_rules), guesses, for_several=True
        )
        now, why_not = ctx.app.scheduler.now(), why_no_threads(ctx)
        await opening.open_table(ctx, cups.from_lobby(table, now, ctx.user, why_not))


class Cups(HolderFeature[Cup]):
    commands = (cup,)
    kinds = (Cup, HeatTable)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.runner = CupRunner(app.supervisor, app.new_seed)

    async def press(self, ctx: Context, target: ButtonId, picked: str) -> bool:
        match target.action:
            case "make_cup":
                await ctx.change(cups.from_lobby, ctx.user, why_no_threads(ctx))
            case "no_cup":
                await ctx.change_any(cups.back_to_lobby, ctx.user)
            case "start_cup":
                seed, own = ctx.app.new_seed(), (await ctx.settings()).card_rules
                await ctx.change_any(cups.start, ctx.user, seed, why_no_threads(ctx), own)
            case "ready":
                await ctx.change(heat.ready, ctx.user)
            case "bracket" if target.step.isdecimal():
                await self._bracket_page(ctx, int(target.step))
            case _:
                return await super().press(ctx, target, picked)
        return True

    async def asker(self, ctx: Context, holder: Cup) -> CupAsking:
        return CupAsking(ctx, self.runner, holder)

    async def stop(self, ctx: Context, table: Gathering) -> bool:
        """Where heats take turns in the cup's channel, it may mean either."""
        in_turn = isinstance(table, HeatTable) and not (table.state.final or table.in_thread)
        if not (in_turn and (its_cup := await self.runner.holder_of(table))):
            return False
        await CupAsking(ctx, self.runner, its_cup).about_stopping(table, its_cup)
        return True

    def also_saves(self, old: Gathering, new: Gathering, now: float) -> Iterator[Statement]:
        if isinstance(new, Cup) and old.live and (win := new.title_game):
            yield stored.record_title(new.table_id(*win))

    async def extras(
        self, table: Gathering, seen: PublicTable, say: Language, so_far: Extras
    ) -> Extras:
        if isinstance(table, HeatTable) and table.game:
            return heat_screens.extras(seen, public_heat(table), say)
        if table.game or table.mode.organised:
            return so_far
        return so_far._replace(last_row=cup_screens.make_it_a_cup(seen, say))

    async def screen(
        self, table: Gathering, seen: PublicTable, say: Language, extras: Extras, *, pictures: bool
    ) -> Message | None:
        if isinstance(table, HeatTable) and not table.game:
            show = heat_screens.roll_call if table.live else heat_screens.not_played
            return saying_why_names_are_hidden(seen, say, show(seen, public_heat(table), say))
        if not isinstance(table, Cup):
            return None
        expected = await asyncio.to_thread(cups.forecast, table) if table.awaits_players else None
        listed = await self._listed(table)
        return cup_screens.cup_screen(seen, listed, say, expected, extras, pictures=pictures)

    def own_more(self, holder: Cup, seen: PublicTable, say: Language, reader: Reader) -> Message:
        return cup_screens.more(seen, say, reader)

    async def _listed(self, its_cup: Cup) -> PublicCup:
        opened = await child_rows(self.app.db, its_cup) if its_cup.bracket else {}
        return public_cup(its_cup, {game_id: row.address for game_id, row in opened.items()})

    async def _bracket_page(self, ctx: Context, number: int) -> None:
        """From the cup or from any of its heats."""
        its_cup = await self.runner.holder_of(await ctx.table())
        if its_cup is None or its_cup.bracket is None:
            raise Refused("That cup is over. /bridge cup opens another.")
        seen, listed = await self.app.renderer.public(its_cup), await self._listed(its_cup)
        say = await ctx.language()
        await ctx.whisper(bracket_screen.page(seen, listed, say, ctx.user.id, number))


def why_no_threads(ctx: Context) -> NoThreads | None:
    """For a cup's heats."""
    if not has_threads(ctx):
        return "chat"
    if not ctx.bot_is_member:
        return "absent"
    if missing_for_threads(ctx):
        return "permission"
    return None if bot_can_post(ctx) else "muted"
