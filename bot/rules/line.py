"""Across the Bridge: a shared line of face-down cards that grows with every hit."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.card_rules import CardRule, CardRules, SetName, rule_for
from bot.rules.cards import NUMBERS, Card, Cards, colour, weight
from bot.rules.deck import Deck
from bot.rules.events import Call, Hit, Move, Outcome, Pick, Picked, RulePlayed, StakeLost, TimedOut
from bot.rules.game import Game, Tally, View
from bot.rules.refusals import CallFirst, Refused
from bot.text.marks import Label

Restart = Literal["shuffle", "redeal"]

TIMEOUT_SIPS = 2
CALL_SECONDS = 30
TRAIL = 5
# After a turn's first safe card, its second, and from its third on.
STAKES = (1, 2, 4)
# With no more cards than this to go, a bot would rather try to cross than give.
NEARLY_ACROSS = 3


def raised(stake: int) -> int:
    """What a stake is after one more safe card."""
    return next((higher for higher in STAKES if higher > stake), stake)


@dataclass(frozen=True)
class LineView(View):
    trail: Cards
    to_go: int
    length: int
    added: int
    attempt: int
    risk: float
    pending: Card | None
    reached_end: bool = False
    stake: int = 0
    awaited: tuple[str, ...] = ()
    # What the awaited gift is worth, if one is.
    to_give: int = 0
    # A card's rule waits for the player to name someone, or nobody.
    picking: bool = False


class Line(Game, frozen=True, kw_only=True):
    ahead: Cards
    # With restarts, the numbers turned in this attempt are still part of the bridge.
    behind: Cards = ()
    # The last few cards turned, to look at only.
    trail: Cards = ()
    added: int = 0
    attempt: int = 1
    # A hit that waits for its double-down call.
    pending: Card | None = None
    shuffled: bool = False
    # The card turned last was the last of the bridge.
    reached_end: bool = False
    # In Give or Go: what this turn has built up, and who got the last gift.
    stake: int = 0
    last_receiver: int | None = None
    # The moves that answer an open step. No card is turned until one is made.
    awaited: tuple[str, ...] = ()
    to_give: int = 0

    @property
    def risk(self) -> float:
        """The chance that the next card is a hit."""
        candidates = self.ahead if self.shuffled else self.ahead[:1]
        return fsum(map(self.deck.risk, candidates)) / len(candidates) if candidates else 0.0

    @property
    def picking(self) -> bool:
        return "pick-player" in self.awaited and not self.ending

    def view(self) -> LineView:
        return LineView(
            **vars(super().view()),
            trail=self.trail,
            to_go=len(self.ahead),
            length=len(self.behind) + len(self.ahead),
            added=0 if self.shuffled else min(self.added, len(self.ahead)),
            attempt=self.attempt,
            risk=self.risk,
            pending=self.pending,
            reached_end=self.reached_end,
            stake=0 if self.pending or self.ending else self.stake,
            awaited=self.awaited,
            to_give=self.to_give if "give" in self.awaited and not self.ending else 0,
            picking=self.picking,
        )

    def wait_for(self, *actions: str) -> Self:
        """Open a step, which the active player answers with one of the rules' own `actions`."""
        return replace(self, awaited=actions)

    def wait_for_gift(self, sips: int) -> Self:
        """Open a step in which the active player picks someone else to take this many."""
        return replace(self, awaited=("give",), to_give=sips) if self.others else self


@dataclass(frozen=True)
class LineRules(Rules[Line]):
    has_hits = True
    # What everyone else takes at a crossing.
    closing_sips: ClassVar[int] = 1

    length: int = 10
    restart: Restart | None = None
    timer: int | None = None
    double_down: bool = False
    give: bool = False
    cards: SetName | None = None
    card_rules: CardRules = ()

    @property
    def has_steps(self) -> bool:
        """Whether its own `actions` answer steps, and so wait until one is open."""
        return type(self).after_safe_card is not LineRules.after_safe_card

    def cost(self, card: Card) -> int:
        """The plain drink for a hit."""
        return weight(card)

    def gamble_cost(self, card: Card, won: bool) -> int:
        """A right call halves the drink, rounded up. A wrong one doubles it."""
        return (self.cost(card) + 1) // 2 if won else self.cost(card) * 2

    def after_safe_card(self, game: Line, card: Card) -> Line:
        """Override this to add an event or a step. It is not called for the card that crosses."""
        return game

    def deal(self, deck: Deck, players: int) -> Line:
        deck, bridge = deck.draw(self.length)
        return Line(
            deck=deck,
            ahead=bridge,
            tallies=(Tally(),) * players,
            present=tuple(range(players)),
            active=1 % players,
        )

    def choices(self, game: Line) -> list[Move]:
        if game.pending:
            return [Move("red", game.active), Move("black", game.active), Move("take", game.active)]
        if game.awaited:
            return self.moves(game, game.awaited)
        kinds = [kind for kind in ("give", *self.actions) if self.is_open(game, kind)]
        aimed = (move for move in self.moves(game, kinds) if move.target is not None)
        return [Move("flip", game.active), *aimed]

    def bot_choices(self, game: Line) -> list[Move]:
        if game.picking:
            return [Move("pick-player", game.active)]
        choices = self.choices(game)
        if game.awaited or not self.give:
            return choices
        gives = game.stake == STAKES[-1] and len(game.ahead) > NEARLY_ACROSS
        return [move for move in choices if (move.kind == "give") == gives] or choices

    def targets(self, game: Line, action: str) -> Sequence[int | None]:
        if action == "pick-player" and game.picking:
            return (*game.present, None)
        if action != "give" or game.pending:
            return ()
        if game.awaited:
            return game.others
        spared = game.last_receiver if len(game.present) > 2 else None
        return [seat for seat in game.others if seat != spared] if self.give and game.stake else ()

    def is_open(self, game: Line, kind: str) -> bool:
        if game.awaited:
            return kind in game.awaited
        return not (kind == "pick-player" or (kind in self.actions and self.has_steps))

    def press(self, game: Line, move: Move) -> Line:
        return super().press(replace(game, awaited=()) if game.awaited else game, move)

    def flip(self, game: Line, pick: Pick | None) -> Line:
        if game.pending:
            raise CallFirst
        if pick:
            raise Refused("On a line there is only the next card. Flip without choosing one.")
        card = game.ahead[0]
        trail = () if self.restart and not game.behind else game.trail
        game = game.turn_over(card, game.risk)
        game = replace(game, ahead=game.ahead[1:], trail=(*trail, card)[-TRAIL:])
        game = replace(game, reached_end=not game.ahead)
        if self.restart and not weight(card):
            game = replace(game, behind=(*game.behind, card))
        else:
            game = replace(game, deck=game.deck.discard(card))

        if weight(card) and self.double_down:
            return replace(game, pending=card)
        if weight(card):
            return self._after_hit(game, Hit(game.active, card, self.cost(card)))
        if not game.ahead:
            return self.finish(game.cross(self.closing_sips), "crossed", winner=game.active)
        if self.give:
            game = replace(game, stake=raised(game.stake))
        if rule := rule_for(card, self.card_rules):
            game = _play_rule(game, card, rule)
        return game if game.picking else self.after_safe_card(game, card)

    def pick_player(self, game: Line, target: int | None) -> Line:
        game = game.count(game.active, handed_out=target in game.others)
        return self.after_safe_card(game.note(Picked(game.active, target)), game.trail[-1])

    def give_to(self, game: Line, target: int) -> Line:
        """A step's gift is part of a turn. Giving the stake ends one."""
        if game.to_give:
            return replace(game, to_give=0).hand_out(target, game.to_give)
        game = replace(game.hand_out(target, game.stake), stake=0, last_receiver=target)
        return self.interrupt(game)

    def run(self, game: Line) -> Line:
        if self.timer:
            raise Refused(
                "Against the clock, it is one card at a time. Press {flip}.", flip=Label("Flip")
            )
        if self.give:
            raise Refused(
                "With a stake, it is one card at a time. Press {flip}.", flip=Label("Flip")
            )
        step = game.step
        game = self.flip(game, None)
        while game.step == step and not (game.pending or game.awaited or game.ending):
            game = self.flip(game, None)
        return game

    def call(self, game: Line, call: Call) -> Line:
        card, seat = game.pending, game.active
        if card is None:
            return super().call(game, call)
        if call == "take":
            return self._after_hit(game, Hit(seat, card, self.cost(card)))
        deck, (drawn,) = game.deck.draw(1)
        won = colour(drawn) == call
        game = replace(game, deck=deck.reveal(drawn).discard(drawn))
        game = game.count(seat, gambles=1, gambles_won=won)
        sips = self.gamble_cost(card, won)
        return self._after_hit(game, Hit(seat, card, sips, call=call, drawn=drawn))

    def time_limit(self, game: Line) -> int | None:
        return CALL_SECONDS if game.pending else self.timer

    def patience(self, game: Line) -> int:
        """The group plays out a line before anyone is picked."""
        return 2 if game.picking else 1

    def clock_runs_on(self, before: Line, game: Line) -> bool:
        return not game.pending

    def time_out(self, game: Line) -> Line:
        if not self.time_limit(game):
            return super().time_out(game)
        if not game.pending:
            game = game.note(TimedOut(game.active, TIMEOUT_SIPS))
        return self.interrupt(game)

    def interrupt(self, game: Line) -> Line:
        if game.pending:
            return self.call(game, "take")
        return self._lose_stake(self._tidy(game, more=0)).pass_turn()

    def finish(self, game: Line, outcome: Outcome, winner: int | None = None) -> Line:
        if card := game.pending:  # A hit is owed even if the game ends before the call.
            game = replace(game, pending=None).note(Hit(game.active, card, self.cost(card)))
        elif self.restart and not game.behind:  # The attempt that was laid out never began.
            game = replace(game, attempt=game.attempt - 1)
        return super().finish(game, outcome, winner)

    def _after_hit(self, game: Line, hit: Hit) -> Line:
        game = self._tidy(replace(game, pending=None), more=weight(hit.card))
        game = self._lose_stake(game.note(replace(hit, added=game.added)))
        if self.restart and len(game.ahead) > len(NUMBERS):
            return self.finish(game, "bridge_won")
        return game.pass_turn()

    def _lose_stake(self, game: Line) -> Line:
        if not (self.give and game.stake):
            return game
        return replace(game, stake=0).note(StakeLost(game.active, game.stake))

    def _tidy(self, game: Line, more: int) -> Line:
        """Lay the bridge for the next turn, with up to `more` new cards on its far end."""
        deck, start = game.deck, game.behind
        if self.restart == "redeal":
            deck, start = deck.discard(*start).draw(len(start))
        deck, added = deck.draw(more)
        bridge = start + game.ahead + added
        if self.restart == "shuffle":
            deck, bridge = deck.shuffle(bridge)
        return replace(
            game,
            deck=deck,
            ahead=bridge,
            behind=(),
            awaited=(),
            to_give=0,
            added=len(added),
            attempt=game.attempt + 1,
            shuffled=self.restart == "shuffle",
        )


def _play_rule(game: Line, card: Card, rule: CardRule) -> Line:
    takers = {"take": (game.active,), "everyone": game.present}.get(rule.effect, ())
    game = game.count(game.active, lines=1).note(RulePlayed(game.active, card, takers))
    return game.wait_for("pick-player") if rule.effect == "pick" else game
