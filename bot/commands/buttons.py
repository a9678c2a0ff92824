"""Every button, menu and form, routed by its id."""

from typing import Any

import discord
from discord import InteractionType

from bot.commands import editing_cards, opening, pages, personal, place_settings, play
from bot.commands.asking import Asking
from bot.commands.context import Context, admit, answering
from bot.rules.refusals import ExtraTap, GameOver, Refused
from bot.tables import guessing, guests_and_bots, hosting, lobby, timeouts, turns
from bot.text.marks import N_
from bot.ui import guesses, notices, variant_words
from bot.ui.components import NO_GAME, ButtonId
from bot.ui.game_screen import NOBODY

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
            if not await ctx.offer_to_features(target, picked):
                await _anywhere(ctx, target, picked)
            return
        ctx.game_id = target.game_id
        if interaction.message and not ctx.exchange.on_panel:
            ctx.exchange.pressed_table_id = target.game_id
        try:
            if not await ctx.offer_to_features(target, picked):
                await _at_a_table(ctx, target, picked)
        except Refused as refusal:
            # A menu goes on showing a refused pick, and a lost ending leaves live buttons.
            over = isinstance(refusal, GameOver | ExtraTap) and not (await ctx.table()).live
            await ctx.exchange.catch_up(again=bool(picked) or over)
            holder = await ctx.app.tables.holder_of(await ctx.table()) if over else None
            if holder and holder.live and isinstance(refusal, GameOver):  # It has no Next game.
                raise holder.between_tables() from None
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
        case "aim" if target.detail and (picked.isdecimal() or picked == NOBODY):
            number = None if picked == NOBODY else int(picked)
            await ctx.change(turns.pick_player, user, target.step, target.detail, number)
        case "guess_none" | "guess_few" | "guess_many" as guess:
            await ctx.change(guessing.guess, user, target.step, guesses.ACTIONS.index(guess))
        case "join":
            await play.take_a_seat(ctx)
        case "ask_guest":
            await play.ask_for_guest(ctx)
        case "add_guest":
            await play.add_guest(ctx)
        case "add_bot":
            await ctx.change(guests_and_bots.add_bot, user)
        case "more":
            await pages.more(ctx)
        case "pause":
            await ctx.change(timeouts.pause, user)
        case "resume":
            await ctx.change(timeouts.resume, user)
        case "skip" if target.step.isdecimal():
            await ctx.change(timeouts.skip, user, int(target.step))
        case "take_over":
            await ctx.change_any(hosting.take_over, user)

        case "deal":
            own_cards = (await ctx.settings()).card_rules
            await ctx.change(lobby.deal, user, ctx.app.new_seed(), own_cards)
        case "variant":
            await ctx.change(lobby.choose_variant, user, ctx.app.variant(picked))
        case "rule" if picked in variant_words.MENU_VALUES:
            await ctx.change(lobby.choose_rule, user, *variant_words.MENU_VALUES[picked])
        case "rule" if picked in ("guesses:True", "guesses:False"):
            await ctx.change(lobby.choose_guesses, user, picked == "guesses:True")
        case "quick":
            await ctx.change(lobby.quick_duels, user)
        case "make_usual":
            await place_settings.make_usual(ctx)

        case "rematch":
            await opening.require_ending_seen(ctx, target.game_id)
            await opening.next_game(ctx)
        case "log":
            await pages.game_log(ctx, 1)
        case "log_page" if target.step.isdecimal():
            await pages.game_log(ctx, int(target.step))
        case "help" | "steps" | "rulings" | "dry" | "down":
            await _anywhere(ctx, target, picked)
        case _:
            if not await Asking(ctx).press(target, picked):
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
        case "dry" | "not_dry" as wish:
            await personal.switch_dry(ctx, wish == "dry")
        case "ask_forget":
            await personal.ask_before_forgetting(ctx)
        case "forget":
            await personal.erase(ctx)
        case "clear_usual":
            await place_settings.clear_usual(ctx)
        case "cancel":
            await ctx.whisper(notices.plain_panel(notices.nothing_changed(await ctx.language())))
        case _:
            if not await editing_cards.press(ctx, target):
                raise Refused(UNKNOWN)
