"""What a lobby and an end screen say of their night."""

from bot.stats.recap import bots_alone
from bot.stats.standings import PODIUM, Night, identity
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import Amount, worded
from bot.ui.components import ButtonId, Extras, button
from bot.ui.markup import MEDALS, dotted, more, name, names
from bot.ui.outlook import most_so_far


def in_a_lobby(table: PublicTable, say: Language, night: Night, extras: Extras) -> Extras:
    games, taken = (
        say.plural("{count} game", "{count} games", len(night.game_ids)),
        _taken(table, night),
    )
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
