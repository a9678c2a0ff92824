"""Variants and house rules in words, and the menus that offer them."""

from collections.abc import Mapping
from typing import Any

from bot.rules.variant import Options, Variant
from bot.ui.parts import ButtonId, Choice, Part, menu
from bot.ui.words import count

_OFFERED: dict[str, tuple[Any, ...]] = {
    "double_down": (True, None),
    "restart": ("shuffle", "redeal", None),
    "timer": (10, 15, 30, 60, None),
    "length": (3, 5, 10, 15, 20),
    "crossings": (1, 2, 3, 4, 5),
}
_ABOUT = {
    "double_down:True": "After a hit, call a colour: half or double",
    "restart:shuffle": "A hit sends you back to the first card",
    "restart:redeal": "Back to the start, on new cards. Brutal",
}
# The menu's values, and the house rule that each sets.
CHANGES = {f"{name}:{value}": (name, value) for name in _OFFERED for value in _OFFERED[name]}


def describe(name: str, value: Any) -> str:
    match name:
        case "double_down":
            return "Double Down" if value else "No Double Down"
        case "restart":
            return f"Restart: {value}" if value else "No restart"
        case "timer":
            return f"{value} s clock" if value else "No clock"
        case "length":
            return f"{value}-card bridge"
        case _:
            return f"First to {count(value, 'crossings')}"


def title(variant: Variant, options: Options) -> str:
    """The variant's name, and the house rules that it does not imply."""
    implied = variant.defaults.given()
    extras = [
        describe(name, value)
        for name, value in options.given().items()
        if value and value != implied.get(name)
    ]
    return " · ".join((variant.name, *extras))


def variant_menu(target: ButtonId, variants: Mapping[str, Variant], current: Variant) -> Part:
    choices = (Choice(v.name, v.key, v.summary) for v in variants.values())
    return menu(target, "Game", choices, current=current.key)


def changes_on_offer(variant: Variant, options: Options) -> list[Choice]:
    rules = variant.build(options)
    return [
        Choice(describe(name, value), key, _ABOUT.get(key))
        for key, (name, value) in CHANGES.items()
        if name in variant.accepts
        and value != (getattr(rules, name) or None)
        and (value or not getattr(variant.defaults, name))
    ]
