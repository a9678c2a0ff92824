"""The rules, for players: a few steps, with the house rules and rulings a tap away."""

from collections.abc import Mapping

from bot.rules.house_rules import HOUSE_RULES
from bot.rules.line import LineRules
from bot.rules.variant import Variant
from bot.tables import guessing
from bot.tables.public import PublicTable
from bot.ui import card_lines, guesses
from bot.ui.components import NO_GAME, ButtonId, Message, button, divider, row, text
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import code, small
from bot.ui.variant_words import variant_menu


def how_to_play(
    variant: Variant,
    layout: AnyLayout,
    unit: str,
    variants: Mapping[str, Variant],
    table: PublicTable | None,
) -> Message:
    """At a table it has only what holds there, so that the steps stay on a phone's screen."""
    say, rules, game_id = layout.say, layout.rules, table.id if table else NO_GAME
    is_plain = rules == variant.build(variant.defaults)
    has_guesses = table.guessing if table else guessing.possible(rules)
    listed = (
        card_lines.taught(say, rules.card_rules, rules.cards)
        if isinstance(rules, LineRules)
        else []
    )
    steps = [f"{n}. {step}" for n, step in enumerate(layout.steps(unit, variant.solo), 1)]
    command = code(f"/bridge start variant:{variant.key}")
    start = say("To play, type {command}, or pick it in a lobby's menu.", command=command)
    away = say("Miss two turns in a row and you lose your seat.")
    notes = "" if variant.solo else away, start if is_plain and not table else ""
    return Message(
        [
            text(f"### {say(variant.name)}", say(variant.help)),
            divider(),
            text(*steps),
            *([divider(), text(*listed), divider()] if listed else []),
            *([text(guesses.how_to(say))] if has_guesses else []),
            *([text(*map(small, notes))] if any(notes) else []),
            row(
                button(
                    say("House rules and rulings"), ButtonId(game_id, "rulings", "0", variant.key)
                )
            ),
            variant_menu(say, ButtonId(NO_GAME, "rules"), variants, variant),
        ]
    )


def rulings(variant: Variant, layout: AnyLayout, game_id: int) -> Message:
    say = layout.say
    options = [f"- {code(name)}: {say(HOUSE_RULES[name].explanation)}" for name in variant.accepts]
    ruled = layout.rulings() + layout.common_rulings(variant.solo)
    return Message(
        [
            text(f"### {say(variant.name)}"),
            text(f"**{say('House rules')}**", *options or [say("No house rules")]),
            text(f"**{say('Rulings')}**", *(f"- ⚖️ {r}" for r in ruled)),
            text(small(say("⚖️ marks our rulings, where the published rules are silent."))),
            row(button(say("How to play"), ButtonId(game_id, "steps", "0", variant.key))),
        ]
    )
