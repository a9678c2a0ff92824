"""Leaderboards and players' cards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from bot.rules.variant import Variant
from bot.stats.boards import LUCK_MIN_FLIPS, Career, Period, Ranking, Standing
from bot.text.language import Language
from bot.text.units import Amount, counted
from bot.ui.components import (
    GOLD,
    NO_GAME,
    ButtonId,
    Choice,
    Message,
    Part,
    button,
    divider,
    menu,
    row,
    text,
)
from bot.ui.markup import MEDALS, bold, code, dotted, small, user_name, within
from bot.ui.settings_pages import confirmation

PAGE_SIZE = 10
BAR_WIDTH = 4
EVERY_GAME = "*"
_EMOJI = {
    "wins": "🏆",
    "crossings": "🌉",
    "sips": "💥",
    "luck": "🍀",
    "gambles": "🎲",
    "cups": "👑",
}


class Query(NamedTuple):
    """What a stats message shows. Its controls carry this in their ids."""

    ranking: Ranking = "wins"
    period: Period = "all"
    variant: Variant | None = None
    page: int = 1
    # Whose card, instead of a board.
    player_id: int | None = None

    def target(self, action: str) -> ButtonId:
        fields = [self.ranking, self.period, self.variant.key if self.variant else EVERY_GAME]
        fields += [str(self.player_id)] if self.player_id else []
        return ButtonId(NO_GAME, action, str(self.page), ":".join(fields))


class Caller(NamedTuple):
    id: int
    name: str
    games: int
    unranked_games: int = 0


class PlayerCard(NamedTuple):
    heading: str
    career: Career | None
    taken: Amount
    # The career is of unranked games, since there are no others.
    only_practice: bool
    practice_games: int
    # The caller's name, and how many duels the player has won and lost against them.
    rivalry: tuple[str, int, int] | None


def page_count(standings: Sequence[Standing]) -> int:
    return max(1, -(-len(standings) // PAGE_SIZE))


def on_page(standings: Sequence[Standing], page: int) -> Sequence[Standing]:
    return standings[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]


def leaderboard(
    say: Language,
    query: Query,
    standings: Sequence[Standing],
    names: Mapping[int, str],
    taken: Mapping[int, Amount],
    caller: Caller,
    variants: Mapping[str, Variant],
) -> Message:
    def score(standing: Standing) -> str:
        if amount := taken.get(standing.user_id):
            return _taken(say, amount, 120)
        return (
            _luck(say, standing.score)
            if query.ranking == "luck"
            else say.number(standing.score, "#,##0")
        )

    lines = []
    for standing in on_page(standings, query.page):
        # Neither taking the most nor bad luck is anything to give a medal for.
        medal = query.ranking != "sips" and standing.score > 0 and MEDALS.get(standing.rank)
        who = user_name(say, names.get(standing.user_id, ""))
        bar = _bar(standing.score, standings[0].score, "🟦" if query.ranking == "sips" else "🟨")
        lines.append(
            dotted(f"{medal or code(f'{standing.rank:>2}')} {bar} {who}", bold(score(standing)))
        )

    who = user_name(say, caller.name)
    if own := next((s for s in standings if s.user_id == caller.id), None):
        values = {"rank": own.rank, "total": say.number(len(standings)), "score": score(own)}
        footer = say("{name}: number {rank} of {total}, with {score}", name=who, **values)
    elif caller.games:
        footer = say.plural(
            "{name}: {count} game, no score yet",
            "{name}: {count} games, no score yet",
            caller.games,
            name=who,
        )
    elif caller.unranked_games:
        unranked = say.plural(
            "{count} unranked game", "{count} unranked games", caller.unranked_games
        )
        footer = f"{who}: {unranked}\n{small(_why_unranked(say))}"
    else:
        footer = say("{name}: no games here yet", name=who)
    hint = say(
        "Hits dodged, against the odds. It takes {flips} flips to rank.", flips=LUCK_MIN_FLIPS
    )
    empty = say(
        "Nobody is on this board yet. {command} begins a game!", command=code("/bridge start")
    )
    if query.ranking == "cups":
        empty = say("Nobody has won a cup yet. {command} begins one!", command=code("/bridge cup"))
    title = f"## {_EMOJI[query.ranking]} {_rankings(say)[query.ranking]}"
    parts = [
        text(title, small(_scope(say, query))),
        text(*lines or [empty]),
        text(small(footer), small(hint) if query.ranking == "luck" else None),
    ]
    if (pages := page_count(standings)) > 1:
        before, after = (query._replace(page=query.page + n).target("board") for n in (-1, 1))
        parts += [
            text(small(say("Page {page} of {pages}", page=query.page, pages=pages))),
            row(
                button(say("Previous"), before, enabled=query.page > 1),
                button(say("Next"), after, enabled=query.page < pages),
            ),
        ]
    return Message([*parts, divider(), *_menus(say, query, variants)], GOLD)


def card_heading(say: Language, name: str) -> str:
    return f"## 🃏 {user_name(say, name)}"


def player_card(
    say: Language, query: Query, card: PlayerCard, variants: Mapping[str, Variant]
) -> Message:
    scope = dotted(_scope(say, query), say("unranked games") if card.only_practice else None)
    if card.career:
        lines = _career(say, card, card.career)
    else:
        lines = [say("No games to show yet. {command} begins one!", command=code("/bridge start"))]
    heading = text(card.heading, small(scope))
    return Message([heading, text(*lines), divider(), *_menus(say, query, variants)], GOLD)


def _career(say: Language, card: PlayerCard, career: Career) -> list[str]:
    wins = say.plural("{count} win", "{count} wins", career.wins)
    games = say.plural("{count} game", "{count} games", career.games)
    crossings = say.plural("{count} crossing", "{count} crossings", career.crossings)
    run = say.plural("{count} safe card", "{count} safe cards", career.best_run)
    taken = _taken(say, card.taken, 400) or say("nothing")
    lines = [
        "🏆 " + dotted(bold(wins), games, crossings),
        "📈 "
        + say(
            "Win streak: {now} (best {best})", now=bold(str(career.streak)), best=career.best_streak
        ),
        "🔥 " + say("Longest run: {run}", run=bold(run)),
        "💥 "
        + say(
            "Taken: {amount} · handed out: {number}",
            amount=bold(taken),
            number=say.number(career.handed_out),
        ),
    ]
    if career.cups_won:
        cups = say.plural("{count} cup", "{count} cups", career.cups_won)
        lines.insert(0, f"{_EMOJI['cups']} {bold(cups)}")
    if career.gambles:
        won = bold(say.number(career.gambles_won))
        lines.append("🎲 " + say("Double downs won: {won} of {all}", won=won, all=career.gambles))
    if career.flips >= LUCK_MIN_FLIPS:
        luck = say(
            "Luck: {luck} (hits: {hits}, by the odds: {expected})",
            luck=bold(_luck(say, career.luck)),
            hits=say.number(career.hits),
            expected=say.number(career.hits + career.luck, "#,##0.0"),
        )
    else:
        luck = say("Luck shows after {flips} flips", flips=LUCK_MIN_FLIPS)
    lines.append(f"🍀 {luck}")
    if card.rivalry:
        rival, wins_, losses = card.rivalry
        values = {"name": user_name(say, rival), "won": wins_, "lost": losses}
        lines.append("⚔️ " + say("Duels against {name}: {won} won, {lost} lost", **values))
    if card.practice_games and not card.only_practice:
        others = say.plural(
            "Not counted here: {count} unranked game",
            "Not counted here: {count} unranked games",
            card.practice_games,
        )
        lines.append(small(others))
    if card.practice_games:
        lines.append(small(_why_unranked(say)))
    return lines


def _taken(say: Language, amount: Amount, room: int) -> str:
    """A place may have had any number of units."""
    return within(say, room, [counted(say, n, unit) for unit, n in amount.items()], " + ")


def _luck(say: Language, hits_dodged: float) -> str:
    return say.number(hits_dodged, "+0.0;-0.0") if round(hits_dodged, 1) else say.number(0, "0.0")


def _why_unranked(say: Language) -> str:
    return say(
        "A game is ranked when two or more members play it. Bots and guests do not count, "
        "and Solo has its own board."
    )


def _rankings(say: Language) -> dict[Ranking, str]:
    return {
        "wins": say("Wins"),
        "crossings": say("Crossings"),
        "sips": say("Penalties taken"),
        "luck": say("Luck"),
        "gambles": say("Double downs won"),
        "cups": say("Cups won"),
    }


def _periods(say: Language) -> dict[Period, str]:
    return {
        "tonight": say("Tonight"),
        "week": say("Last 7 days"),
        "month": say("Last 30 days"),
        "all": say("All time"),
    }


def _scope(say: Language, query: Query) -> str:
    return dotted(_periods(say)[query.period], say(query.variant.name) if query.variant else None)


def _menus(say: Language, query: Query, variants: Mapping[str, Variant]) -> list[Part]:
    rankings = (Choice(_rankings(say)[ranking], ranking) for ranking in get_args(Ranking))
    periods = (Choice(label, period) for period, label in _periods(say).items())
    games = [Choice(say("All games but solo"), EVERY_GAME)]
    games += [Choice(say(variant.name), variant.key) for variant in variants.values()]
    ranking = None if query.player_id else query.ranking
    game = query.variant.key if query.variant else EVERY_GAME
    return [
        menu(query.target("pick_board"), say("Board"), rankings, current=ranking),
        menu(query.target("pick_period"), say("Period"), periods, current=query.period),
        menu(query.target("pick_variant"), say("Game"), games, current=game),
    ]


def _bar(score: float, best: float, square: str) -> str:
    filled = max(1, round(BAR_WIDTH * score / best)) if score > 0 else 0
    return square * filled + "⬛" * (BAR_WIDTH - filled)


def confirm_reset(say: Language, player: tuple[int, str] | None) -> Message:
    if player:
        question = say("Take {name} off the boards?", name=user_name(say, player[1]))
    else:
        question = say("Clear the boards?")
    warning = say(
        "Those results stop counting here, and new games count as usual. This cannot be undone."
    )
    target = ButtonId(NO_GAME, "reset", "0", str(player[0]) if player else "all")
    return confirmation(say, question, warning, say("Reset"), target)
