"""`/bridge stats`, and the menus on its message."""

import discord
import msgspec

from bot.commands.context import Context, answering
from bot.rules.refusals import Refused
from bot.storage import people, servers
from bot.storage import stats as results
from bot.storage.stats import Board, Period, Scope
from bot.tables.alarms import now
from bot.ui import stats as pages
from bot.ui.parts import ButtonId, Message
from bot.ui.stats import EVERY_GAME, Query
from bot.ui.words import POINTS

MENUS = ("pick_board", "pick_period", "pick_variant")


async def stats(
    interaction: discord.Interaction,
    player: discord.User | None = None,
    board: Board | None = None,
    period: Period = "all",
    variant: str | None = None,
) -> None:
    """See this server's leaderboards, or one player's card

    Args:
        player: Show this player's card
        board: What to rank by (usually wins)
        period: How far back to count; tonight is the last 12 hours
        variant: Count only this game
    """
    async with answering(interaction) as ctx:
        if player and board:
            raise Refused("A player's card shows every board. Give `player` or `board`, not both.")
        query = Query(board or "wins", period, ctx.app.variant(variant) if variant else None)
        message = await (_card(ctx, query, player) if player else _leaderboard(ctx, query))
        await ctx.reply.send(message, private=False)


async def switch(ctx: Context, target: ButtonId, picked: str) -> None:
    """Turn a page or follow a menu. The message's ids hold what it shows now."""
    try:
        fields = (target.detail or "").split(":")
        if target.action in MENUS:
            fields[MENUS.index(target.action)] = picked
        board, period, key = msgspec.convert(fields, tuple[Board, Period, str])
        page = 1 if target.action in MENUS else max(1, int(target.step))
    except (msgspec.ValidationError, IndexError, ValueError):
        raise Refused("That menu is out of date. Use `/bridge stats` again.") from None
    variant = None if key == EVERY_GAME else ctx.app.variant(key)
    await ctx.reply.edit(await _leaderboard(ctx, Query(board, period, variant, page)))


def _scope(ctx: Context, query: Query) -> Scope:
    since = results.start_of(query.period, now())
    return Scope(ctx.guild_id, since, query.variant.key if query.variant else None)


async def _leaderboard(ctx: Context, query: Query) -> Message:
    db = ctx.app.db
    standings = await results.leaderboard(db, _scope(ctx, query), query.board)
    query = query._replace(page=min(query.page, pages.page_count(standings)))
    shown = [standing.user_id for standing in pages.on_page(standings, query.page)]
    names = await results.names(db, ctx.guild_id, shown)
    unit = (await servers.settings(db, ctx.guild_id)).unit
    return pages.leaderboard(query, standings, names, ctx.user.id, unit, ctx.app.variants)


async def _card(ctx: Context, query: Query, player: discord.User) -> Message:
    db, scope = ctx.app.db, _scope(ctx, query)
    career = await results.career(db, scope, player.id)
    unit = (await servers.settings(db, ctx.guild_id)).unit
    dry = (await people.preferences_of(db, player.id)).dry
    rivalry = None
    if player.id != ctx.user.id:
        rivalry = (ctx.user.name, *await results.duels(db, scope, player.id, ctx.user.id))
    own_unit = POINTS if dry else unit
    return pages.player_card(query, player.display_name, career, unit, own_unit, rivalry)
