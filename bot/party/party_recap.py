"""A party's standings, and the recap that it ends with."""

from collections.abc import Iterable
from dataclasses import replace

from bot.party import crowning
from bot.party.programme import Programme
from bot.stats import recap
from bot.stats.standings import PODIUM, Competitor, awards_among, ranked
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.ui import story
from bot.ui.components import Message
from bot.ui.lobby_screen import next_game_row
from bot.ui.markup import dotted, name, small


def standings(programme: Programme, seats: Iterable[Seat]) -> list[Competitor]:
    return ranked(_competitor(programme, seat) for seat in seats)


def ending(table: PublicTable, programme: Programme, say: Language, *, pictures: bool) -> Message:
    played = [seat for seat in table.seats if seat.id in programme.scores]
    listed = [seat for seat in played if seat.name or programme.score(seat).wins]
    rounds = say.plural("{count} round", "{count} rounds", programme.rounds)
    players = say.plural("{count} player", "{count} players", len(played))
    if programme.champion is None:
        title, why = "🎉 " + say("The party is over"), _why(table, say)
        everyone = standings(programme, listed)
        drawn = recap.podium_of(everyone, say) if pictures else None
    else:
        champion, beaten = table.seat(programme.champion), table.seat(programme.runner_up)
        title = "👑 " + say("{name} wins the party!", name=name(say, champion))
        why = "⚔️ " + say("In the final, against {name}", name=name(say, beaten))
        # The final's own ending says this too, but the recap has pushed it off a phone.
        why = "\n".join((why, *story.shares(table, say, programme.owed)))
        everyone = _finalists_first(programme, [champion, beaten], listed)
        alt = say("The champion, crowned on the bridge")
        drawn = (alt, crowning.draw(len(played), programme.crossing)) if pictures else None
    awards = awards_among([each for each in everyone if not each.anonymous])
    top = [f"## {title}", why, small(dotted(rounds, players))]
    message = recap.panel(say, top, drawn, everyone, awards)
    return replace(message, parts=[*message.parts, next_game_row(table, say)])


def _finalists_first(
    programme: Programme, pair: list[Seat], listed: list[Seat]
) -> list[Competitor]:
    first = [_competitor(programme, seat) for seat in pair]
    rest = standings(programme, (seat for seat in listed if seat not in pair))
    for place, each in enumerate(first, 1):
        each.medal = place
    clear_third = sum(each.medal == 1 for each in rest) == 1
    for each in rest:
        each.medal = PODIUM if each.medal == 1 and clear_third else None
    return first + rest


def _competitor(programme: Programme, seat: Seat) -> Competitor:
    score = programme.score(seat)
    return Competitor(
        seat.name,
        seat.controller,
        seat.user_id,
        wins=score.wins,
        guess_points=score.guesses,
        gambles=score.gambles,
        luck=score.luck,
        best_run=score.best_run,
    )


def _why(table: PublicTable, say: Language) -> str:
    why = story.interruption(table, say, table.news[-1], stopped=table.closed == "stopped")
    return why or "💤 " + say("Too few players are left")
