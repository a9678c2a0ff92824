"""`/bridge stats`, `night` and `reset`, and where boards and nights join the core."""

from collections.abc import Hashable, Iterable

import discord
from discord.ext.commands import CooldownMapping

from bot.commands.app import App, Feature
from bot.commands.context import Context, answering, name_of
from bot.commands.opening import require_ending_seen
from bot.commands.permissions import may_attach, require_manager
from bot.rules.refusals import Refused
from bot.stats import board_pages, boards, recap
from bot.stats.board_pages import Query
from bot.stats.boards import Period, Ranking
from bot.stats.browsing import MENUS, page_for, switch
from bot.stats.nights import LastNights, night_of, read_night
from bot.stats.standings import Night
from bot.store.database import Statement
from bot.tables.gathering import Gathering
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.marks import Keyword
from bot.ui import notices
from bot.ui.components import NO_GAME, ButtonId, Extras, Message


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
        ctx, say, await page_for(ctx, say, query, name and board_pages.card_heading(say, name))
    )


async def _audience(ctx: Context, what: Hashable) -> Language:
    """Settle whether everyone sees it, which they do unless the channel has just had its fill."""
    limits, at = ctx.app.feature(Stats), ctx.reply.token.issued_at
    repeated = limits.same_posts.update_rate_limit((ctx.channel_id, what), at)
    kind = ctx.channel_id, type(what)
    ctx.reply.public = not (repeated or limits.posts.update_rate_limit(kind, at))
    return await (ctx.public_language() if ctx.reply.public else ctx.language())


async def _show(ctx: Context, say: Language, message: Message) -> None:
    if ctx.reply.public:
        await ctx.exchange.announce(message)
    else:
        await ctx.reply.whisper(notices.for_you_alone(say, message))


async def night(interaction: discord.Interaction) -> None:
    """Post the recap of this channel's latest game night"""
    async with answering(interaction) as ctx:
        await post_recap(ctx)


async def post_recap(ctx: Context) -> None:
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
        await _show(ctx, say, recap.recap(latest, say, pictures=pictures))
    except discord.HTTPException:  # Discord rejected it, and the text is complete by itself.
        await _show(ctx, say, recap.recap(latest, say, pictures=False))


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


class Stats(Feature):
    commands = (stats, night, reset)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        # Boards and recaps that everyone sees: by channel id, with their kind or their content.
        self.posts: CooldownMapping[Hashable] = CooldownMapping.from_cooldown(3, 60, hash)
        self.same_posts: CooldownMapping[Hashable] = CooldownMapping.from_cooldown(1, 60, hash)
        self._last_nights = LastNights(app.db, app.scheduler.now)

    async def press(self, ctx: Context, target: ButtonId, picked: str) -> bool:
        match target.action:
            case "stats":
                await post(ctx, Query())
            case action if action in ("board", *MENUS) and target.game_id == NO_GAME:
                await switch(ctx, target, picked)
            case "reset":
                await confirmed_reset(ctx, target.detail or "")
            case "recap":
                await require_ending_seen(ctx, target.game_id)
                await post_recap(ctx)
            case _:
                return False
        return True

    async def opening(self, table: Gathering) -> Gathering:
        latest = await self._last_nights.before(table) if table.mode.shared else None
        if latest is None or latest.is_over(self.app.scheduler.now()):
            return table
        return table.with_state(game_number=len(latest.game_ids) + 1)

    async def extras(
        self, table: Gathering, seen: PublicTable, say: Language, so_far: Extras
    ) -> Extras:
        now = self.app.scheduler.now()
        if table.mode.begun or not table.mode.shared:
            return so_far
        if table.game and not table.live:
            found = await night_of(self.app.db, table, now)
            if found and (found.includes(table.id) or not found.is_over(now)):
                return recap.at_an_ending(seen, say, _at(table, seen, found), so_far)
        elif table.awaits_players and (found := await self._last_nights.before(table)):
            show = recap.last_champions if found.is_over(now) else recap.in_a_lobby
            return show(seen, say, _at(table, seen, found), so_far)
        return so_far

    def also_saves(self, old: Gathering, new: Gathering, now: float) -> Iterable[Statement]:
        return boards.statements(old, new, now)

    def erased(self) -> None:
        self._last_nights.clear()


def _at(table: Gathering, seen: PublicTable, found: Night) -> Night:
    """With the names that this table shows."""
    if not seen.names_hidden:
        return found
    return found.renamed(dict(zip(table.seats, seen.seats, strict=True)))
