"""Leaderboards and players' cards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from bot.rules.variant import Variant
from bot.storage.stats import LUCK_MIN_FLIPS, Board, Career, Period, Standing
from bot.ui.parts import GOLD, NO_GAME, ButtonId, Choice, Message, button, menu, row, text
from bot.ui.words import count, plain, plural

PAGE_SIZE = 10
BAR_WIDTH = 8
EVERY_GAME = "*"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIODS: dict[Period, str] = {
    "tonight": "Tonight",
    "week": "Last 7 days",
    "month": "Last 30 days",
    "all": "All time",
}


class Query(NamedTuple):
    board: Board = "wins"
    period: Period = "all"
    variant: Variant | None = None
    page: int = 1

    def target(self, action: str) -> ButtonId:
        key = self.variant.key if self.variant else EVERY_GAME
        return ButtonId(NO_GAME, str(self.page), action, f"{self.board}:{self.period}:{key}")

    def describe(self) -> str:
        return _PERIODS[self.period] + (f" · {self.variant.name}" if self.variant else "")


def page_count(standings: Sequence[Standing]) -> int:
    return max(1, -(-len(standings) // PAGE_SIZE))


def on_page(standings: Sequence[Standing], page: int) -> Sequence[Standing]:
    return standings[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]


def leaderboard(
    query: Query,
    standings: Sequence[Standing],
    names: Mapping[int, str],
    caller_id: int,
    unit: str,
    variants: Mapping[str, Variant],
) -> Message:
    titles: dict[Board, str] = {
        "wins": "Wins",
        "crossings": "Crossings",
        "sips": f"{plural(unit).capitalize()} taken",
        "luck": "Luck",
        "gambles": "Double downs won",
    }
    lines = [
        f"{_MEDALS.get(s.rank, f'**#{s.rank}**')} `{_bar(s.score, standings[0].score)}` "
        f"{plain(names.get(s.user_id, ''))} · **{_score(query.board, s.score)}**"
        for s in on_page(standings, query.page)
    ]
    if not standings:
        lines = ["Nobody is on this board yet. `/bridge start` begins a game!"]
    elif own := next((s for s in standings if s.user_id == caller_id), None):
        score = _score(query.board, own.score)
        lines.append(f"\n<@{caller_id}> is **#{own.rank}** of {len(standings):,}, with {score}.")
    else:
        lines.append(f"\n<@{caller_id}> is not on this board yet.")
    if query.board == "luck":
        lines.append(f"-# Hits dodged, against the odds. It takes {LUCK_MIN_FLIPS} flips to rank.")

    parts = [text(f"### {titles[query.board]} · {query.describe()}", *lines)]
    if (pages := page_count(standings)) > 1:
        before, after = (query._replace(page=query.page + n).target("board") for n in (-1, 1))
        parts += [
            text(f"-# Page {query.page} of {pages}"),
            row(
                button("Previous", before, enabled=query.page > 1),
                button("Next", after, enabled=query.page < pages),
            ),
        ]
    boards = (Choice(titles[board], board) for board in get_args(Board))
    periods = (Choice(label, period) for period, label in _PERIODS.items())
    games = [Choice("All games but solo", EVERY_GAME)]
    games += [Choice(variant.name, variant.key) for variant in variants.values()]
    game = query.variant.key if query.variant else EVERY_GAME
    parts += [
        menu(query.target("pick_board"), "Board", boards, current=query.board),
        menu(query.target("pick_period"), "Period", periods, current=query.period),
        menu(query.target("pick_variant"), "Game", games, current=game),
    ]
    return Message(parts, GOLD)


def player_card(
    query: Query,
    name: str,
    career: Career | None,
    unit: str,
    own_unit: str,
    rivalry: tuple[str, int, int] | None,
) -> Message:
    heading = f"### {plain(name)} · {query.describe()}"
    if career is None:
        return Message([text(heading, "No games to show yet. `/bridge start` begins one!")], GOLD)
    luck = f"shows after {LUCK_MIN_FLIPS} flips"
    if career.flips >= LUCK_MIN_FLIPS:
        luck = (
            f"**{_score('luck', career.luck)}** "
            f"({count(career.hits, 'hits')} where the odds said {career.hits + career.luck:.1f})"
        )
    lines = [
        f"🏆 **{count(career.wins, 'wins')}** in {count(career.games, 'games')} · "
        f"{count(career.crossings, 'crossings')}",
        f"🔥 Win streak: **{career.streak}** (best {career.best_streak})",
        f"💥 **{count(career.sips, own_unit)}** taken · "
        f"{count(career.handed_out, unit)} handed out",
        f"🃏 Longest safe run: **{count(career.best_run, 'cards')}**",
        f"🎲 Double downs won: **{career.gambles_won}** of {career.gambles}",
        f"🍀 Luck: {luck}",
    ]
    if rivalry:
        rival, won, lost = rivalry
        lines.append(f"⚔️ Duels against {plain(rival)}: **{won} won**, {lost} lost")
    return Message([text(heading, *lines)], GOLD)


def _score(board: Board, score: float) -> str:
    return f"{round(score, 1) or 0:+.1f}" if board == "luck" else f"{score:,.0f}"


def _bar(score: float, best: float) -> str:
    filled = max(1, round(BAR_WIDTH * score / best)) if score > 0 else 0
    return "█" * filled + "░" * (BAR_WIDTH - filled)
