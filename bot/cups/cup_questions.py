"""What a question states in a cup, where an action is followed through the heats to the bracket."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from bot.commands.asking import Asking, Foresight
from bot.commands.context import Context
from bot.cups import agreement, stored
from bot.cups.bracket import Heat
from bot.cups.cup import Cup
from bot.cups.heat import HeatTable
from bot.holders.runner import Runner
from bot.tables.gathering import Gathering
from bot.tables.outcome import Outcome, outcome, winning_seat
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import questions
from bot.ui.components import ButtonId
from bot.ui.markup import name
from bot.ui.questions import Question


class OnTheBracket(NamedTuple):
    """People are seat ids."""

    heat_ends: bool = False
    goes_on: tuple[int, ...] = ()
    cup_ends: bool = False
    champion: int | None = None


class CupAsking(Asking):
    def __init__(self, ctx: Context, runner: Runner[Cup], cup: Cup) -> None:
        super().__init__(ctx)
        self._runner, self._cup = runner, cup
        # Those whose result the bracket lacks, by their ids.
        self._heats: Mapping[int, HeatTable | Heat] = {}

    async def foresight(self) -> Foresight:
        app = self.ctx.app
        self._cup = await self._runner.catch_up(self._cup)
        self._heats = await stored.open_heats(app.db, app.tables, self._cup)
        return partial(_outcome, self._cup, self._heats)

    async def word(self, table: Gathering, answer: ButtonId, expected: Outcome) -> Question:
        ctx, cup = self.ctx, self._cup
        final = next(iter(self._heats), None) if cup.bracket and cup.bracket.at_the_final else None
        stops_the_cup = answer.action == "stop" and table.id == cup.id
        if stops_the_cup and expected.winner is not None and final:
            return await self.question(ButtonId(final, "stop"))  # The forfeit decides the title.
        seen, say = await ctx.app.renderer.public(cup), await ctx.language()
        usual = questions.question(seen, say, answer, expected, ctx.user.id)
        return _reworded(usual, seen, say, ctx.user.id)


def _outcome(
    was: Cup, heats: Mapping[int, HeatTable | Heat], before: Gathering, after: Gathering, now: float
) -> Outcome:
    was, here = before if isinstance(before, Cup) else was, outcome(before, after)
    if not was.bracket:
        return here
    cup, changed = (after, {}) if isinstance(after, Cup) else (was, {after.id: after})
    tables = {
        game_id: agreement.keep_to_the_cup(table, now, cup)
        for game_id, table in {**heats, **changed}.items()
        if isinstance(table, HeatTable)
    }
    cup = agreement.catch_up(cup, now, tables)
    assert cup.bracket
    winner = next((id_ for id_ in map(winning_seat, tables.values()) if id_ is not None), None)
    here = here._replace(ended=False, winner=winner)
    if not cup.live:
        return here._replace(beyond=OnTheBracket(cup_ends=True, champion=cup.bracket.champion))
    round_ = zip(was.bracket.heats, cup.bracket.rounds[len(was.bracket.rounds) - 1], strict=True)
    winners = [heat.winner for earlier, heat in round_ if heat.over and not earlier.over]
    goes_on = tuple(seat.id for seat in cup.present if seat.id in winners)
    return here._replace(beyond=OnTheBracket(bool(winners), goes_on))


def _reworded(usual: Question, cup: PublicTable, say: Language, user_id: int) -> Question:
    lead, facts, label, answer, expected = usual
    if answer.action == "stop" and answer.game_id != cup.id:
        lead, label = say("Stop this heat?"), say("Stop this heat")
    elif answer.action == "stop":
        lead = say("Stop the cup, with all its heats? It cannot be resumed.")
        label = say("Stop the cup")
    elif cup.mode.drawn and answer.action == "remove_now":
        lead = say("Remove {name} from the cup?", name=name(say, cup.seat(int(answer.step))))
    elif cup.mode.drawn and any(cup.seat(each).person_id == user_id for each in expected.gone):
        lead = say("Leave? That puts you out of the cup.")
    if isinstance(expected.beyond, OnTheBracket):
        facts = [*facts, *_facts(cup, say, expected.beyond)]
    return Question(lead, facts, label, answer, expected)


def _facts(cup: PublicTable, say: Language, result: OnTheBracket) -> list[str]:
    if result.champion is not None:
        return ["🏆 " + say("{name} wins the cup!", name=name(say, cup.seat(result.champion)))]
    if result.cup_ends:
        return ["🏁 " + say("The cup ends with no champion")]
    if result.heat_ends and not result.goes_on:
        return ["🏁 " + say("Nobody goes on from the heat.")]
    going_on = (name(say, cup.seat(each)) for each in result.goes_on)
    return ["➡️ " + say("{name} goes on to the next round.", name=who) for who in going_on]
