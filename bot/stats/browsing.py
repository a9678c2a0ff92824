"""Fetching the board or the card that a command asks for, or a menu on its message."""

from contextlib import suppress

import discord
import msgspec
from discord.components import Container, TextDisplay

from bot.commands.context import Context
from bot.rules.refusals import Refused
from bot.stats import board_pages, boards
from bot.stats.board_pages import EVERY_GAME, Query
from bot.stats.boards import Period, Ranking, Scope
from bot.store.database import StorageError
from bot.text.language import Language
from bot.ui.components import ButtonId, Message

MENUS = ("pick_board", "pick_period", "pick_variant")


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
    say = await (ctx.language() if ctx.exchange.on_panel else ctx.public_language())
    query = Query(ranking, period, variant, page, player_id)
    await ctx.reply.edit(await page_for(ctx, say, query, _heading_of(ctx.interaction.message)))


def _heading_of(message: discord.Message | None) -> str | None:
    """A card keeps its name, which for someone with no games is stored nowhere else."""
    panels = [p for p in (message.components if message else ()) if isinstance(p, Container)]
    first = panels[0].children[0] if panels else None
    return first.content.partition("\n")[0] if isinstance(first, TextDisplay) else None


async def page_for(ctx: Context, say: Language, query: Query, heading: str | None) -> Message:
    since = boards.start_of(query.period, ctx.app.scheduler.now())
    scope = Scope(ctx.place.id, since, query.variant.key if query.variant else None)
    await _update_name(ctx)
    if query.player_id:
        if not heading:
            known = await boards.names(ctx.app.db, ctx.place.id, [query.player_id])
            heading = board_pages.card_heading(say, known.get(query.player_id, ""))
        card = await _card(ctx, scope, query.player_id, heading)
        return board_pages.player_card(say, query, card, ctx.app.variants)

    db, user = ctx.app.db, ctx.user
    standings = await boards.leaderboard(db, scope, query.ranking)
    query = query._replace(page=min(query.page, board_pages.page_count(standings)))
    shown = [standing.user_id for standing in board_pages.on_page(standings, query.page)]
    names = await boards.names(db, ctx.place.id, shown)
    taken = await boards.amounts(db, scope, [*shown, user.id] if query.ranking == "sips" else [])
    ranked = await boards.games_played(db, scope, user.id)
    unranked = (
        0 if ranked else await boards.games_played(db, scope._replace(practice=True), user.id)
    )
    caller = board_pages.Caller(user.id, user.name, ranked, unranked)
    return board_pages.leaderboard(say, query, standings, names, taken, caller, ctx.app.variants)


async def _update_name(ctx: Context) -> None:
    """Discord tells the bot of a new name only when its owner does something."""
    db, user = ctx.app.db, ctx.user
    if (await boards.names(db, ctx.place.id, [user.id])).get(user.id, user.name) != user.name:
        with suppress(StorageError):  # The board is still worth showing.
            await boards.rename(db, ctx.place.id, user.id, user.name)


async def _card(ctx: Context, scope: Scope, user_id: int, heading: str) -> board_pages.PlayerCard:
    db, practice = ctx.app.db, scope._replace(practice=True)
    practice_games = await boards.games_played(db, practice, user_id)
    if practice_games and not await boards.games_played(db, scope, user_id):
        scope = practice
    won = lost = 0
    if user_id != ctx.user.id:
        won, lost = await boards.duels(db, scope, user_id, ctx.user.id)
    return board_pages.PlayerCard(
        heading=heading,
        career=await boards.career(db, scope, user_id),
        taken=(await boards.amounts(db, scope, [user_id])).get(user_id, {}),
        only_practice=scope.practice,
        practice_games=practice_games,
        rivalry=(ctx.user.name, won, lost) if won or lost else None,
    )
