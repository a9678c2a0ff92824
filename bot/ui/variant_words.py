"""Variants and house rules in words, and the menus that offer them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.house_rules import HOUSE_RULES, Options, clash
from bot.rules.variant import Variant
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.components import ButtonId, Choice, Part, menu
from bot.ui.markup import dotted

# The menu's values, and the house rule that each sets.
MENU_VALUES = {
    f"{name}:{value}": (name, value) for name, rule in HOUSE_RULES.items() for value in rule.offered
}


def title(say: Language, variant: Variant, options: Options) -> str:
    """The variant's name, and the house rules that it does not imply."""
    added = variant.added(options).given().items()
    return dotted(say(variant.name), *(HOUSE_RULES[name].label(say, on) for name, on in added))


def in_force(say: Language, variant: Variant, rules: Rules[Any]) -> list[str]:
    values = {name: getattr(rules, name, None) for name in HOUSE_RULES}
    return [
        HOUSE_RULES[name].label(say, value)
        for name, value in values.items()
        if value and (name in variant.accepts or name in variant.defaults.given())
    ]


def variant_menu(
    say: Language, target: ButtonId, variants: Mapping[str, Variant], current: Variant
) -> Part:
    choices = (Choice(say(v.name), v.key, say(v.summary)) for v in variants.values())
    return menu(target, say("Game"), choices, current=current.key)


def on_offer(table: PublicTable, say: Language) -> list[Choice]:
    variant, rules, options = table.variant, table.rules, table.options
    return [
        Choice(
            HOUSE_RULES[name].label(say, value),
            key,
            say(HOUSE_RULES[name].about.get(value, HOUSE_RULES[name].summary))
            if isinstance(value, bool | str)
            else None,
        )
        for key, (name, value) in MENU_VALUES.items()
        if name in variant.accepts
        and value != (getattr(rules, name, None) or None)
        and (value or not getattr(variant.defaults, name))
        and (value != "ours" or table.in_force.settings.card_rules)
        and not clash(replace(options, **{name: value}))
    ]
