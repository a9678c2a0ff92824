"""Ride the Bus: four calls each, and then the worst caller crosses a short bridge alone."""

from dataclasses import dataclass
from functools import partial
from typing import Self, cast

from bot.cog import BaseEvent, Card, Deck, Move, Outcome, Tally, colour, rank
from bot.cog import Line, LineRules, LineView, Variant, VariantCog, pictures, replace
from bot.cog import N_, Board, LineLayout, MoveButton, PublicTable, cards, counted

SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
ROUNDS = (("red", "black"), ("higher", "lower"), ("inside", "outside"), (*SUITS.values(),))
WORDS = N_("Red"), N_("Black"), N_("Higher"), N_("Lower"), N_("Inside"), N_("Outside")
SUIT_WORDS = N_("Spades"), N_("Hearts"), N_("Diamonds"), N_("Clubs")
LABELS = dict(zip(sum(ROUNDS, ()), WORDS + SUIT_WORDS, strict=True))
SIGNS = {call: f"{suit}\N{VARIATION SELECTOR-15} " for suit, call in SUITS.items()}  # Not as emoji.
RIDE, BRIDGE, WRONG_SIPS, GIFT_SIPS = len(ROUNDS), 5, 1, 3
# Each card, and whether its call was right.
Hand = tuple[tuple[Card, bool], ...]


class Called(BaseEvent, frozen=True):
    seat: int
    card: Card
    call: str | None  # None for a turn that was missed.
    right: bool

    @property
    def penalties(self) -> dict[int, int]:
        return {self.seat: WRONG_SIPS} if self.call and not self.right else {}


class Boarded(BaseEvent, frozen=True):
    rider: int
    winner: int


def right_call(hand: Hand, card: Card) -> str:
    """Nothing, if the card equals one that it is compared with."""
    if len(hand) in (0, 3):
        return SUITS[card[-1]] if hand else colour(card)
    if rank(card) in (ranks := sorted(rank(held) for held, _ in hand)):
        return ""
    if len(hand) == 1:
        return "higher" if rank(card) > ranks[0] else "lower"
    return "inside" if ranks[0] < rank(card) < ranks[1] else "outside"


def merit(hand: Hand) -> tuple[int, int]:
    return sum(right for _, right in hand), rank(hand[-1][0]) if hand else 0


@dataclass(frozen=True, kw_only=True)
class BusView(LineView):
    hands: tuple[Hand, ...]
    last: tuple[Card, bool] | None
    round: int


class Bus(Line, frozen=True, kw_only=True):
    dealt: Hand = ()  # To all seats in turn, from seat 1.
    last: tuple[Card, bool] | None = None  # To someone who was on turn.
    winner: int | None = None  # Known before the ride.

    @property
    def round(self) -> int:
        """From 0, and then `RIDE`. A round lasts until its last gift is made."""
        return (len(self.dealt) - bool(self.to_give)) // len(self.tallies)

    def hand(self, seat: int) -> Hand:
        return self.dealt[(seat - 1) % len(self.tallies) :: len(self.tallies)]

    def view(self) -> BusView:
        hands = tuple(map(self.hand, range(len(self.tallies))))
        return BusView(**vars(super().view()), hands=hands, last=self.last, round=self.round)

    def pass_turn(self, to: int | None = None) -> Self:
        """Nobody comes after the last caller, or after the rider."""
        last_caller = 0 if 0 in self.present else self.present[-1]
        stays = self.round == RIDE or (self.round == RIDE - 1 and self.active == last_caller)
        return super().pass_turn(self.active if stays and to is None else to)

    def called(self, seat: int, call: str | None) -> Self:
        deck, (card,) = self.deck.draw(1)
        right = call == right_call(self.hand(seat), card)
        last = (card, right) if seat == self.active else self.last
        game = replace(self, deck=deck.reveal(card), dealt=(*self.dealt, (card, right)), last=last)
        return game.note(Called(seat, card, call, right))

    def moved_on(self) -> Self:
        """To the next call, or to the ride. An empty seat gets its card, so it can come back."""
        game, seat = replace(self, awaited=(), to_give=0), (len(self.dealt) + 1) % len(self.tallies)
        if game.round < RIDE and seat not in game.present:
            return game.called(seat, None).moved_on()
        if game.round < RIDE:
            return game.pass_turn(seat).wait_for(*ROUNDS[game.round])
        rider, *_, winner = sorted(game.present, key=lambda n: (merit(game.hand(n)), -n))
        deck, bridge = game.deck.gathered().draw(BRIDGE)
        game = replace(game, deck=deck, ahead=bridge, winner=winner)
        return game.note(Boarded(rider, winner)).pass_turn(rider)


class BusRules(LineRules):
    actions, own_events = tuple(LABELS), (Called, Boarded)
    has_steps, guesses, seats_latecomers, closing_sips = True, False, False, 0

    def deal(self, deck: Deck, players: int) -> Line:
        seats, tallies = tuple(range(players)), (Tally(),) * players
        return Bus(deck=deck, ahead=(), tallies=tallies, present=seats, active=1, awaited=ROUNDS[0])

    def act(self, game: Line, move: Move) -> Line:
        bus = cast(Bus, game).called(move.seat, move.kind)
        right_suit = move.kind in ROUNDS[-1] and bus.dealt[-1][1]
        return bus.wait_for_gift(GIFT_SIPS) if right_suit else bus.moved_on()

    def give_to(self, game: Line, target: int) -> Line:
        return cast(Bus, super().give_to(game, target)).moved_on()

    def interrupt(self, game: Line) -> Line:
        if (bus := cast(Bus, game)).ahead:
            return self.finish(bus, "finished")
        return (bus if bus.to_give else bus.called(bus.active, None)).moved_on()

    def join(self, game: Line, seat: int) -> Line:
        return super().join(replace(game, walked_out=()), seat)  # The turn left has had its card.

    def finish(self, game: Line, outcome: Outcome, winner: int | None = None) -> Line:
        winner = cast(Bus, game).winner  # Once known, they stand however the ride ends.
        return super().finish(game, outcome if winner is None else "finished", winner)


class BusLayout(LineLayout):
    menu = N_("Give to…")

    def steps(self, unit: str, alone: bool) -> list[str]:
        say, cost = self.say, partial(counted, self.say, unit=unit)
        return [
            say("Everyone makes four calls in turn, and keeps the card that comes. Aces are high."),
            say("Red or black? Higher or lower? Inside or outside your first two? Which suit?"),
            say("A wrong call or a tie costs {amount}.", amount=cost(WRONG_SIPS)),
            say("With a right suit, you pick a player to take {amount}.", amount=cost(GIFT_SIPS)),
            say("The most right calls win. The fewest ride the bus: a bridge of five, alone."),
            say("On the ride, J, Q, K and A cost 1, 2, 3 and 4, and add as many cards."),
        ]

    def rulings(self) -> list[str]:
        return [
            self.say("The higher last card breaks a tie, and then the earlier seat."),
            self.say("A missed call is wrong but free. A missed ride is over. Latecomers queue."),
        ]

    def board(self, table: PublicTable, view: LineView) -> Board:
        say, board, bus = self.say, super().board(table, view), cast(BusView, view)
        if bus.round == RIDE:
            return board._replace(status=f"🚌 {say('Rides the bus alone')}\n{board.status}")
        hand, last, given = bus.hands[bus.active], bus.last, self.just_given(table)
        held = cards(*(card for card, _ in hand))
        question = (
            say("Red or black?"),
            say("Higher or lower than {card}?", card=held),
            say("Inside or outside {cards}?", cards=held),
            say("You hold {cards}. Which suit is next?", cards=held),
        )[bus.round]
        labels = {call: SIGNS.get(call, "") + say(LABELS[call]) for call in ROUNDS[bus.round]}
        calls = [MoveButton(label, call, call in bus.awaited) for call, label in labels.items()]
        scene = pictures.hand.HandScene(hand, last, bus.awaited, bus.to_give, given, not table.live)
        sketch, draw = f"🚌 {held} {'🎴' * (RIDE - len(hand))}", partial(pictures.hand.draw, scene)
        status = board.status if bus.to_give else question
        return Board(sketch, status, [calls[:2], calls[2:], board.moves[-1]], draw)

    def tell(self, table: PublicTable, event: BaseEvent) -> str:
        say, name = self.say, partial(self.name, table)
        if isinstance(event, Boarded):
            both = {"winner": name(event.winner), "rider": name(event.rider)}
            return f"🚌 **{say('{winner} wins, and {rider} rides!', **both)}**"
        assert isinstance(event, Called)
        about = {"name": name(event.seat), "card": cards(event.card)}
        if not event.call:
            return say("{name} makes no call, and gets {card}", **about)
        words = say("{name} calls {call}, and gets {card}", call=say(LABELS[event.call]), **about)
        return f"{'✅' if event.right else '❌'} {words}"

    def score(self, view: LineView, number: int) -> str:
        hand = cast(BusView, view).hands[number]
        tie_breaker = f" {cards(hand[-1][0])}" if hand and view.ending else ""
        return f"✓{merit(hand)[0]}{tie_breaker}" if hand else ""

    def merit(self, view: LineView, number: int) -> tuple[int, ...]:
        return *merit(cast(BusView, view).hands[number]), -number


class RideTheBus(VariantCog):
    layout = BusLayout
    variant = Variant(
        key="bus",
        name=N_("Ride the Bus"),
        summary=N_("Four calls each. The worst caller crosses a bridge alone."),
        help=N_("For 2 to 10 players. Everyone gets four turns."),
        rules=BusRules,
        accepts=(),
        max_players=10,
        position=9,
    )
