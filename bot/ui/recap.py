"""A night's recap. It is made to be forwarded, so its text is complete and it pings nobody."""

from bot.tables.night import Award, Night
from bot.text.language import Language
from bot.ui.components import (
    GOLD,
    NO_GAME,
    PICTURE_NAME,
    ButtonId,
    Message,
    button,
    divider,
    picture,
    row,
    text,
)
from bot.ui.markup import MEDALS, bold, dotted, name, names, small, within
from bot.ui.pictures import podium


def recap(night: Night, say: Language, *, pictures: bool) -> Message:
    champions = night.champions
    if len(champions) == 1:
        title = "🏆 " + say("{name} wins the night!", name=name(say, champions[0]))
    elif champions:
        title = "🏆 " + say("{names} share the night!", names=names(say, champions, most=4))
    else:
        title = "🌉 " + say("A night with no champion")
    games = say.plural("{count} game", "{count} games", len(night.game_ids))
    standings = (
        dotted(
            f"{(each.wins and MEDALS.get(each.rank)) or '▫️'} {bold(name(say, each))}",
            say.plural("{count} win", "{count} wins", each.wins),
            say.plural("{count} game", "{count} games", each.games),
        )
        for each in night.standings
    )
    wins = tuple(each.wins for each in night.standings[:3])
    parts = [
        text(
            f"## {title}",
            small(dotted(games, f"<t:{night.ended_at:.0f}:d>")),
        )
    ]
    if pictures and wins:
        parts.append(picture(say("The podium")))
    if night.standings:
        parts.append(text(within(2800, standings, "\n")))
    if night.awards:
        parts += [divider(), text(*(_award(say, award) for award in night.awards))]
    parts.append(text(small("🌉 " + say("Across the Bridge"))))
    parts.append(row(button(say("Leaderboard"), ButtonId(NO_GAME, "stats"))))
    return Message(parts, GOLD, (PICTURE_NAME, podium.draw(wins)) if pictures and wins else None)


def _award(say: Language, award: Award) -> str:
    count = round(award.score)
    match award.feat:
        case "guess_points":
            title = "🔮 " + say("Best guesser")
            feat = say.plural("{count} point", "{count} points", count)
        case "gambles":
            title = "🎲 " + say("Boldest gambler")
            feat = say.plural("{count} double down", "{count} double downs", count)
        case "best_run":
            title = "🔥 " + say("Longest run")
            feat = say.plural("{count} safe card", "{count} safe cards", count)
        case "luck":
            title = "🍀 " + say("Luckiest")
            feat = say("{number} hits dodged", number=say.number(award.score, "0.0"))
    return f"{dotted(title, bold(names(say, award.winners)))}\n{small(feat)}"
