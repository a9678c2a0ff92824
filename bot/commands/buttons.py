"""Every button and menu, routed by its id."""

from typing import Any

import discord

from bot.commands import opening, personal, play, reading, stats
from bot.commands.context import Context, answering
from bot.rules.refusals import GameOver, Refused, Surplus
from bot.tables import lobby, seating, turns
from bot.tables.alarms import now
from bot.ui import house_rules
from bot.ui.parts import NO_GAME, ButtonId

UNKNOWN = "That button no longer works. `/bridge table` shows the game, if there is one."


async def on_press(interaction: discord.Interaction) -> None:
    data: Any = interaction.data
    async with answering(interaction) as ctx:
        if not ctx.app.flood.admits(ctx.user.id, now()):
            raise Refused("That's too many presses at once. Wait a moment.")
        target = ButtonId.parse(data.get("custom_id", ""))
        if target is None:
            raise Refused(UNKNOWN)
        picked = "".join(data.get("values", ()))
        if target.game_id == NO_GAME:
            await _on_page(ctx, target, picked)
            return
        ctx.game_id = target.game_id
        try:
            await _on_table(ctx, target, picked)
        except (Surplus, GameOver, turns.OutOfDate) as refusal:
            await _catch_up(ctx, refusal)


async def _on_table(ctx: Context, target: ButtonId, picked: str) -> None:
    user = ctx.user
    match target.action:
        case "flip" | "run" | "take" | "red" | "black" as press:
            await ctx.change(turns.press, user, target.step, press)
        case "left" | "middle" | "right" as pick:
            await ctx.change(turns.press, user, target.step, "flip", pick)
        case "join":
            await ctx.change(seating.join, user)
        case "leave":
            await ctx.change(seating.leave, user)
        case "pause":
            await ctx.change(turns.pause, user)
        case "resume":
            await ctx.change(turns.resume, user)
        case "deal":
            await ctx.change(lobby.deal, user, ctx.app.new_seed())
        case "bot":
            await ctx.change(lobby.play_the_bot, user, ctx.app.new_seed())
        case "variant":
            await ctx.change(lobby.choose_variant, user, ctx.app.variant(picked))
        case "rule" if picked in house_rules.CHANGES:
            await ctx.change(lobby.choose_rule, user, *house_rules.CHANGES[picked])
        case "down":
            await play.move_down(ctx)
        case "rematch":
            await opening.rematch(ctx)
        case "log":
            await ctx.reply.whisper(await reading.log_page(ctx, 1))
        case "log_page" if target.step.isdigit():
            await ctx.reply.edit(await reading.log_page(ctx, int(target.step)))
        case _:
            raise Refused(UNKNOWN)


async def _on_page(ctx: Context, target: ButtonId, picked: str) -> None:
    match target.action:
        case "rules":
            await ctx.reply.edit(await reading.rules_page(ctx, picked))
        case "board" | "pick_board" | "pick_period" | "pick_variant":
            await stats.switch(ctx, target, picked)
        case "forget":
            await personal.confirm_forget(ctx)
        case _:
            raise Refused(UNKNOWN)


async def _catch_up(ctx: Context, refusal: Refused) -> None:
    """A press on an old state may mean that an edit was lost, so draw the table again."""
    table = await ctx.table()
    if isinstance(refusal, Surplus) and table.live:
        return
    await ctx.show(table.id)
    if not isinstance(refusal, Surplus):
        raise refusal
