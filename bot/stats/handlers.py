"""`/bridge stats` with the menus on its message, and `/bridge night`."""

from collections.abc import Hashable
from contextlib import suppress

import discord
import msgspec
from discord.components import Container, TextDisplay

from bot.commands.context import Context, answering, name_of
from bot.commands.permissions import may_attach, require_manager
from bot.rules.refusals import Refused
from bot.stats import board_pages, boards
from bot.stats import recap as recap_page
from bot.stats.board_pages import EVERY_GAME, Query
from bot.stats.boards import Period, Ranking, Scope
from bot.stats.nights import night_of, read_night
from bot.store.database import StorageError
from bot.text.language import Language
from bot.text.marks import Keyword
from bot.ui import notices
from bot.ui.components import ButtonId, Message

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
    say = await _audience(ctx, query)
    await _show(
        ctx, say, await _page(ctx, say, query, name and board_pages.card_heading(say, name))
    )


async def _audience(ctx: Context, what: Hashable) -> Language:
    """Settle whether everyone sees it, which they do unless the channel has just had its fill."""
    app, at = ctx.app, ctx.reply.token.issued_at
    repeated = app.same_posts.update_rate_limit((ctx.channel_id, what), at)
    kind = ctx.channel_id, type(what)
    ctx.reply.public = not (repeated or app.posts.update_rate_limit(kind, at))
    return await (ctx.public_language() if ctx.reply.public else ctx.language())


async def _show(ctx: Context, say: Language, message: Message) -> None:
    if ctx.reply.public:
        await ctx.announce(message)
    else:
        await ctx.reply.whisper(notices.for_you_alone(say, message))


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
    say = await (ctx.language() if ctx.on_panel else ctx.public_language())
    query = Query(ranking, period, variant, page, player_id)
    await ctx.reply.edit(await _page(ctx, say, query, _heading_of(ctx.interaction.message)))


def _heading_of(message: discord.Message | None) -> str | None:
    """A card keeps its name, which for someone with no games is stored nowhere else."""
    panels = [p for p in (message.components if message else ()) if isinstance(p, Container)]
    first = panels[0].children[0] if panels else None
    return first.content.partition("\n")[0] if isinstance(first, TextDisplay) else None


async def night(interaction: discord.Interaction) -> None:
    """Post the recap of this channel's latest game night"""
    async with answering(interaction) as ctx:
        await recap(ctx)


async def recap(ctx: Context) -> None:
    """From an end screen of an earlier night, that night's. In a heat's thread, the cup's."""
    table = await ctx.app.tables.in_channel(ctx.channel_id, or_latest=True)
    channel_id = table.home_channel_id if table else ctx.channel_id
    now = ctx.app.scheduler.now()
    latest = await read_night(ctx.app.db, channel_id, now, ctx.interaction.id)
    if ctx.game_id and not (latest and latest.includes(ctx.game_id)):
        pressed = await ctx.table()
        latest = await night_of(ctx.app.db, pressed, now, (pressed.parent or pressed).id)
    if latest is None:
        raise Refused(
            "No game has finished in this channel yet, Solo aside. /bridge start begins one."
        )
    say = await _audience(ctx, latest.game_ids)
    pictures = may_attach(ctx) and (await ctx.settings()).pictures
    try:
        await _show(ctx, say, recap_page.recap(latest, say, pictures=pictures))
    except discord.HTTPException:  # Discord rejected it, and the text is complete by itself.
        await _show(ctx, say, recap_page.recap(latest, say, pictures=False))


async def _page(ctx: Context, say: Language, query: Query, heading: str | None) -> Message:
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


async def reset(interaction: discord.Interaction, player: discord.User | None = None) -> None:
    """Clear the leaderboards here, or take one player off them (Manage Server)

    Args:
        player: Take only this player off
    """
    async with answering(interaction) as ctx:
        require_manager(ctx)
        who = (player.id, name_of(player)) if player else None
        await ctx.whisper(board_pages.confirm_reset(await ctx.language(), who))


async def confirmed_reset(ctx: Context, whom: str) -> None:
    require_manager(ctx)
    if whom != "all" and not (whom.isdecimal() and int(whom) < 2**63):
        raise Refused("That button is out of date. Use /bridge reset again.")
    await boards.reset(ctx.app.db, ctx.place.id, None if whom == "all" else int(whom))
    say = await ctx.language()
    await ctx.whisper(
        say("The boards are cleared.") if whom == "all" else say("They are off the boards.")
    )
