"""A player's own preferences and data."""

import discord
from discord import ButtonStyle
from discord.app_commands import Range

from bot.commands.context import Context, answering
from bot.storage import games, people, servers
from bot.tables import seating
from bot.tables.service import NoSuchGame
from bot.tables.table import Table
from bot.ui.parts import GREY, NO_GAME, ButtonId, Message, button, row, text
from bot.ui.words import count


async def me(
    interaction: discord.Interaction,
    dry: bool | None = None,
    limit: Range[int, 0, 999] | None = None,
    pings: bool | None = None,
) -> None:
    """See or change how you play

    Args:
        dry: Word my penalties as points
        limit: After this many tonight, mine become points (0 for no limit)
        pings: Remind me when the table is waiting for me
    """
    async with answering(interaction) as ctx:
        db, user_id = ctx.app.db, ctx.user.id
        if (dry, limit, pings) != (None, None, None):
            await people.change_preferences(db, user_id, dry=dry, limit=limit, pings=pings)
            await ctx.app.tables.reload(lambda table: table.find(user_id))
        wishes = await people.preferences_of(db, user_id)
        unit = (await servers.settings(db, ctx.guild_id)).unit
        capped = f"{count(wishes.limit, unit)} a night"
        page = text(
            "### Your way to play",
            f"`dry`: **{'on' if wishes.dry else 'off'}** · when on, your penalties are points",
            f"`limit`: **{capped if wishes.limit else 'none'}** · after it, penalties are points",
            f"`pings`: **{'on' if wishes.pings else 'off'}** · a reminder when it's your turn",
            "-# To change one, add it: `/bridge me dry:True`. They follow you to every server, "
            "and you play and rank like anyone else.",
        )
        await ctx.reply.whisper(Message([page]))


async def forget(interaction: discord.Interaction) -> None:
    """Erase your stats and preferences in every server"""
    async with answering(interaction) as ctx:
        await _games_left(ctx)
        warning = text(
            "### Erase your data?",
            "Your stats and preferences go, in every server, and your seats in past games become "
            "anonymous. This cannot be undone.",
        )
        confirm = button("Erase my data", ButtonId(NO_GAME, "0", "forget"), ButtonStyle.danger)
        await ctx.reply.whisper(Message([warning, row(confirm)], GREY))


async def confirm_forget(ctx: Context) -> None:
    for table in await _games_left(ctx):
        await ctx.app.tables.change(table.id, None, seating.anonymise, ctx.user.id)
    await people.forget(ctx.app.db, ctx.user.id)
    await ctx.reply.edit(
        Message([text("Your data is erased. You're welcome back any time.")], GREY)
    )


async def _games_left(ctx: Context) -> list[Table]:
    """The unfinished games that the user was in; or a refusal if they are still in one."""
    tables = []
    for game_id in await games.live_with_player(ctx.app.db, ctx.user.id):
        try:
            tables.append(await ctx.app.tables.get(game_id))
        except NoSuchGame:
            continue
        seating.require_gone(tables[-1], ctx.user.id)
    return tables
