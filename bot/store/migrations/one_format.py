"""Schema 4: what 0.1.0, 0.2.0 and 0.3.0 stored of each game becomes one format.

It works on plain JSON, and so depends neither on the rest of the code nor on a cog being there.
"""

import json
import logging
import time
from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from bot.store.database import Upgrade

log = logging.getLogger(__name__)

Json = dict[str, Any]
# By seat number as JSON has it, and then by unit.
Amounts = dict[str, dict[str, int]]

GAMES_AT_ONCE, GAMES_BETWEEN_REPORTS = 100, 10_000
# What a row that is damaged raises. It stays as it is, and is closed if it is ever loaded.
_DAMAGED = (ValueError, LookupError, TypeError, AttributeError)
# The house rules that made the variants of 0.1.0, and so were not the host's choice.
_IMPLIED: Json = {
    "solo": ("restart", "shuffle"),
    "speed": ("timer", 30),
    "double_down": ("double_down", True),
}
_FOR_DELIVERY = ("text_only", "names_hidden_in", "token_only", "reminder_for")


class _Game(NamedTuple):
    id: int
    place_id: int
    live: int
    state: str
    # Until now, a cup's own JSON.
    kind: str | None
    parent_id: int | None
    messages: str | None
    token: str | None
    token_at: float | None
    token_original: int | None
    reminder_id: int | None


async def rewrite(db: Upgrade) -> None:
    [(total,)] = await db.read("SELECT COUNT(*) FROM games")
    select = f"SELECT {', '.join(_Game._fields)} FROM games WHERE id > ? ORDER BY id LIMIT ?"
    done, last_id = 0, -1
    while games := [_Game(*row) for row in await db.read(select, last_id, GAMES_AT_ONCE)]:
        await _rewrite_some(db, games)
        done, last_id = done + len(games), games[-1].id
        if done % GAMES_BETWEEN_REPORTS == 0:
            log.info("Upgraded %s of %s games", f"{done:,}", f"{total:,}")


async def _rewrite_some(db: Upgrade, games: list[_Game]) -> None:
    span, charged = (games[0].id, games[-1].id), defaultdict[int, Amounts](dict)
    for game_id, seat, unit, amount in await db.read(
        "SELECT game_id, seat, unit, amount FROM penalties WHERE game_id BETWEEN ? AND ? "
        "ORDER BY unit = 'points'",
        *span,
    ):
        charged[game_id].setdefault(str(seat), {})[unit] = amount

    rows, totals, guessers = [], {}, list[tuple[int, int]]()
    for game in games:
        kind = "cup" if game.kind else "heat" if game.parent_id else "table"
        try:
            state = json.loads(game.state)
            if state.pop("format", 1) == 1:
                await _from_0_1(db, game, state, charged[game.id])
            _from_0_2(state)
            still_open = state.pop("guesses", ())
            guessers += [(game.id, int(seat_id)) for seat_id in still_open if game.live]
            messages = _take_messages(game, state)
            state |= state.pop("heat", {}) | json.loads(game.kind or "{}")
            totals[game.id] = state.get("taken", {})
            rows.append((kind, _text(state), _text(messages), game.id))
        except _DAMAGED:
            rows.append((kind, game.state, "{}", game.id))
    await db.write_each(
        "UPDATE games SET kind = ?, state = ?, messages = ?, token = NULL, token_at = NULL, "
        "token_original = NULL, reminder_id = NULL WHERE id = ?",
        rows,
    )
    # No card is guessed at any more, so a guess that 0.2.0 left open counts as right.
    await db.write_each(
        "UPDATE players SET guess_points = guess_points + 1 WHERE game_id = ? AND seat_id = ?",
        guessers,
    )
    await _rewrite_logs(db, span, totals)


async def _from_0_1(db: Upgrade, row: _Game, state: Json, taken: Amounts) -> None:
    """It kept no wording. Schema 2 gave finished games theirs, and a running one gets it now."""
    game = state.get("game") or {"tallies": [], "events": []}
    sips = Counter({str(n): tally.get("sips", 0) for n, tally in enumerate(game["tallies"])})
    if row.live:
        [(idle,)] = await db.read("SELECT MAX(idle) FROM places WHERE id = ?", row.place_id)
        state["idle_seconds"] = idle or 90
        taken = {seat: await _charge(db, row, int(seat), total) for seat, total in (+sips).items()}

    recent = state.pop("recent", [])
    news: list[Json] = [{"move": None, "events": [event]} for event in recent]
    sips.subtract(_penalties(recent))
    for entry in news:
        _word(entry, taken, sips)
    if game["events"] and game["events"][-1]["event"] == "flipped":  # That was no news then.
        news.append({"move": None, "events": game["events"][-1:]})
    implied = _IMPLIED.get(state["variant_key"])
    chosen = dict(rule for rule in state["options"].items() if rule != implied)
    state |= {"news": news, "taken": taken, "chosen": chosen}


async def _charge(db: Upgrade, game: _Game, seat: int, sips: int) -> dict[str, int]:
    """By today's settings and limit."""
    [(user_id, controller, unit, dry, limit)] = await db.read(
        "SELECT players.user_id, controller, COALESCE(unit, 'sips'), preferences.dry, sip_limit "
        "FROM players LEFT JOIN places ON id = ? "
        "LEFT JOIN preferences ON preferences.user_id = players.user_id "
        "WHERE game_id = ? AND seat = ?",
        *(game.place_id, game.id, seat),
    )
    [(tonight,)] = await db.read(
        "SELECT COALESCE(SUM(amount), 0) FROM penalties "
        "WHERE place_id = ? AND user_id = ? AND dealt_at >= ? AND unit <> 'points'",
        *(game.place_id, user_id, time.time() - 12 * 3600),
    )
    room = 0 if dry or controller == "bot" else max(0, limit - tonight) if limit else sips
    amount = dict(Counter({unit: min(room, sips)}) + Counter(points=sips - min(room, sips)))
    await db.write_each(
        "INSERT INTO penalties (game_id, seat, unit, amount, place_id, user_id, dealt_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(game.id, seat, *part, game.place_id, user_id, time.time()) for part in amount.items()],
    )
    return amount


def _from_0_2(state: Json) -> None:
    for entry in state.get("news", ()):
        entry.pop("right", None)
    if not (game := state.get("game")):
        return
    state["dealt"] = state.get("dealt") or len(game["tallies"])
    # With no moves counted it ended under 0.1.0, where every forfeit was a win.
    if state.get("moves") and (game.get("ending") or {}).get("outcome") == "forfeit":
        had_a_turn = (
            t.get("hits") or t.get("crossings") or t.get("actions") for t in game["tallies"]
        )
        state["too_soon"] = not all(had_a_turn)
    if pauses := [entry for entry in state.get("news", ()) if entry.get("note") == "paused"]:
        state.setdefault("paused_by", pauses[-1].get("by"))


def _take_messages(game: _Game, state: Json) -> Json:
    messages: Json = json.loads(game.messages or "{}")
    messages |= {name: state.pop(name) for name in _FOR_DELIVERY if name in state}
    if game.reminder_id:
        messages["reminder_id"] = game.reminder_id
    if game.token:
        token = {"secret": game.token, "issued_at": game.token_at or 0}
        messages["token"] = token | {"original": bool(game.token_original)}
    return messages


async def _rewrite_logs(db: Upgrade, span: tuple[int, int], totals: dict[int, Amounts]) -> None:
    """The moves of 0.1.0 take their wording from the totals. Those of 0.2.0 name who guessed."""
    rows, so_far = [], defaultdict[int, Counter[str]](Counter)
    for game_id, number, played in await db.read(
        "SELECT game_id, number, played FROM moves WHERE game_id BETWEEN ? AND ? AND "
        """(played LIKE '%"right":%' OR played LIKE '%"sips":%' AND played NOT LIKE '%"owed":%') """
        "ORDER BY game_id, number",
        *span,
    ):
        with suppress(*_DAMAGED):
            entries = json.loads(played)
            for entry in entries:
                entry.pop("right", None)
                if "owed" not in entry:
                    _word(entry, totals[game_id], so_far[game_id])
            rows.append((_text(entries), game_id, number))
    await db.write_each("UPDATE moves SET played = ? WHERE game_id = ? AND number = ?", rows)


def _penalties(events: list[Json]) -> Counter[str]:
    owed = Counter[str]()
    for event in events:
        if event["event"] in ("hit", "timedout", "crossed"):
            owed.update({str(n): event["sips"] for n in event.get("others", [event["seat"]])})
    return owed


def _word(entry: Json, totals: Amounts, so_far: Counter[str]) -> None:
    """Each penalty is the next stretch of its seat's total. It counts `so_far` on."""
    for seat, sips in _penalties(entry["events"]).items():
        units = [*Counter(totals.get(seat, {})).elements()] or ["points"]
        share = Counter(units[max(0, so_far[seat]) : so_far[seat] + sips]) or {units[0]: sips}
        entry.setdefault("owed", {})[seat] = share
        so_far[seat] += sips


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
