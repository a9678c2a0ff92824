"""A player's own preferences and data."""

import discord
from discord.app_commands import Range

from bot.commands.context import Context, answering
from bot.commands.group import AUTOMATIC
from bot.store import games, people
from bot.store.saving import NoSuchGame
from bot.store.settings_cache import look_up
from bot.tables import seating
from bot.tables.gathering import Gathering
from bot.ui import settings_pages


async def me(
    interaction: discord.Interaction,
    dry: bool | None = None,
    limit: Range[int, 0, 999] | None = None,
    pings: bool | None = None,
    language: str | None = None,
) -> None:
    """See or change how you play

    Args:
        dry: Word my penalties as points
        limit: After this many tonight, mine become points (0 for no limit)
        pings: Remind me when the table is waiting for me
        language: The language of what only I see
    """
    async with answering(interaction) as ctx:
        changed = (dry, limit, pings, language) != (None,) * 4
        if changed:
            code = "" if language == AUTOMATIC else language
            await ctx.app.tables.settings.set_preferences(
                ctx.user.id, dry=dry, limit=limit, pings=pings, language=code
            )
        wishes = await people.preferences_of(ctx.app.db, ctx.user.id)
        unit = (await ctx.settings()).unit
        await ctx.whisper(settings_pages.preferences(await ctx.language(), wishes, unit))
        if changed:
            await _reword_their_tables(ctx)


async def switch_dry(ctx: Context, dry: bool) -> None:
    if dry and (await people.preferences_of(ctx.app.db, ctx.user.id)).dry:
        await ctx.whisper(settings_pages.already_dry(await ctx.language()))
        return
    await ctx.app.tables.settings.set_preferences(ctx.user.id, dry=dry)
    say, now = await ctx.language(), ctx.app.scheduler.now()
    if dry:
        await ctx.whisper(settings_pages.now_dry(say))
    else:
        in_force = await look_up(ctx.app.db, ctx.address, [ctx.user.id], now)
        await ctx.whisper(settings_pages.no_longer_dry(say, in_force, ctx.user.id))
    await _reword_their_tables(ctx)


async def _reword_their_tables(ctx: Context) -> None:
    """What a hit would cost them, that is. What they have been dealt keeps its words."""
    for game_id in await games.live_with_player(ctx.app.db, ctx.user.id):
        ctx.app.supervisor.show(game_id)


async def forget(interaction: discord.Interaction) -> None:
    """Erase your stats and preferences everywhere"""
    async with answering(interaction) as ctx:
        await ask_before_forgetting(ctx)


async def ask_before_forgetting(ctx: Context) -> None:
    await _games_left(ctx)
    await ctx.whisper(settings_pages.confirm_forgetting(await ctx.language()))


async def erase(ctx: Context) -> None:
    say, tables = await ctx.language(), await _games_left(ctx)
    for table in tables:
        await ctx.app.tables.note(table.id, seating.anonymise, ctx.user.id)
    await ctx.app.tables.settings.forget(ctx.user.id)
    ctx.app.tables.drop_finished()
    await ctx.whisper(say("Your data is erased. You're welcome back any time."))
    for table in tables:
        ctx.app.supervisor.show(table.id)


async def _games_left(ctx: Context) -> list[Gathering]:
    """The unfinished games that the user was in; or a refusal if they are still in one."""
    tables = []
    for game_id in await games.live_with_player(ctx.app.db, ctx.user.id):
        try:
            tables.append(await ctx.app.tables.get(game_id))
        except NoSuchGame:
            continue
        seating.require_gone(tables[-1], ctx.user.id)
    return tables
