"""Rules for the number cards: a line to say, and one effect."""

from typing import Literal

from msgspec import Struct

from bot.rules.cards import Card, rank
from bot.text.marks import N_

# `ours` is the place's own set.
SetName = Literal["kings", "ours"]
Effect = Literal["say", "take", "everyone", "pick"]

RANKS = range(2, 11)
LINE_LENGTH = 80


class CardRule(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    rank: int
    effect: Effect
    # No part of how a game plays out, so a record goes without.
    line: str = ""

    def without_line(self) -> "CardRule":
        return CardRule(self.rank, self.effect)


# In order of rank. A rank may have none.
CardRules = tuple[CardRule, ...]

# Each works by voice alone and with any unit, needs no speed, and urges nobody to drink.
KINGS: CardRules = (
    CardRule(2, "pick", N_("Two is for you! Who gets it?")),
    CardRule(3, "take", N_("Three is for me!")),
    CardRule(4, "say", N_("Kind words! Pay the next player a compliment.")),
    CardRule(5, "say", N_("Would you rather…? Give us two choices.")),
    CardRule(6, "say", N_("Your Majesty! Talk like royalty until your turn ends.")),
    CardRule(7, "everyone", N_("Seven is for all of us!")),
    CardRule(8, "pick", N_("Questions only! Who slipped first?")),
    CardRule(9, "pick", N_("Rhymes! Who ran out first?")),
    CardRule(10, "pick", N_("Categories! Who ran out first?")),
)


def rule_for(card: Card, among: CardRules) -> CardRule | None:
    return next((rule for rule in among if rule.rank == rank(card)), None)


def card_set(name: SetName | None, own: CardRules) -> CardRules:
    return KINGS if name == "kings" else own
