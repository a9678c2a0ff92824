"""A place's settings, and its usual game."""

from contextlib import suppress

import discord
from discord.app_commands import Range

from bot.commands.context import Context, answering
from bot.commands.group import AUTOMATIC
from bot.commands.permissions import require_manager
from bot.rules.refusals import Refused
from bot.store import games, places
from bot.store.database import Statement
from bot.store.saving import NoSuchGame
from bot.tables import access, guessing, timeouts
from bot.tables.settings import ANY_NUMBER_OF_GUESTS, UsualGame
from bot.text.language import Language
from bot.text.marks import Keyword
from bot.text.units import UNIT_LENGTH, parse_unit
from bot.ui import settings_pages


async def settings(
    interaction: discord.Interaction,
    unit: str | None = None,
    pictures: bool | None = None,
    variant: str | None = None,
    idle: Range[int, 15, 600] | None = None,
    language: str | None = None,
    guests: Range[int, 0, ANY_NUMBER_OF_GUESTS] | None = None,
) -> None:
    """See or change the settings here (Manage Server)

    Args:
        unit: What penalties are counted in: points, push-ups or any short word
        pictures: Show a picture of the table
        variant: The game that a bare /bridge start opens
        idle: Seconds before an idle player is skipped
        language: The language of the tables here
        guests: How many guests each person may bring (20 for no limit)
    """
    async with answering(interaction) as ctx:
        require_manager(ctx)
        app, place = ctx.app, ctx.place
        if unit is not None:
            access.require_may_write(ctx.user)
        if (unit, pictures, variant, idle, language, guests) != (None,) * 6:
            changes = [
                places.set_settings(
                    place,
                    unit=None if unit is None else _unit(unit, await ctx.language()),
                    pictures=pictures,
                    idle=idle,
                    language="" if language == AUTOMATIC else language,
                    guests=guests,
                )
            ]
            if variant:
                changes.append(places.set_usual(place, UsualGame(app.variant(variant).key)))
            await save(ctx, *changes)
        await _show(ctx)
        if idle:
            for game_id in await games.live_in_place(app.db, place):
                with suppress(NoSuchGame):
                    await app.tables.note(game_id, timeouts.set_idle_seconds, idle)
        if (unit, pictures, language) != (None,) * 3:
            await redraw_tables(ctx)


async def make_usual(ctx: Context) -> None:
    require_manager(ctx)
    table = (await ctx.table()).as_table()
    table.require_lobby()
    variant, state = table.variant, table.state
    guesses = state.guesses_wanted if guessing.possible(table.rules) else None
    usual = UsualGame(variant.key, variant.added(state.options), guesses)
    await save(ctx, places.set_usual(ctx.place, usual))
    await ctx.whisper(settings_pages.now_usual(await ctx.language(), variant, usual))


async def clear_usual(ctx: Context) -> None:
    require_manager(ctx)
    await save(ctx, places.set_usual(ctx.place, UsualGame()))
    await _show(ctx)


async def save(ctx: Context, *changes: Statement) -> None:
    """In one transaction. Any change counts as a use of the place, which keeps it from erasure."""
    used = places.used(ctx.place, ctx.app.scheduler.now(), joined=ctx.bot_is_member)
    await ctx.app.tables.settings.set_for_place(used, *changes)


async def redraw_tables(ctx: Context) -> None:
    for game_id in await games.live_in_place(ctx.app.db, ctx.place):
        ctx.app.supervisor.show(game_id)


async def _show(ctx: Context) -> None:
    current, say = await ctx.settings(), await ctx.language()
    variant = ctx.app.default_variant(current.usual.variant)
    await ctx.whisper(settings_pages.settings(say, current, variant, private=ctx.place.private))


def _unit(typed: str, say: Language) -> str:
    if unit := parse_unit(typed, say):
        return unit
    raise Refused(
        "A unit is a word of up to {most} letters, such as {simple}. For an odd plural, give both "
        "forms: {odd}.",
        most=UNIT_LENGTH,
        simple=Keyword("push-ups"),
        odd=Keyword("penny/pennies"),
    )
