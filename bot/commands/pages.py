"""Private pages: the rules, the More panel, and a finished game's log."""

import asyncio
from collections.abc import Iterable

import discord

from bot.commands.context import Context, answering
from bot.commands.permissions import is_manager
from bot.rules.card_rules import card_set
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.store import games
from bot.store.settings_cache import look_up
from bot.tables import access, endings, guests_and_bots, hosting
from bot.tables.gathering import Gathering
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.tables.settings import UsualGame
from bot.text.language import Language
from bot.ui import game_log as log_page
from bot.ui import more as more_panel
from bot.ui import rulebook
from bot.ui.components import NO_GAME, ButtonId
from bot.ui.layouts.base import AnyLayout


async def rules(interaction: discord.Interaction, variant: str | None = None) -> None:
    """Read the rules

    Args:
        variant: Which game (the one in this channel, if you leave it out)
    """
    async with answering(interaction) as ctx:
        if variant is None and (table := await ctx.app.tables.in_channel(ctx.channel_id)):
            ctx.game_id = table.id
            if await ctx.offer_to_features(ButtonId(table.id, "help")):
                return
        await how_to_play(ctx, variant)


async def how_to_play(ctx: Context, key: str | None) -> None:
    await teach(ctx, *await _game_in_question(ctx, key or None))


async def teach(
    ctx: Context, variant: Variant, layout: AnyLayout, table: PublicTable | None
) -> None:
    in_force = await look_up(ctx.app.db, ctx.address, [ctx.user.id], ctx.app.scheduler.now())
    [unit] = in_force.amount(ctx.user.id, 1)
    await ctx.whisper(rulebook.how_to_play(variant, layout, unit, ctx.app.variants, table))


async def rulings(ctx: Context, key: str | None) -> None:
    variant, layout, _ = await _game_in_question(ctx, key or "")
    await ctx.whisper(rulebook.rulings(variant, layout, ctx.game_id or NO_GAME))


async def _game_in_question(
    ctx: Context, key: str | None
) -> tuple[Variant, AnyLayout, PublicTable | None]:
    """A table's own game with its house rules, or a plain variant, or for None the usual."""
    say = await ctx.language_at_table()
    if ctx.game_id:
        seen = await ctx.app.renderer.public(await ctx.table())
        return seen.variant, ctx.app.renderer.layout(seen, say), seen
    settings = await ctx.settings()
    usual = settings.usual if key is None else UsualGame(ctx.app.variant(key).key)
    variant = ctx.app.default_variant(usual.variant)
    options = variant.fitting(usual.of(variant).options)
    built = variant.build(options, card_set(options.cards, settings.card_rules))
    return variant, ctx.app.layouts[variant.key](built, say), None


async def more(ctx: Context) -> None:
    table = await ctx.table()
    seen, say, reader = await for_more(ctx, table, guests_and_bots.removable(table, ctx.user))
    await ctx.whisper(more_panel.more(seen, ctx.app.renderer.layout(seen, say), reader))


async def for_more(
    ctx: Context, table: Gathering, removable: Iterable[Seat]
) -> tuple[PublicTable, Language, more_panel.Reader]:
    """What a More panel is made from."""
    table.require_live()
    seen, say, user = await ctx.app.renderer.public(table), await ctx.language_at_table(), ctx.user
    reader = more_panel.Reader(
        user.id,
        in_charge=access.in_charge(table, user),
        removable=[seen.seat(seat.id) for seat in removable],
        has_commands=ctx.bot_is_member,
        may_take_over=hosting.may_take_over(table, ctx.app.scheduler.now(), user),
        is_manager=is_manager(ctx),
    )
    return seen, say, reader


async def game_log(ctx: Context, page: int) -> None:
    table, say = (await ctx.table()).as_table(), await ctx.language_at_table()
    seen = await ctx.app.renderer.public(table)
    if seen.view is None or table.live:
        raise Refused("The log opens when the game is over.")
    rows = await games.log(ctx.app.db, table.id)

    def write_up() -> tuple[list[str], bytes]:
        log = endings.entries(table, rows)
        pages = log_page.pages(seen, ctx.app.renderer.layout(seen, say), log)
        return pages, endings.record(table, log).encode()

    pages, record = await asyncio.to_thread(write_up)  # A long game must not hold up the others.
    await ctx.whisper(log_page.game_log(table.id, seen.view, say, pages, page, record))
