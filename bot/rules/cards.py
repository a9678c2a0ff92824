"""The 52 cards, named as players read them."""

from typing import Literal, get_args

# fmt: off
Card = Literal[
    "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "A♠",
    "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♥",
    "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♦",
    "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♣",
]
# fmt: on
Cards = tuple[Card, ...]

ALL_CARDS: Cards = get_args(Card)
_WEIGHTS = {"J": 1, "Q": 2, "K": 3, "A": 4}


def weight(card: Card) -> int:
    """1 to 4 for a hit (J, Q, K, A); 0 for a number, which is safe."""
    return _WEIGHTS.get(card[0], 0)


def rank(card: Card) -> int:
    """2 to 14: aces are high."""
    return 10 + weight(card) if weight(card) else int(card[:-1])


def colour(card: Card) -> Literal["red", "black"]:
    return "red" if card[-1] in "♥♦" else "black"


HITS: Cards = tuple(card for card in ALL_CARDS if weight(card))
NUMBERS: Cards = tuple(card for card in ALL_CARDS if not weight(card))
