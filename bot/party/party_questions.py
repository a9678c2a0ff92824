"""What a question states in a party, where leaving may end the round, or the whole evening."""

from contextlib import suppress
from functools import partial

from bot.commands.asking import Asking, Foresight
from bot.commands.context import Context
from bot.party import rounds
from bot.party.party import Party
from bot.party.rounds import Round
from bot.store.saving import NoSuchGame
from bot.tables.gathering import Gathering
from bot.tables.outcome import Outcome, outcome
from bot.text.units import POINTS
from bot.ui.components import ButtonId
from bot.ui.questions import Question


class PartyAsking(Asking):
    """An outcome's `beyond` is whether the party ends."""

    def __init__(self, ctx: Context, party: Party) -> None:
        super().__init__(ctx)
        self._party = party

    async def foresight(self) -> Foresight:
        playing = None
        with suppress(NoSuchGame):
            playing = await self.ctx.app.tables.get(self._party.round_id)
        return partial(_outcome, self._party, playing)

    async def word(self, table: Gathering, answer: ButtonId, expected: Outcome) -> Question:
        asked, say = await super().word(table, answer, expected), await self.ctx.language()
        if answer.action == "stop" and isinstance(table, Party):
            lead = say("Stop the party? It ends with no champion.")
            return asked._replace(lead=lead, label=say("Stop the party"))
        if answer.action == "stop":
            asked = asked._replace(lead=say("Stop this round?"), label=say("Stop this round"))
        after = say("The party ends") if expected.beyond else say("The party goes on")
        return asked._replace(
            facts=[*asked.facts, f"🎉 {after}"] if table.mode.begun else asked.facts
        )


def _outcome(
    party: Party, playing: Gathering | None, before: Gathering, after: Gathering, now: float
) -> Outcome:
    here = outcome(before, after)
    if not before.mode.begun or (isinstance(after, Party) and after.state.closed == "stopped"):
        return here
    if isinstance(after, Party):
        party = after
        if playing and playing.live:
            after = rounds.keep_to_the_party(playing, now, party)
            _, _, ended, winner, _ = outcome(playing, after)
            here = here._replace(ended=ended, winner=winner)
    if isinstance(after, Round):
        party = rounds.take_result(party, now, after, POINTS, pressed=True)
    return here._replace(beyond=not party.live)
