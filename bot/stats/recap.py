"""A night in words: its recap, and what a lobby and an end screen say of it."""

from collections.abc import Sequence
from itertools import groupby

from bot.stats import podium
from bot.stats.standings import PODIUM, Award, Competitor, Night, identity
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import Amount, worded
from bot.ui.components import (
    GOLD,
    NO_GAME,
    PICTURE_NAME,
    ButtonId,
    Extras,
    Message,
    button,
    divider,
    picture,
    row,
    text,
)
from bot.ui.lobby_screen import most_so_far
from bot.ui.markup import MEDALS, bold, dotted, more, name, names, small, within

_MOST_ON_OWN_LINES = 10
# The characters that a message has left for those who share lines.
_ROOM = 2200


def recap(night: Night, say: Language, *, pictures: bool) -> Message:
    """It is made to be forwarded, so its text needs no picture and it pings nobody."""
    games = say.plural("{count} game", "{count} games", len(night.game_ids))
    title, champion = _title(night, say), night.cup_champion
    if champion:
        title = "👑 " + say("{name} wins the cup!", name=name(say, champion)) + f"\n{title}"
    top = [f"## {title}", small(dotted(games, f"<t:{night.ended_at:.0f}:d>"))]
    if earlier := [each for each in night.cup_winners if each.name and each != champion]:
        top.append(small("👑 " + say("Earlier cups: {names}", names=names(say, earlier, 3))))
    top += [small(bots_alone(say))] if night.against_bots_alone else []
    drawn = podium_of(night.standings, say) if pictures else None
    return panel(say, top, drawn, night.standings, night.awards)


def podium_of(standings: Sequence[Competitor], say: Language) -> tuple[str, bytes] | None:
    """What it shows, and the picture. There is none without a winner."""
    if not (best := [each for each in standings[:PODIUM] if each.wins]):
        return None
    places, medals = tuple(each.rank for each in best), tuple(each.medal for each in best)
    return say("The podium"), podium.draw(places, medals)


def panel(
    say: Language,
    top: Sequence[str],
    drawn: tuple[str, bytes] | None,
    standings: Sequence[Competitor],
    awards: Sequence[Award],
) -> Message:
    foot = small("🌉 " + say("Across the Bridge"))
    parts = [
        text(*top),
        *([picture(drawn[0])] if drawn else []),
        *([text(*standing_lines(say, standings))] if standings else []),
        *([divider()] if awards else []),
        text(*(_award(say, award) for award in awards), foot),
        row(button(say("Leaderboard"), ButtonId(NO_GAME, "stats"))),
    ]
    return Message(parts, GOLD, drawn and (PICTURE_NAME, drawn[1]))


def bots_alone(say: Language) -> str:
    return say("In a night with friends, a game against bots alone does not count.")


def _title(night: Night, say: Language) -> str:
    champions = night.champions
    if not champions:
        return "🌉 " + say("A night with no champion")
    if len(champions) == 1:
        return "🏆 " + say("{name} wins the night!", name=name(say, champions[0]))
    if champions[0].medal:
        return "🏆 " + say("{names} share the night!", names=names(say, champions))
    return "🤝 " + say("A tie at the top")


def standing_lines(say: Language, everyone: Sequence[Competitor]) -> list[str]:
    """A line each, but in a crowd those with no medal share one with those who are level."""

    def score(each: Competitor) -> str:
        wins = say.plural("{count} win", "{count} wins", each.wins) if each.wins else None
        return dotted(wins, f"🔮 {each.guess_points}" if each.guess_points else None)

    def own_line(each: Competitor) -> str:
        return dotted(f"{MEDALS.get(each.medal or 0, '▫️')} {bold(name(say, each))}", score(each))

    crowd = len(everyone) > _MOST_ON_OWN_LINES
    lines = [own_line(each) for each in everyone if each.medal or not crowd]
    rest = []
    for _, level in groupby(everyone[len(lines) :], lambda each: each.score):
        first, *others = level
        heading = small(bold(score(first) or say("no win")))
        rest += [f"\n{heading}: {name(say, first)}", *(f", {name(say, e)}" for e in others)]
    lines.append(within(say, _ROOM, rest, "").strip())
    if any(each.guess_points for each in everyone):
        lines.append(small(say("🔮 counts right guesses.")))
    return lines


def _award(say: Language, award: Award) -> str:
    count = round(award.score)
    match award.feat:
        case "guess_points":
            mark, title = "🔮", say("Best guesser")
            feat = say.plural("{count} right guess", "{count} right guesses", count)
        case "gambles":
            mark, title = "🎲", say("Boldest gambler")
            feat = say.plural("{count} double down", "{count} double downs", count)
        case "best_run":
            mark, title = "🔥", say("Longest run")
            feat = say.plural("{count} safe card", "{count} safe cards", count)
        case "luck":
            mark, title = "🍀", say("Luckiest")
            feat = say("{number} hits dodged", number=say.number(award.score, "0.0"))
    return f"{mark} {bold(names(say, award.winners))}\n{small(dotted(title, feat))}"


def in_a_lobby(table: PublicTable, say: Language, night: Night, extras: Extras) -> Extras:
    games = say.plural("{count} game", "{count} games", len(night.game_ids))
    taken = _taken(table, night)
    if most := worded(say, most_so_far(table, taken)):
        told = say("Tonight so far: {games}, and up to {amount} each", games=games, amount=most)
    else:
        told = say("Tonight so far: {games}", games=games)
    return extras._replace(foot=[*extras.foot, told], tonight=taken)


def last_champions(table: PublicTable, say: Language, night: Night, extras: Extras) -> Extras:
    """In the first lobby of another night."""
    champions = names(say, night.champions, most=2)
    defending = champions and "👑 " + say("Defending the title: {names}", names=champions)
    return extras._replace(top=defending)


def at_an_ending(table: PublicTable, say: Language, night: Night, extras: Extras) -> Extras:
    uncounted = bots_alone(say) if table.id in night.against_bots_alone else ""
    return extras._replace(
        foot=[*extras.foot, _wins(say, night), uncounted],
        looking_back=button(say("Recap"), ButtonId(table.id, "recap")),
        tonight=_taken(table, night),
    )


def _taken(table: PublicTable, night: Night) -> dict[int, Amount]:
    return {seat.id: night.taken.get(identity(seat), {}) for seat in table.seats}


def _wins(say: Language, night: Night) -> str:
    winners = [each for each in night.standings if each.wins]
    if len(night.standings) < 2 or not winners:
        return ""
    shown = [
        f"{MEDALS.get(each.medal or 0, '')} {name(say, each)} {each.wins}".lstrip()
        for each in winners[:PODIUM]
    ]
    rest = more(say, len(winners) - PODIUM) if len(winners) > PODIUM else None
    return say("Wins tonight: {standings}", standings=dotted(*shown, rest))
