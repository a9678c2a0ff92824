"""`/bridge cup`, and what only a cup or a heat has."""

from typing import Any

import discord

from bot.commands import group, opening
from bot.commands.context import Context, answering
from bot.commands.permissions import _has_threads, bot_can_post, missing_for_cups
from bot.cups import bracket_pages
from bot.cups import cup as cups
from bot.cups.cup import NoThreads
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused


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


async def from_lobby(ctx: Context) -> None:
    await ctx.change(cups.from_lobby, ctx.user, why_no_threads(ctx))


async def back_to_lobby(ctx: Context) -> None:
    await ctx.change(cups.back_to_lobby, ctx.user)


async def start(ctx: Context) -> None:
    await ctx.change(cups.start, ctx.user, ctx.app.new_seed(), why_no_threads(ctx))


async def bracket_page(ctx: Context, number: int) -> None:
    """From the cup or from any of its heats."""
    its_cup = await ctx.app.tables.cup_of(await ctx.table())
    if its_cup is None or its_cup.bracket is None:
        raise Refused("That cup is over. /bridge cup opens another.")
    renderer = ctx.app.renderer
    seen, drawn = await renderer.public(its_cup), await renderer.public_cup(its_cup)
    await ctx.whisper(bracket_pages.page(seen, drawn, await ctx.language(), ctx.user.id, number))


def why_no_threads(ctx: Context) -> NoThreads | None:
    """For a cup's heats."""
    if not _has_threads(ctx):
        return "chat"
    if not ctx.bot_is_member:
        return "absent"
    if missing_for_cups(ctx):
        return "permission"
    return None if bot_can_post(ctx) else "muted"
