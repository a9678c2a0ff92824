"""A deck whose every shuffle follows from one seed. docs/fairness.md gives the method."""

from hashlib import sha256
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.cards import ALL_CARDS, HITS, Card, Cards

_BIT = {card: 1 << index for index, card in enumerate(ALL_CARDS)}


def _bits(cards: Cards) -> int:
    return sum(_BIT[card] for card in cards)


_ALL_BITS = _bits(ALL_CARDS)
_HIT_BITS = _bits(HITS)


def fingerprint(seed: str) -> str:
    """A public commitment to the seed that gives away none of its shuffles."""
    return sha256(f"bridge/fingerprint/{seed}".encode()).hexdigest()


class Deck(Struct, frozen=True):
    seed: str
    cards: Cards = ALL_CARDS
    discards: Cards = ()
    shuffles: int = 0
    # What a perfect card counter knows: for each pile that was shuffled into a deck, the set of
    # its cards that have not been seen since, as bits.
    unseen: tuple[int, ...] = (_ALL_BITS,)

    def shuffle(self, cards: Cards) -> tuple[Self, Cards]:
        """Put any cards in the order of this game's next shuffle."""
        prefix = f"bridge/shuffle/{self.seed}/{self.shuffles}/"
        order = sorted(cards, key=lambda card: sha256((prefix + card).encode()).digest())
        return replace(self, shuffles=self.shuffles + 1), tuple(order)

    def gathered(self) -> Self:
        """All 52 cards, freshly shuffled."""
        deck, cards = self.shuffle(ALL_CARDS)
        return replace(deck, cards=cards, discards=(), unseen=(_ALL_BITS,))

    def draw(self, count: int) -> tuple[Self, Cards]:
        """Deal from the top. The discards refill an empty deck; failing that, deal fewer."""
        deck = self
        if len(deck.cards) < count and deck.discards:
            deck, refill = deck.shuffle(deck.discards)
            unseen = (*filter(None, deck.unseen), _bits(refill))
            deck = replace(deck, cards=deck.cards + refill, discards=(), unseen=unseen)
        return replace(deck, cards=deck.cards[count:]), deck.cards[:count]

    def discard(self, *cards: Card) -> Self:
        return replace(self, discards=self.discards + cards)

    def reveal(self, card: Card) -> Self:
        return replace(self, unseen=tuple([pile & ~_BIT[card] for pile in self.unseen]))

    def risk(self, card: Card) -> float:
        """The chance that this face-down card is a hit, to someone who has watched the game.

        The card serves only to find the pile it was dealt from, which everyone saw.
        """
        for pile in self.unseen:
            if pile & _BIT[card]:
                return (pile & _HIT_BITS).bit_count() / pile.bit_count()
        return 0.0  # A number that was seen and then shuffled back into the bridge.
