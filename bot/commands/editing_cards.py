"""`/bridge cards`: looking at a place's own card rules, and changing them."""

from collections.abc import Iterable

import discord

from bot.commands import place_settings
from bot.commands.context import Context, answering
from bot.rules.card_rules import KINGS, LINE_LENGTH, RANKS, CardRule, CardRules
from bot.rules.refusals import Refused
from bot.store import places
from bot.tables import access
from bot.text.escaping import visible
from bot.ui import card_editor
from bot.ui.card_lines import EFFECTS
from bot.ui.components import ButtonId


async def cards(interaction: discord.Interaction) -> None:
    """See or write the rules of the number cards here"""
    async with answering(interaction) as ctx:
        await _show(ctx)


async def press(ctx: Context, target: ButtonId) -> bool:
    """Whether it was one of the editor's buttons, or its form."""
    rank = next((rank for rank in RANKS if str(rank) == target.step), None)
    match target.action:
        case "cards":
            await _show(ctx)
        case "edit_card" if rank:
            _require_editor(ctx)
            rules, say = (await ctx.settings()).card_rules, await ctx.language()
            await ctx.ask(card_editor.form(say, rank, rules))
        case "save_card" if rank:
            _require_editor(ctx)
            await _save(ctx, [rank], _filled_in(ctx, rank))
        case "ask_copy_cards":
            await ctx.whisper(card_editor.confirm_copying(await ctx.language()))
        case "ask_empty_cards":
            await ctx.whisper(card_editor.confirm_emptying(await ctx.language()))
        case "copy_cards" | "empty_cards" as action:
            _require_editor(ctx)
            say, copied = await ctx.public_language(), KINGS if action == "copy_cards" else ()
            await _save(ctx, RANKS, tuple(CardRule(r.rank, r.effect, say(r.line)) for r in copied))
        case _:
            return False
    return True


def _may_edit(ctx: Context) -> bool:
    return ctx.place.private or ctx.user.moderator


def _require_editor(ctx: Context) -> None:
    if not _may_edit(ctx):
        raise Refused(card_editor.FOR_MODERATORS)


def _filled_in(ctx: Context, rank: int) -> CardRules:
    """Nothing, to clear the rank."""
    effect, typed = ctx.answers.get("effect"), str(ctx.answers.get("line") or "")
    if effect == card_editor.NO_RULE:
        return ()
    access.require_may_write(ctx.user)
    if effect not in EFFECTS:
        raise Refused("Nothing was saved: pick what happens.")
    if not (line := visible(" ".join(typed.split()))):
        raise Refused("Nothing was saved: the line is blank. Write something to say aloud.")
    if len(line) > LINE_LENGTH:
        raise Refused(
            "Nothing was saved: a line has up to {most} characters, and that one has {count}.",
            most=LINE_LENGTH,
            count=len(line),
        )
    return (CardRule(rank, effect, line),)


async def _save(ctx: Context, ranks: Iterable[int], rules: CardRules) -> None:
    await place_settings.save(ctx, *places.set_card_rules(ctx.place, ranks, rules))
    await _show(ctx)
    await place_settings.redraw_tables(ctx)


async def _show(ctx: Context) -> None:
    rules, say = (await ctx.settings()).card_rules, await ctx.language()
    await ctx.whisper(card_editor.editor(say, rules, may_edit=_may_edit(ctx)))
