"""Every button, menu and form, routed by its id."""

from contextlib import suppress
from typing import Any

import discord
from discord import InteractionType

from bot.check import feature
from bot.commands import asking, opening, pages, personal, play
from bot.commands.context import Context, admit, answering
from bot.cups import handlers as cups
from bot.cups import heat
from bot.rules.refusals import ExtraTap, GameOver, Refused
from bot.stats import handlers
from bot.stats.board_pages import Query
from bot.store import games
from bot.store.table_store import NoSuchGame
from bot.tables import guessing, guests_and_bots, hosting, lobby, seating, timeouts, turns
from bot.text.marks import N_
from bot.ui import guesses, notices, variant_words
from bot.ui.components import NO_GAME, ButtonId

UNKNOWN = N_("That button no longer works. /bridge table shows the game, if there is one.")


async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type not in (InteractionType.component, InteractionType.modal_submit):
        return
    if not await admit(interaction):
        return
    data: Any = interaction.data
    async with answering(interaction) as ctx:
        target = ButtonId.parse(data.get("custom_id", ""))
        if target is None:
            raise Refused(UNKNOWN)
        picked = "".join(data.get("values", ()))
        if target.game_id == NO_GAME:
            await _anywhere(ctx, target, picked)
            return
        ctx.game_id = target.game_id
        try:
            await _at_a_table(ctx, target, picked)
        except Refused as refusal:
            # A menu goes on showing a refused pick, and a lost ending leaves live buttons.
            over = isinstance(refusal, GameOver | ExtraTap) and not (await ctx.table()).live
            await ctx.catch_up(again=bool(picked) or over)
            raise


async def _at_a_table(ctx: Context, target: ButtonId, picked: str) -> None:
    user = ctx.user
    match target.action:
        case "flip" | "run" | "take" | "red" | "black" as press:
            await ctx.change(turns.press, user, target.step, press)
        case "left" | "middle" | "right" as pick:
            await ctx.change(turns.press, user, target.step, "flip", pick)
        case "move" if target.detail:
            await ctx.change(turns.press, user, target.step, target.detail)
        case "guess_none" | "guess_few" | "guess_many" as guess:
            await ctx.change(guessing.guess, user, target.step, guesses.ACTIONS.index(guess))
        case "join":
            await ctx.change(seating.join, user)
        case "leave":
            await asking.propose(ctx, "leave_now")
        case "ask_guest":
            await play.ask_for_guest(ctx)
        case "add_guest":
            await play.add_guest(ctx)
        case "add_bot":
            await ctx.change(guests_and_bots.add_bot, user)
        case "remove" if picked.isdecimal():
            await asking.propose(ctx, "remove_now", int(picked))
        case "leave_now" | "remove_now" | "stop" if target.step.isdecimal():
            await asking.confirm(ctx, target)

        case "more":
            await pages.more(ctx)
        case "pause":
            await ctx.change(timeouts.pause, user)
        case "resume":
            await ctx.change(timeouts.resume, user)
        case "skip" if target.step.isdecimal():
            await ctx.change(timeouts.skip, user, int(target.step))
        case "ask_stop":
            await asking.propose(ctx, "stop")
        case "take_over":
            await ctx.change(hosting.take_over, user)

        case "deal":
            await ctx.change(lobby.deal, user, ctx.app.new_seed())
        case "variant":
            await ctx.change(lobby.choose_variant, user, ctx.app.variant(picked))
        case "rule" if picked in variant_words.MENU_VALUES:
            await ctx.change(lobby.choose_rule, user, *variant_words.MENU_VALUES[picked])
        case "rule" if picked in ("guesses:True", "guesses:False"):
            await ctx.change(lobby.choose_guesses, user, picked == "guesses:True")
        case "quick":
            await ctx.change(lobby.quick_duels, user)

        case "make_cup":
            await cups.from_lobby(ctx)
        case "no_cup":
            await cups.back_to_lobby(ctx)
        case "start_cup":
            await cups.start(ctx)
        case "ready":
            await ctx.change(heat.ready, user)
        case "bracket" if target.step.isdecimal():
            await cups.bracket_page(ctx, int(target.step))

        case "rematch" | "recap":
            with suppress(NoSuchGame):
                ended_at = await games.ended_at(ctx.app.db, target.game_id)
                turns.require_ending_seen(await ctx.table(), ctx.app.scheduler.now(), ended_at)
            await (opening.next_game(ctx) if target.action == "rematch" else handlers.recap(ctx))
        case "log":
            await pages.game_log(ctx, 1)
        case "log_page" if target.step.isdecimal():
            await pages.game_log(ctx, int(target.step))
        case "help" | "steps" | "rulings" | "dry" | "down":
            await _anywhere(ctx, target, picked)
        case _:
            raise Refused(UNKNOWN)


async def _anywhere(ctx: Context, target: ButtonId, picked: str) -> None:
    match target.action:
        case "play":
            await opening.next_game(ctx)
        case "down":
            await play.bring_down(ctx)
        case "help" | "steps" | "rules":
            await pages.how_to_play(ctx, picked or target.detail)
        case "rulings":
            await pages.rulings(ctx, target.detail)
        case "stats":
            await handlers.post(ctx, Query())
        case "board" | "pick_board" | "pick_period" | "pick_variant":
            await handlers.switch(ctx, target, picked)
        case "dry" | "not_dry" as wish:
            await personal.switch_dry(ctx, wish == "dry")
        case "ask_forget":
            await personal.ask_before_forgetting(ctx)
        case "forget":
            await personal.erase(ctx)
        case "reset":
            await handlers.confirmed_reset(ctx, target.detail or "")
        case "check_flip" | "check_yes" | "check_no":
            await feature.press(ctx, target)
        case "cancel":
            await ctx.whisper(notices.plain_panel(notices.nothing_changed(await ctx.language())))
        case _:
            raise Refused(UNKNOWN)
