"""Opening a table, by `/bridge start` or by Next game."""

from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.commands import permissions
from bot.commands.context import Context, answering
from bot.commands.group import with_house_rules
from bot.cups.cup import Cup, in_the_way
from bot.delivery import notes
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.stats.nights import read_night
from bot.store import games
from bot.store.table_store import AlreadyApplied, NoSuchGame
from bot.tables import access, lobby
from bot.tables.access import Redirect
from bot.tables.next_game import next_table, series
from bot.tables.table import Table
from bot.ui import notices


@with_house_rules
async def start(
    interaction: discord.Interaction,
    variant: str | None = None,
    *,
    guesses: bool | None = None,
    **house_rules: Any,
) -> None:
    """Open a game in this channel

    Args:
        variant: Which game to play
        guesses: Let everyone else guess how far each turn gets (usual from five players)
    """
    async with answering(interaction) as ctx:
        await open_table(ctx, await new_table(ctx, variant, Options(**house_rules), guesses))


async def next_game(ctx: Context) -> None:
    app = ctx.app
    live = await app.tables.in_channel(ctx.channel_id)
    if live and (cup := await app.tables.cup_of(live)):
        raise in_the_way(cup)
    if live and live.mode.shared:
        raise _already_open(ctx, live)
    table = await _following(ctx) or await new_table(ctx, None, Options())
    try:
        await open_table(ctx, table)
    except Redirect as taken:  # Someone is playing alone, or pressed it at the same moment.
        other = await app.tables.get(taken.game_id)
        raise _already_open(ctx, other) if other.mode.shared else taken from None


async def _following(ctx: Context) -> Table | None:
    """Nothing for the greeting's Play, or a game that is no longer stored."""
    app = ctx.app
    try:
        old = await ctx.table() if ctx.game_id else None
    except NoSuchGame:
        return None
    old = old and await _latest_of_its_series(ctx, old)
    if isinstance(old, Cup):  # Its entrants would not fit a table, but its kicks hold.
        old = replace(old, seats=tuple(seat for seat in old.seats if seat.status == "kicked"))
    most_guests = (await ctx.settings()).guests
    return old and next_table(old, app.scheduler.now(), ctx.user, ctx.interaction.id, most_guests)


async def _latest_of_its_series(ctx: Context, pressed: Table) -> Table:
    for game_id in await games.recent(ctx.app.db, ctx.channel_id, pressed.id):
        with suppress(NoSuchGame):
            later = await ctx.app.tables.get(game_id)
            if series(later) == series(pressed) and later.mode.shared == pressed.mode.shared:
                return later
    return pressed


def _already_open(ctx: Context, table: Table) -> Refused:
    try:
        access.require_present(table, ctx.user)
    except Refused as way_in:
        return way_in
    return Redirect("The next game is open, and you are seated.", table, "visit")


async def new_table(
    ctx: Context,
    key: str | None,
    options: Options,
    guesses: bool | None = None,
    *,
    for_several: bool = False,
) -> Table:
    usual = ctx.app.default_variant((await ctx.settings()).variant)
    if usual.solo and for_several:
        usual = ctx.app.default_variant(None)
    now = ctx.app.scheduler.now()
    table = lobby.new_table(
        now,
        game_id=ctx.interaction.id,
        address=ctx.address,
        host=ctx.user,
        variant=ctx.app.variant(key) if key else usual,
        options=options,
    )
    return table if guesses is None else lobby.choose_guesses(table, now, ctx.user, guesses)


async def open_table(ctx: Context, table: Table) -> None:
    app, now = ctx.app, ctx.app.scheduler.now()
    if isinstance(ctx.interaction.channel, discord.Thread) and (cup := await ctx.cup_here()):
        raise in_the_way(cup)  # Its next round may need this thread.
    settings = await ctx.settings()
    night = await read_night(app.db, ctx.channel_id, now) if table.mode.shared else None
    table = table.with_state(
        language=table.state.language or (await ctx.language()).code,
        game_number=1 if night is None or night.is_over(now) else len(night.game_ids) + 1,
        idle_seconds=settings.idle,
        text_only=not permissions.may_attach(ctx),
        token_only=not permissions.bot_can_post(ctx),
    )
    if not table.mode.shared:
        table = lobby.deal(table, now, ctx.user, app.new_seed())
    table = notes.about_to_post(table, now, ctx.interaction.id, ctx.reply.token)
    try:
        await app.tables.open(table, joined=ctx.bot_is_member)
    except AlreadyApplied:
        app.supervisor.loop_of(table)  # Its deadline is ours to keep if the other process goes.
        raise
    if await ctx.repost(table) and table.state.text_only and settings.pictures:
        await ctx.reply.whisper(notices.no_pictures(await ctx.language()))
