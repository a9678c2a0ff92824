"""The rules, for players. The text names no drink, since a server may count anything."""

from collections.abc import Mapping

from bot.rules.variant import Variant
from bot.ui.house_rules import variant_menu
from bot.ui.parts import NO_GAME, ButtonId, Message, divider, text
from bot.ui.words import plural

_CARDS = "Numbers (2–10) are safe. J, Q, K and A are **hits**, with weights 1, 2, 3 and 4."
_LINE = """\
- Ten cards lie face down: the bridge. The player after the dealer starts.
- **Flip** turns the next card. On a number, go on. **Run** flips until something happens.
- On a hit, take its weight in {unit}. That many cards join the far end, and the next player \
carries on from the same place.
- Turn the last card safely and you have crossed. Everyone else takes 1.
- ⚖️ Seats go in joining order, and the dealer plays too."""
_DIAMOND = """\
- Nine cards lie in rows of 1, 2, 3, 2 and 1, with a player at each end. The higher cut starts.
- Flip one card in each row, starting from your own end.
- On a hit, take the row's number in {unit}, counted from your end, and the turn passes.
- Five numbers make a crossing, and your opponent takes 5. The first to cross three times wins.
- After each turn the cards that were turned are replaced.
- ⚖️ Aces cut high, ties cut again, and the cut cards go back before the deal.
- ⚖️ After a crossing the opponent starts. Leaving, or being unseated, forfeits the duel."""
_HOUSE_RULES = {
    "double_down": (
        "after a hit, take it or call red or black. Right halves it, rounded up; wrong doubles "
        "it. ⚖️ That card is drawn before the new bridge cards. No call in 30 s, leaving or "
        "being skipped means the plain penalty."
    ),
    "restart": (
        "every attempt starts at the first card. ⚖️ `shuffle` keeps the numbers and shuffles "
        "the bridge; `redeal` replaces them. Past 36 cards, the bridge wins."
    ),
    "timer": (
        "cross or hit before the clock runs out, or take 2 and lose the turn. ⚖️ The bridge "
        "does not grow, you cannot double down on it, and the clock stops for a call. If the "
        "bot was offline, the clock starts again."
    ),
    "length": "the first bridge has 3 to 20 cards.",
    "crossings": "1 to 5 crossings win.",
}
_RULINGS = (
    "-# ⚖️ marks our rulings, where the published rules are silent. Two more: a turn that is "
    "skipped, left or timed out tidies the table as a hit would, without adding cards; and an "
    "empty deck is refilled from the discards, or else fewer cards are dealt."
)


def rulebook(variant: Variant, variants: Mapping[str, Variant], unit: str) -> Message:
    game = _DIAMOND if variant.duel else _LINE
    options = [f"- `{name}`: {_HOUSE_RULES[name]}" for name in variant.accepts]
    return Message(
        [
            text(f"### {variant.name}", variant.help),
            divider(),
            text(_CARDS, game.format(unit=plural(unit))),
            divider(),
            text("**House rules**", *options or ["None."]),
            text(_RULINGS),
            variant_menu(ButtonId(NO_GAME, "0", "rules"), variants, variant),
        ]
    )
