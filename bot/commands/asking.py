"""What cannot be undone. A button asks first, and acts only if the outcome is still as stated."""

from collections.abc import Callable

from bot.commands.context import Context
from bot.rules.refusals import Refused
from bot.tables import guests_and_bots, seating
from bot.tables.gathering import Gathering
from bot.tables.outcome import Outcome, outcome
from bot.tables.seat import User
from bot.ui import questions
from bot.ui.components import ButtonId
from bot.ui.questions import Question

# The actions of the buttons that ask, and of those that answer.
ACTIONS = ("leave", "remove", "ask_stop", "leave_now", "remove_now", "stop")
# Takes a table before and after an action, and the time.
Foresight = Callable[[Gathering, Gathering, float], Outcome]


class _OutcomeChanged(Refused):
    pass


class Asking:
    """A feature overrides `foresight` and `word` where more follows than one table shows."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx

    async def press(self, target: ButtonId, picked: str) -> bool:
        """Whether it was one of these buttons."""
        match target.action:
            case "leave":
                await self._propose("leave_now")
            case "remove" if picked.isdecimal():
                await self._propose("remove_now", int(picked))
            case "ask_stop":
                await self._propose("stop")
            case "leave_now" | "remove_now" | "stop" if target.step.isdecimal():
                await self._confirm(target)
            case _:
                return False
        return True

    async def about_stopping(self, *tables: Gathering) -> None:
        """One panel, with a question for each that a stop could mean."""
        asked = [await self.question(ButtonId(table.id, "stop")) for table in tables]
        await self.ctx.whisper(questions.panel(await self.ctx.language(), *asked))

    async def question(self, answer: ButtonId) -> Question:
        app = self.ctx.app
        foresee = await self.foresight()
        table, now = await app.tables.get(answer.game_id), app.scheduler.now()
        expected = foresee(table, _carried_out(table, now, self.ctx.user, answer), now)
        return await self.word(table, answer, expected)

    async def foresight(self) -> Foresight:
        return lambda before, after, now: outcome(before, after)

    async def word(self, table: Gathering, answer: ButtonId, expected: Outcome) -> Question:
        seen, say = await self.ctx.app.renderer.public(table), await self.ctx.language()
        return questions.question(seen, say, answer, expected, self.ctx.user.id)

    async def _propose(self, action: str, seat_id: int = 0) -> None:
        """Giving up one seat that can be taken again needs no question."""
        ctx = self.ctx
        if action != "stop":
            await ctx.turn_to_the_holder()
        table = await ctx.table()
        question = await self.question(ButtonId(table.id, action, str(seat_id)))
        gone, barred, ended, _, beyond = question.outcome
        if action == "stop" or table.mode.drawn or barred or ended or beyond or len(gone) > 1:
            await ctx.whisper(questions.panel(await ctx.language(), question))
        else:
            await self._confirm(question.answer)

    async def _confirm(self, answer: ButtonId) -> None:
        ctx = self.ctx
        foresee = await self.foresight()

        def as_agreed(table: Gathering, now: float) -> Gathering:
            after = _carried_out(table, now, ctx.user, answer)
            if answer.detail not in (None, foresee(table, after, now).mark):
                raise _OutcomeChanged
            return after

        try:
            await ctx.change_any(as_agreed)
        except _OutcomeChanged:
            again = await self.question(answer)
            await ctx.whisper(questions.panel(await ctx.language(), again, changed=True))


def _carried_out(table: Gathering, now: float, user: User, answer: ButtonId) -> Gathering:
    if answer.action == "remove_now":
        return guests_and_bots.remove(table, now, user, int(answer.step))
    return (seating.stop if answer.action == "stop" else seating.leave)(table, now, user)
