"""Decks and seeds that deal what a test needs."""

import re
from functools import cache
from itertools import count

from bot.cog_loader import load_cogs
from bot.rules.cards import HITS, NUMBERS, weight
from bot.rules.deck import Deck
from bot.rules.diamond import DiamondRules
from bot.rules.events import Move

VARIANTS = load_cogs().variants
# Where the search ends for the rarest deals, to save its seconds.
FOUND_AT = {"nKJJJ": 100525, "nJJJ": 13532, "JJJ": 13331, "JJK": 4745}


def seed(number):
    return f"{number:064x}"


def stack(top):
    """These cards first, then the other numbers, then the other hits."""
    cards = tuple(top.split())
    return Deck(seed(0), cards + tuple(card for card in NUMBERS + HITS if card not in cards))


def spell(cards):
    """A letter for each card: J, Q, K or A, and for a number r or b by its colour."""
    return "".join(c[0] if weight(c) else "r" if c[-1] in "♥♦" else "b" for c in cards)


@cache
def seed_dealing(pattern, duel=False):
    """The first seed whose cards, spelt out, begin so. `n` is any number. Seat 0 wins a cut."""
    wanted = re.compile(pattern.replace("n", "[rb]"))
    for candidate in map(seed, count(FOUND_AT.get(pattern, 0))):
        game = duel and DiamondRules().start(candidate, 2)
        cards = game.cards if duel else Deck(candidate).gathered().cards
        if wanted.match(spell(cards)) and not (duel and game.active):
            return candidate
    raise AssertionError


@cache
def seed_turning(*ranks):
    """The first seed whose bridge begins with cards of these ranks, such as 9 or "K"."""
    for candidate in map(seed, count()):
        top = Deck(candidate).gathered().cards[: len(ranks)]
        if [card[:-1] for card in top] == [*map(str, ranks)]:
            return candidate
    raise AssertionError


def play(rules, game, *kinds):
    """By whoever is active. A pick is a flip of that card, and a number a gift to that seat."""
    for kind in kinds:
        if isinstance(kind, int):
            game = rules.play(game, Move("give", game.active, target=kind))
            continue
        pick = kind if kind in ("left", "middle", "right") else None
        game = rules.play(game, Move("flip" if pick else kind, game.active, pick))
    return game


def shortest(variant):
    """The house rules that end it soonest."""
    return {name: n for name, n in (("length", 3), ("crossings", 1)) if name in variant.accepts}


def sips(game):
    return [tally.sips for tally in game.tallies]


def face_down(game):
    return game.deck.cards + (game.ahead if hasattr(game, "ahead") else game.cards)


def all_cards(game):
    """On the bus, the hands are shuffled back for the ride."""
    hands = tuple(card for card, _ in game.dealt) if getattr(game, "round", 4) < 4 else ()
    return sorted(face_down(game) + game.deck.discards + getattr(game, "behind", ()) + hands)
