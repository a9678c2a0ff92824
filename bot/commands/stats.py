"""`/bridge stats` with the menus on its message, and `/bridge night`."""

from contextlib import suppress

import discord
import msgspec

from bot.commands.context import Context, answering, name_of
from bot.commands.permissions import may_attach
from bot.rules.refusals import Refused
from bot.storage import places
from bot.storage import stats as results
from bot.storage.database import StorageError
from bot.storage.nights import night_of, read_night
from bot.storage.stats import Period, Ranking, Scope
from bot.text.marks import Keyword
from bot.ui import recap as recap_page
from bot.ui import stats as pages
from bot.ui.components import ButtonId, Message
from bot.ui.stats import EVERY_GAME
from bot.ui.stats import Query as Query

MENUS = ("pick_board", "pick_period", "pick_variant")


async def stats(
    interaction: discord.Interaction,
    player: discord.User | None = None,
    board: Ranking | None = None,
    period: Period = "all",
    variant: str | None = None,
) -> None:
    """See the leaderboards here, or one player's card

    Args:
        player: Show this player's card
        board: What to rank by (usually wins)
        period: How far back to count; tonight is the last 12 hours
        variant: Count only this game
    """
    async with answering(interaction) as ctx:
        if player and board:
            raise Refused(
                "A player's card shows every board. Give {player} or {board}, not both.",
                player=Keyword("player"),
                board=Keyword("board"),
            )
        chosen = ctx.app.variant(variant) if variant else None
        query = Query(board or "wins", period, chosen, player_id=player.id if player else None)
        await post(ctx, query, name_of(player) if player else None)


async def post(ctx: Context, query: Query, name: str | None = None) -> None:
    ctx.reply.public = True
    await ctx.announce(await _page(ctx, query, name))


async def switch(ctx: Context, target: ButtonId, picked: str) -> None:
    """Turn a page or follow a menu. The message's ids hold what it shows now."""
    try:
        fields = (target.detail or "").split(":")
        if target.action in MENUS:
            fields[MENUS.index(target.action)] = picked
        ranking, period, key = msgspec.convert(fields[:3], tuple[Ranking, Period, str])
        page = 1 if target.action in MENUS else max(1, int(target.step))
        player_id = int(fields[3]) % 2**63 if fields[3:] and target.action != "pick_board" else None
    except (msgspec.ValidationError, IndexError, ValueError):
        raise Refused("That menu is out of date. Use /bridge stats again.") from None
    variant = None if key == EVERY_GAME else ctx.app.variant(key)
    await ctx.reply.edit(await _page(ctx, Query(ranking, period, variant, page, player_id)))


async def night(interaction: discord.Interaction) -> None:
    """Post the recap of this channel's latest game night"""
    async with answering(interaction) as ctx:
        await recap(ctx)


async def recap(ctx: Context) -> None:
    """From an end screen of an earlier night, that night's."""
    latest = await read_night(ctx.app.db, ctx.channel_id, ctx.app.scheduler.now())
    if ctx.game_id and not (latest and latest.includes(ctx.game_id)):
        latest = await night_of(ctx.app.db, await ctx.table(), ctx.app.scheduler.now())
    if latest is None:
        raise Refused(
            "No game has finished in this channel yet, Solo aside. /bridge start begins one."
        )
    ctx.reply.public = True
    pictures = may_attach(ctx) and (await places.settings(ctx.app.db, ctx.place)).pictures
    say = await ctx.public_language()
    try:
        await ctx.announce(recap_page.recap(latest, say, pictures=pictures))
    except discord.HTTPException:  # Discord rejected it, and the text is complete by itself.
        await ctx.announce(recap_page.recap(latest, say, pictures=False))


async def _page(ctx: Context, query: Query, name: str | None = None) -> Message:
    since = results.start_of(query.period, ctx.app.scheduler.now())
    scope = Scope(ctx.place.id, since, query.variant.key if query.variant else None)
    say = await ctx.public_language()
    await _update_name(ctx)
    if query.player_id:
        card = await _card(ctx, scope, query.player_id, name)
        return pages.player_card(say, query, card, ctx.app.variants)

    db, user = ctx.app.db, ctx.user
    standings = await results.leaderboard(db, scope, query.ranking)
    query = query._replace(page=min(query.page, pages.page_count(standings)))
    shown = [standing.user_id for standing in pages.on_page(standings, query.page)]
    names = await results.names(db, ctx.place.id, shown)
    taken = await results.amounts(db, scope, [*shown, user.id] if query.ranking == "sips" else [])
    caller = pages.Caller(user.id, user.name, await results.games_played(db, scope, user.id))
    return pages.leaderboard(say, query, standings, names, taken, caller, ctx.app.variants)


async def _update_name(ctx: Context) -> None:
    """Discord tells the bot of a new name only when its owner does something."""
    db, user = ctx.app.db, ctx.user
    if (await results.names(db, ctx.place.id, [user.id])).get(user.id, user.name) != user.name:
        with suppress(StorageError):  # The board is still worth showing.
            await results.rename(db, ctx.place.id, user.id, user.name)


async def _card(ctx: Context, scope: Scope, user_id: int, name: str | None) -> pages.PlayerCard:
    db, practice = ctx.app.db, scope._replace(practice=True)
    practice_games = await results.games_played(db, practice, user_id)
    if practice_games and not await results.games_played(db, scope, user_id):
        scope = practice
    won = lost = 0
    if user_id != ctx.user.id:
        won, lost = await results.duels(db, scope, user_id, ctx.user.id)
    return pages.PlayerCard(
        name=name or (await results.names(db, ctx.place.id, [user_id])).get(user_id, ""),
        career=await results.career(db, scope, user_id),
        taken=(await results.amounts(db, scope, [user_id])).get(user_id, {}),
        only_practice=scope.practice,
        practice_games=practice_games,
        rivalry=(ctx.user.name, won, lost) if won or lost else None,
    )
