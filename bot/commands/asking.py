"""What cannot be undone. A button asks first, and acts only if the outcome is still as stated."""

from typing import Literal

from bot.commands.context import Context
from bot.cups import stored
from bot.cups.cup import Cup
from bot.cups.outcome import Surroundings, outcome
from bot.rules.refusals import Refused
from bot.tables import guests_and_bots, seating
from bot.tables.table import Table, User
from bot.ui import questions
from bot.ui.components import ButtonId
from bot.ui.questions import Question

Answer = Literal["leave_now", "remove_now", "stop"]


class _OutcomeChanged(Refused):
    pass


async def propose(ctx: Context, action: Answer, seat_id: int = 0) -> None:
    """Giving up one seat that can be taken again needs no question."""
    if action != "stop":
        await ctx.turn_to_the_cup()
    table = await ctx.table()
    question = await _question(ctx, ButtonId(table.id, action, str(seat_id)))
    gone, barred, ended, *_ = question.outcome
    if action == "stop" or table.mode.drawn or barred or ended or len(gone) > 1:
        await ctx.whisper(questions.panel(await ctx.language(), question))
    else:
        await confirm(ctx, question.answer)


async def confirm(ctx: Context, answer: ButtonId) -> None:
    around = await _surroundings(ctx, await ctx.table())

    def as_agreed(table: Table, now: float) -> Table:
        after = _carried_out(table, now, ctx.user, answer)
        if answer.detail not in (None, outcome(table, after, now, around).mark):
            raise _OutcomeChanged
        return after

    try:
        await ctx.change(as_agreed)
    except _OutcomeChanged:
        again = await _question(ctx, answer)
        await ctx.whisper(questions.panel(await ctx.language(), again, changed=True))


async def which_to_stop(ctx: Context, heat_id: int, cup_id: int) -> None:
    both = [await _question(ctx, ButtonId(game_id, "stop")) for game_id in (heat_id, cup_id)]
    await ctx.whisper(questions.panel(await ctx.language(), *both))


def _carried_out(table: Table, now: float, user: User, answer: ButtonId) -> Table:
    if answer.action == "remove_now":
        return guests_and_bots.remove(table, now, user, int(answer.step))
    return (seating.stop if answer.action == "stop" else seating.leave)(table, now, user)


async def _question(ctx: Context, answer: ButtonId) -> Question:
    app = ctx.app
    around = await _surroundings(ctx, await app.tables.get(answer.game_id))
    table, now = await app.tables.get(answer.game_id), app.scheduler.now()
    expected = outcome(table, _carried_out(table, now, ctx.user, answer), now, around)
    stops_the_cup = answer.action == "stop" and isinstance(table, Cup)
    if stops_the_cup and expected.forfeit_to is not None and (final := _final(around)):
        return await _question(ctx, ButtonId(final, "stop"))  # The forfeit decides the title.
    seen = await app.renderer.public(around.cup or table)
    return questions.question(seen, await ctx.language(), answer, expected, ctx.user.id)


def _final(around: Surroundings) -> int | None:
    bracket = around.cup and around.cup.bracket
    return next(iter(around.heats), None) if bracket and bracket.at_the_final else None


async def _surroundings(ctx: Context, table: Table) -> Surroundings:
    app = ctx.app
    if (cup := await app.tables.cup_of(table)) is None:
        return Surroundings(None, {})
    cup = await app.supervisor.cups.catch_up(cup)
    return Surroundings(cup, await stored.open_heats(app.db, app.tables, cup))
