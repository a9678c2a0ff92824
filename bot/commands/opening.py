"""Opening a table, by `/bridge start` or by Next game."""

from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.commands import permissions
from bot.commands.context import Context, answering
from bot.commands.group import with_house_rules
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.store import games
from bot.store.saving import NoSuchGame
from bot.tables import access, lobby, turns
from bot.tables.gathering import Gathering, Redirect
from bot.tables.holder import Holder
from bot.tables.next_game import next_table, series
from bot.tables.settings import UsualGame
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


async def require_ending_seen(ctx: Context, game_id: int) -> None:
    with suppress(NoSuchGame):
        ended_at = await games.ended_at(ctx.app.db, game_id)
        table = (await ctx.table()).as_table()
        turns.require_ending_seen(table, ctx.app.scheduler.now(), ended_at)


async def next_game(ctx: Context) -> None:
    app = ctx.app
    live = await app.tables.in_channel(ctx.channel_id)
    if live and (holder := await app.tables.holder_of(live)):
        raise holder.in_the_way()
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
        pressed = await ctx.table() if ctx.game_id else None
    except NoSuchGame:
        return None
    if pressed is None:
        return None
    old = pressed.as_table()
    if isinstance(pressed, Holder):  # Its people would not fit a table, but its kicks hold.
        old = replace(old, seats=tuple(seat for seat in old.seats if seat.status == "kicked"))
    old = await _latest_of_its_series(ctx, old)
    most_guests = (await ctx.settings()).guests
    return next_table(old, app.scheduler.now(), ctx.user, ctx.interaction.id, most_guests)


async def _latest_of_its_series(ctx: Context, pressed: Table) -> Table:
    for game_id in await games.recent(ctx.app.db, ctx.channel_id, pressed.id):
        with suppress(NoSuchGame):
            later = (await ctx.app.tables.get(game_id)).as_table()
            if series(later) == series(pressed) and later.mode.shared == pressed.mode.shared:
                return later
    return pressed


def _already_open(ctx: Context, table: Gathering) -> Refused:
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
    """With no variant named it is the usual game, and what is asked for comes before its rules."""
    settings = await ctx.settings()
    usual = UsualGame() if key else settings.usual
    variant = ctx.app.variant(key) if key else ctx.app.default_variant(usual.variant)
    if variant.solo and for_several and not key:
        variant = ctx.app.default_variant(None)
    usual, now = usual.of(variant), ctx.app.scheduler.now()
    table = lobby.new_table(
        now,
        game_id=ctx.interaction.id,
        address=ctx.address,
        host=ctx.user,
        variant=variant,
        options=variant.filled_in(options, usual.options),
    ).with_state(guesses_wanted=usual.guesses)
    if options.cards == "ours" and not settings.card_rules:
        raise Refused("No card rules are written here yet. /bridge cards writes some.")
    return table if guesses is None else lobby.choose_guesses(table, now, ctx.user, guesses)


async def open_table(ctx: Context, table: Gathering) -> None:
    app, now = ctx.app, ctx.app.scheduler.now()
    if isinstance(ctx.interaction.channel, discord.Thread) and (holder := await ctx.holder_here()):
        raise holder.in_the_way()  # Its next table may need this thread.
    settings, text_only = await ctx.settings(), not permissions.may_attach(ctx)
    table = table.with_state(
        language=table.state.language or (await ctx.language()).code,
        idle_seconds=settings.idle,
    ).with_messages(text_only=text_only, token_only=not permissions.bot_can_post(ctx))
    for feature in app.features:
        table = await feature.opening(table)
    if not table.mode.shared:
        table = lobby.deal(table.as_table(), now, ctx.user, app.new_seed(), settings.card_rules)
    if await ctx.exchange.open(table, joined=ctx.bot_is_member) and text_only and settings.pictures:
        await ctx.reply.whisper(notices.no_pictures(await ctx.language()))
