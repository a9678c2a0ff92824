"""Before a deal: what the game is likely to cost, and what the night has cost so far."""

from collections.abc import Mapping

from bot.tables.forecast import Forecast
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import SIPS, Amount, apart_from_points, worded
from bot.ui.components import Extras
from bot.ui.markup import bold, dotted, names, small

_HEAVY_FROM, _LONG_NIGHT_PAST = 20, 30


def expect(
    table: PublicTable, say: Language, forecast: Forecast, tonight: Mapping[int, Amount]
) -> str:
    """For whoever would take the most. It names those who would take points or fewer instead."""
    people = (seat for seat in table.waiting if seat.user_id)
    owed = {seat: table.in_force.amount_for(seat, forecast.sips_each) for seat in people}
    most = max(owed.values(), key=apart_from_points)
    amount, spared = worded(say, most), [seat for seat in owed if owed[seat] != most]
    dry = names(say, (seat for seat in spared if not apart_from_points(owed[seat])), 2)
    near = names(say, (seat for seat in spared if apart_from_points(owed[seat])), 2)
    if dry and near:
        both = {"amount": amount, "dry": dry, "near": near}
        each = say("{amount} each, or points for {dry} and fewer for {near}", **both)
    elif near:
        each = say("{amount} each, or fewer for {names}", amount=amount, names=near)
    elif dry:
        each = say("{amount} each, or points for {names}", amount=amount, names=dry)
    else:
        each = say("{amount} each", amount=amount) if table.mode.shared else amount
    weights = ((8, say("light")), (_HEAVY_FROM, say("medium")), (45, say("heavy")))
    load = apart_from_points(most) or forecast.sips_each
    weight = next((word for below, word in weights if load < below), say("very heavy"))
    if load < _HEAVY_FROM and _is_long_night(table, tonight):  # On top of that, none is light.
        weight = ""
    minutes = say.plural("About {count} minute", "About {count} minutes", forecast.minutes)
    return dotted(minutes, each, weight and bold(weight))


def so_far(table: PublicTable, say: Language, extras: Extras) -> list[str]:
    """What the features say of the night, and a word on what to drink."""
    lines = [*map(small, extras.foot)]
    drinking = any(SIPS in table.in_force.amount_for(seat, 1) for seat in table.waiting)
    if drinking and _is_long_night(table, extras.tonight):
        lines.append("💧 " + say("It has been a long night. How about a glass of water?"))
    elif drinking:
        lines.append(small(say("Any drink counts, water too.")))
    return lines


def most_so_far(table: PublicTable, tonight: Mapping[int, Amount]) -> Amount:
    taken = (tonight.get(seat.id, {}) for seat in table.waiting if seat.user_id)
    return max(taken, key=lambda amount: (apart_from_points(amount), sum(amount.values())))


def _is_long_night(table: PublicTable, tonight: Mapping[int, Amount]) -> bool:
    """The night's count has the guests, and the place's has Solo and other channels."""
    counts = [table.in_force.tonight.get(seat.person_id or 0, 0) for seat in table.waiting]
    return max(*counts, apart_from_points(most_so_far(table, tonight))) > _LONG_NIGHT_PAST
