"""A night's recap. It is made to be forwarded, so its text needs no picture and it pings nobody."""

from collections import Counter
from itertools import groupby

from bot.tables.night import PODIUM, Award, Competitor, Night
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
from bot.ui.fitting import SMALL, clipped, height
from bot.ui.markup import MEDALS, bold, dotted, name, names, small, small_lines, unbroken
from bot.ui.pictures import podium
from bot.ui.short_names import short_night

# What a phone has left for the text, beside the picture and the button.
_TEXT_PX = 350
# More names than these could never fit it.
_MOST_LISTED = 300


def recap(night: Night, say: Language, *, pictures: bool) -> Message:
    night = short_night(night)
    games = say.plural("{count} game", "{count} games", len(night.game_ids))
    title, champion = _title(night, say), night.cup_champion
    if champion:
        title = "👑 " + say("{name} wins the cup!", name=name(say, champion)) + f"\n{title}"
    top = [f"## {title}", small(dotted(games, f"<t:{night.ended_at:.0f}:d>"))]
    if earlier := [each for each in night.cup_winners if each.name and each != champion]:
        top.append(small("👑 " + say("Earlier cups: {names}", names=names(say, earlier, 3))))
    awards = [_award(say, award) for award in night.awards]
    foot = small("🌉 " + say("Across the Bridge"))
    best = [each for each in night.standings[:PODIUM] if each.wins]
    parts = [text(*top)]
    if pictures and best:
        parts.append(picture(say("The podium")))
    if night.standings:
        parts.append(text(*_standings(night, say, _TEXT_PX - height([*top, *awards, foot]))))
    if awards:
        parts.append(divider())
    parts += [text(*awards, foot), row(button(say("Leaderboard"), ButtonId(NO_GAME, "stats")))]
    if not (pictures and best):
        return Message(parts, GOLD)
    drawn = podium.draw(tuple(each.wins for each in best), tuple(each.medal for each in best))
    return Message(parts, GOLD, (PICTURE_NAME, drawn))


def _title(night: Night, say: Language) -> str:
    champions = night.champions
    if not champions:
        return "🌉 " + say("A night with no champion")
    if len(champions) == 1:
        return "🏆 " + say("{name} wins the night!", name=name(say, champions[0]))
    if champions[0].medal:
        return "🏆 " + say("{names} share the night!", names=names(say, champions))
    return "🤝 " + say("A tie at the top")


def _standings(night: Night, say: Language, room: int) -> list[str]:
    """A line each if there is room. Otherwise only for medals, and the rest go by their wins."""

    def wins(each: Competitor) -> str:
        return say.plural("{count} win", "{count} wins", each.wins) if each.wins else say("no win")

    def own_line(each: Competitor) -> str:
        parted = ranks_by_wins[each.wins] > 1
        return dotted(
            f"{MEDALS.get(each.medal or 0, '▫️')} {bold(name(say, each))}",
            wins(each) if each.wins else None,
            f"🔮 {each.guess_points}" if parted and each.guess_points else None,
        )

    ranks_by_wins = Counter(won for won, _ in {(each.wins, each.rank) for each in night.standings})
    listed = night.standings[:_MOST_LISTED]
    lines = [*map(own_line, listed)]
    if height(lines) <= room:
        return lines
    lines = [own_line(each) for each in listed if each.medal]
    others = groupby((each for each in listed if not each.medal), wins)
    rest = (
        f"{bold(unbroken(won))}: {', '.join(name(say, each) for each in same)}"
        for won, same in others
    )
    most = max(1, (room - height(lines)) // SMALL.line_px)
    return [*lines, small_lines(clipped(dotted(*rest), SMALL, most))]


def _award(say: Language, award: Award) -> str:
    count = round(award.score)
    match award.feat:
        case "guess_points":
            mark, title = "🔮", say("Best guesser")
            feat = say.plural("{count} point", "{count} points", count)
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
