"""The commands for a game in progress. Discord shows each docstring as its description."""

from contextlib import suppress

import discord

from bot.commands.context import Context, answering, name_of
from bot.rules.events import Pick
from bot.rules.refusals import Refused
from bot.store.saving import NoSuchGame
from bot.tables import access, guests_and_bots, seating, timeouts, turns
from bot.tables.gathering import Gathering, Redirect
from bot.tables.holder import Holder
from bot.tables.seat import User
from bot.ui import notices
from bot.ui.questions import guest_form


async def join(interaction: discord.Interaction, guest: str | None = None) -> None:
    """Take a seat in this channel's game

    Args:
        guest: Instead, seat a friend by this name, and press for them
    """
    async with answering(interaction) as ctx:
        if guest is None:
            await take_a_seat(ctx)
        else:
            await ctx.turn_to_whoever_seats()
            most = (await ctx.settings()).guests
            await ctx.change_any(guests_and_bots.add_guest, ctx.user, guest, most=most)


async def take_a_seat(ctx: Context) -> None:
    await ctx.turn_to_whoever_seats()
    await ctx.change_any(seating.join, ctx.user)


async def ask_for_guest(ctx: Context) -> None:
    await ctx.turn_to_whoever_seats()
    table = await ctx.table()
    access.require_present(table, ctx.user)
    theirs = guests_and_bots.guests_of(table, ctx.user)
    if not (await ctx.settings()).guests and not any(guest.present for guest in theirs):
        raise guests_and_bots.too_many_guests(0)
    if not theirs:
        access.require_may_write(ctx.user)
    form = guest_form(table.id, await ctx.language(), any_dry=any(guest.dry for guest in theirs))
    await ctx.ask(form)


async def add_guest(ctx: Context) -> None:
    """With neither box ticked, a guest takes what they took before."""
    answers = ctx.answers
    dry = True if answers.get("dry") else False if answers.get("not_dry") else None
    typed, most = str(answers.get("name") or ""), (await ctx.settings()).guests
    refused: dict[str, Refused] = {}

    def add(table: Gathering, now: float) -> Gathering:
        nonlocal refused
        table, refused = guests_and_bots.add_guests(table, now, ctx.user, typed, dry, most)
        return table

    await ctx.change_any(add)
    if refused:
        await ctx.reply.whisper(notices.not_added(await ctx.language(), refused))


async def leave(interaction: discord.Interaction) -> None:
    """Leave this channel's game"""
    async with answering(interaction) as ctx:
        await ctx.turn_to_the_holder()
        await ctx.change_any(seating.leave, ctx.user)


async def flip(interaction: discord.Interaction, card: Pick | None = None) -> None:
    """Turn a card on your turn

    Args:
        card: Which card of the row, in a diamond duel
    """
    async with answering(interaction) as ctx:
        await ctx.change(turns.play, ctx.user, "flip", card)


async def table(interaction: discord.Interaction) -> None:
    """Bring the table down to the bottom of the channel"""
    async with answering(interaction) as ctx:
        await bring_down(ctx)


async def bring_down(ctx: Context) -> None:
    """The channel's game, whichever the button was made for, unless that is a live holder."""
    table, now = await _to_bring_down(ctx), ctx.reply.token.issued_at
    rate = ctx.app.moves_down.get_bucket(table.id, now)
    assert rate
    if rate.update_rate_limit(now):
        raise Redirect("The table was moved down just now.", table, "visit")
    moved = False
    try:
        moved = await ctx.exchange.repost(table) and ctx.reply.arrived and not ctx.exchange.blocked
    finally:
        if not moved:
            rate.reset()


async def _to_bring_down(ctx: Context) -> Gathering:
    with suppress(NoSuchGame):
        if ctx.game_id and isinstance(pressed := await ctx.table(), Holder) and pressed.live:
            return pressed
    return await ctx.app.tables.in_channel(ctx.channel_id, or_latest=True) or await ctx.table()


async def skip(interaction: discord.Interaction) -> None:
    """Skip the player whose turn it is (host or Manage Messages)"""
    async with answering(interaction) as ctx:
        await ctx.change(timeouts.skip, ctx.user)


async def kick(interaction: discord.Interaction, player: discord.User) -> None:
    """Remove a player from the game (host or Manage Messages)

    Args:
        player: Who to remove
    """
    async with answering(interaction) as ctx:
        await ctx.turn_to_the_holder()
        await ctx.change_any(seating.kick, ctx.user, User(player.id, name_of(player)))


async def stop(interaction: discord.Interaction) -> None:
    """End this channel's game (host or Manage Messages)"""
    async with answering(interaction) as ctx:
        table = await ctx.table()
        for feature in ctx.app.features:
            if await feature.stop(ctx, table):
                return
        await ctx.change_any(seating.stop, ctx.user)
