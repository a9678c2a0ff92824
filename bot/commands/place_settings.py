"""A place's settings, and resetting its boards."""

from contextlib import suppress

import discord
from discord.app_commands import Range

from bot.commands.context import answering
from bot.commands.group import AUTOMATIC
from bot.commands.permissions import require_manager
from bot.rules.refusals import Refused
from bot.store import games, places
from bot.store.saving import NoSuchGame
from bot.tables import access, timeouts
from bot.tables.settings import ANY_NUMBER_OF_GUESTS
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
            await app.tables.settings.set_settings(
                place,
                unit=None if unit is None else _unit(unit, await ctx.language()),
                pictures=pictures,
                variant=variant and app.variant(variant).key,
                idle=idle,
                language="" if language == AUTOMATIC else language,
                guests=guests,
            )
            await app.db.write([places.used(place, app.scheduler.now(), joined=ctx.bot_is_member)])
        current = await ctx.settings()
        usual, say = app.default_variant(current.variant), await ctx.language()
        await ctx.whisper(settings_pages.settings(say, current, usual, private=place.private))
        in_view = (unit, pictures, language) != (None,) * 3
        for game_id in await games.live_in_place(app.db, place) if idle or in_view else ():
            if idle:
                with suppress(NoSuchGame):
                    await app.tables.note(game_id, timeouts.set_idle_seconds, current.idle)
            if in_view:
                app.supervisor.show(game_id)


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
