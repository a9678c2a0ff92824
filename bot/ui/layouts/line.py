"""The line of cards."""

from typing import ClassVar, Literal

from discord import ButtonStyle

from bot.rules.cards import Card, colour, weight
from bot.rules.events import Flipped, Gave, Hit, Picked
from bot.rules.line import STAKES, TIMEOUT_SIPS, LineRules, LineView, raised
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.units import counted, worded
from bot.ui import card_lines, story
from bot.ui.layouts.base import Board, Moment, MoveButton, PlayerMenu
from bot.ui.layouts.hits import HitLayout
from bot.ui.markup import bold, dotted, name
from bot.ui.pictures import line as picture

_ONE_OF_EACH_HIT: tuple[Card, ...] = ("J♠", "Q♠", "K♠", "A♠")
# As many cards as fit on one line of a phone, between the player and the flag.
_SKETCH_CARDS = 10


class LineLayout(HitLayout[LineRules, LineView]):
    # The placeholder of a menu for gifts that stays all game. Without one, it comes when needed.
    menu: ClassVar[str] = ""

    def steps(self, unit: str, alone: bool) -> list[str]:
        say, rules = self.say, self.rules
        *lighter, heaviest = map(rules.cost, _ONE_OF_EACH_HIT)
        costs = say.all_of([*map(say.number, lighter), counted(say, heaviest, unit)])
        steps = [
            say.plural(
                "The bridge is {count} face-down card. Press **{flip}** to turn the next one.",
                "The bridge is {count} face-down cards. Press **{flip}** to turn the next one.",
                rules.length,
                flip=say.label("Flip"),
            ),
            say("2 to 10 are safe, so keep going.")
            if rules.timer or rules.give
            else say(
                "2 to 10 are safe, so keep going. **{run}** flips until something happens.",
                run=say.label("Run"),
            ),
        ]
        if rules.card_rules:
            steps.append(
                say("When you turn a card from the list below, play out its line, and go on.")
            )
        steps.append(
            say("J, Q, K and A are hits. They cost {costs}, and add 1 to 4 cards.", costs=costs)
        )
        if rules.double_down:
            steps.append(
                say(
                    "After a hit, take it, or guess whether the deck's top card is **{red}** or "
                    "**{black}**. A right guess halves the penalty, rounded up, and a wrong one "
                    "doubles it.",
                    red=say.label("Red"),
                    black=say.label("Black"),
                )
            )
        steps.append(self._after_a_hit(alone))
        if rules.give:
            steps += [
                say(
                    "Safe cards build a stake: 1, then 2, then {amount}. Flip on and risk it, or "
                    "pick a player from the menu to take it, which ends your turn.",
                    amount=counted(say, STAKES[-1], unit),
                ),
                say("With three or more players, nobody gets two gifts in a row."),
            ]
        if rules.timer:
            steps.append(
                say(
                    "You have {seconds} s for your turn. If time runs out, you take {amount}.",
                    seconds=rules.timer,
                    amount=counted(say, TIMEOUT_SIPS, unit),
                )
                + ("" if alone else " " + say("The turn passes to the next player."))
            )
        if alone:
            return [*steps, say("Turn the last card safely and you have crossed. You may give up.")]
        closing = counted(say, rules.closing_sips, unit)
        return [
            *steps,
            say("Turn the last card safely to win. Everyone else takes {amount}.", amount=closing),
        ]

    def _after_a_hit(self, alone: bool) -> str:
        say = self.say
        if self.rules.restart:
            again = {
                "shuffle": say(
                    "Then the bridge is shuffled, and play starts again from its first card."
                ),
                "redeal": say(
                    "Then the turned cards are replaced, and play starts again from the first."
                ),
            }[self.rules.restart]
            return again if alone else f"{again} {say('The turn passes to the next player.')}"
        if alone:
            return say("Then you carry on from the same place.")
        return say("Then the next player carries on from the same place.")

    def common_rulings(self, alone: bool) -> list[str]:
        order = self.say("Seats go in joining order. The dealer plays too, and goes last.")
        return [*([] if alone else [order]), *super().common_rulings(alone)]

    def board(self, table: PublicTable, view: LineView) -> Board:
        say, rules, hit = self.say, self.rules, view.pending
        may_flip = not (hit or view.awaited)
        flips = [MoveButton(say("Flip"), "flip", may_flip)]
        if not (rules.timer or rules.give):
            flips.append(MoveButton(say("Run"), "run", may_flip, ButtonStyle.secondary))
        pending = ""
        if hit:
            plain, right, wrong = (
                worded(say, table.would_owe(view.active, sips))
                for sips in (
                    rules.cost(hit),
                    *(rules.gamble_cost(hit, won) for won in (True, False)),
                )
            )
            pending = say("{amount}, or guess a colour", amount=bold(plain))
            status = say("Right: {right} · Wrong: {wrong}", right=right, wrong=wrong)
        else:
            status = self._progress(view)
        if view.picking and not story.rule_played(table.news[-1]):  # Other news has the headline.
            pending = card_lines.line_of(table, say, view.trail[-1])
        calls = [
            MoveButton(say("Take"), "take", bool(hit), ButtonStyle.success),
            MoveButton(say("Red"), "red", bool(hit), ButtonStyle.danger),
            MoveButton(say("Black"), "black", bool(hit), ButtonStyle.secondary),
        ]
        moves: list[list[MoveButton] | PlayerMenu] = [flips]
        moves += [calls] if rules.double_down else []
        if any(rule.effect == "pick" for rule in rules.card_rules):
            moves.append(
                PlayerMenu(say("Who takes it?"), "pick-player" if view.picking else "give")
            )
        elif self.menu or rules.give or view.to_give:
            moves.append(PlayerMenu(say(self.menu) or say("Give to…"), "give"))
        return Board(
            sketch=_sketch(view),
            status=status,
            moves=moves,
            # An upload takes time that a player on the clock does not have.
            draw=None if rules.timer else lambda: picture.draw(self._scene(table, view)),
            trail=view.trail,
            pending=pending,
        )

    def _progress(self, view: LineView) -> str:
        say = self.say
        to_go = say.plural("{count} card to go", "{count} cards to go", view.to_go)
        if view.ending:
            return to_go
        if view.to_give:
            return "🎁 " + say("Pick a player to take {number}", number=view.to_give)
        if view.picking:
            return "🎯 " + say("Pick who takes 1, or nobody")
        if view.awaited:
            return dotted(to_go, "❓ " + say("Make your choice first"))
        odds = dotted(to_go, say("{chance} safe", chance=say.percent(1 - view.risk)))
        return f"{odds}\n🎁 {self._stake(view)}" if self.rules.give else odds

    def _stake(self, view: LineView) -> str:
        """A bare number, since its unit is that of whoever gets it."""
        say, stake, more = self.say, view.stake, raised(view.stake)
        if view.to_go == 1:
            choice = say("Give {stake} now, or flip to win", stake=stake)
            return choice if stake else say("Nothing to give. Flip to win")
        if not stake:
            return say("Flip to build a stake")
        if more == stake:
            return say("Give {stake} now, or risk it and go on", stake=stake)
        return say("Give {stake} now, or flip for {more}", stake=stake, more=more)

    def score(self, view: LineView, number: int) -> str:
        if not self.rules.restart or len(view.tallies) > 1 or not view.attempt:
            return ""
        if view.ending:
            return self.say.plural("{count} attempt", "{count} attempts", view.attempt)
        return self.say("attempt {number}", number=view.attempt)

    def moment(self, table: PublicTable, view: LineView, latest: Entry) -> Moment:
        say = self.say
        hit = next((event for event in latest.events if isinstance(event, Hit)), None)
        flipped = any(isinstance(event, Flipped) for event in latest.events)
        if view.ending and view.ending.outcome == "crossed":
            winner = name(say, table.at(view.active))
            if table.safe_this_turn == 1 and len(view.tallies) > 1:
                return Moment("🏆 " + say("{name} steals it in one flip!", name=winner))
            return Moment("🏆 " + say("{name} crosses and wins!", name=winner))
        if view.ending and view.ending.outcome == "bridge_won":
            why = say("It has more cards than the deck has safe ones, so nobody could cross it.")
            return Moment(remark=why)
        if any(isinstance(event, Picked) for event in latest.events):
            return Moment(remark=card_lines.with_its_line(table, say, view.trail[-1]))
        grows = ""
        if hit and hit.added:
            grows = say.plural("+{count} card", "+{count} cards", hit.added)
        if flipped and view.reached_end and not view.ending:
            return Moment("💔 " + say("Bust on the last card!"), grows)
        if flipped and not (hit or view.pending) and view.to_go == 1:
            return Moment("😬 " + say("One card to go!"))
        return Moment(remark=grows)

    def just_given(self, table: PublicTable) -> int:
        """What the latest move gave, for the picture."""
        latest = table.news[-1].events if table.live and table.news else ()
        return sum(event.sips for event in latest if isinstance(event, Gave))

    def _scene(self, table: PublicTable, view: LineView) -> picture.LineScene:
        """A hit's new cards and its call stay on show until another card is turned."""
        events = (event for entry in reversed(table.news) for event in reversed(entry.events))
        last = next((event for event in events if isinstance(event, Hit | Flipped)), None)
        hit = last if isinstance(last, Hit) and view.trail[-1:] == (last.card,) else None
        if view.pending or (view.trail and not weight(view.trail[-1])):
            hit = None
        return picture.LineScene(
            to_go=view.length if view.pending and self.rules.restart else view.to_go,
            turned=view.trail,
            added=hit.added if hit else 0,
            shuffled=bool(hit) and self.rules.restart == "shuffle",
            coming=weight(view.pending) if view.pending else 0,
            drawn=hit.drawn if hit else None,
            call_won=bool(hit and hit.drawn and colour(hit.drawn) == hit.call),
            stake=view.stake if self.rules.give else 0,
            to_give=view.to_give,
            given=self.just_given(table),
            ending=_look(view),
        )


def _look(view: LineView) -> Literal["crossed", "bridge_won", "stopped"] | None:
    if not view.ending:
        return None
    match view.ending.outcome:
        case "crossed" | "bridge_won" as outcome:
            return outcome
        case "finished" if not view.to_go:  # It was crossed, though perhaps not by the winner.
            return "crossed"
    return "stopped"


def _sketch(view: LineView) -> str:
    """Someone on a bridge over water, who nears the flag as the cards ahead grow fewer."""
    ahead = ["🎴"] * (view.to_go - view.added) + ["🆕"] * view.added
    ahead += ["❔"] * weight(view.pending) if view.pending else []
    if len(ahead) > _SKETCH_CARDS:
        ahead[_SKETCH_CARDS // 2 : len(ahead) - _SKETCH_CARDS // 2 + 1] = ["➕"]
    planks = "🟫" * (_SKETCH_CARDS - len(ahead))
    crossed = _look(view) == "crossed"
    return f"{planks}{'🥳' if crossed else '🧍'}{''.join(ahead)}🏁\n{'🌊' * (_SKETCH_CARDS + 2)}"
