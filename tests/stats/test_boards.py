"""The boards against figures counted afresh from the move logs of many random games."""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import product
from random import Random
from typing import get_args

import pytest

from bot.ops.databases import open_database
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.stats import boards
from bot.store.games import tonight as tonight_of
from bot.tables import deadlines, lobby, seating, timeouts, turns
from bot.tables.place import Place
from bot.tables.seat import User
from tests.support.decks import VARIANTS, seed
from tests.support.tabletop import Tabletop

USERS = [User(n, f"user{n}", moderator=True) for n in range(1, 8)]
NOW, HOUR = 10_000_000.0, 3600
REACH = {"tonight": 12 * HOUR, "week": 168 * HOUR, "month": 720 * HOUR, "all": NOW}


def random_game(game_id, random):
    """The statements that store one game, with every kind of ending among the games."""
    variant = random.choice(list(VARIANTS.values()))
    now = NOW - random.choice([1, 100, 500, 1000]) * HOUR + game_id
    host, *guests = random.sample(USERS, 1 if variant.solo else random.randint(1, 4))
    options = variant.fitting(Options(crossings=1, length=5))
    top = Tabletop(variant, options, host, game_id=game_id, place=random.choice([1, 1, 2]), now=now)
    for guest in guests:
        top.do(seating.join, guest)
    with suppress(Refused):
        top.do(lobby.deal, host, seed(game_id))
    while (table := top.table).live:
        with suppress(Refused):
            if table.game and table.active.user_id and random.random() < 0.85:
                move = random.choice(table.rules.choices(table.game))
                top.do(
                    turns.play, User(table.active.user_id, ""), move.kind, move.pick, move.target
                )
            elif random.random() < 0.4 or not table.game:
                top.do(lambda table, _: timeouts.time_up(table, deadlines.due(table)))
            else:
                action = random.choices([seating.join, seating.leave, seating.stop], [5, 5, 1])[0]
                top.do(action, random.choice(USERS))
    return top.statements


async def recount(db):
    """For each game, what each user did, from nothing but its log and its seating."""
    games = []
    for game_id, guild_id, state in await db.read(
        "SELECT id, place_id, state FROM games ORDER BY id"
    ):
        dealt_in = "SELECT seat, user_id FROM players WHERE game_id = ? AND seat IS NOT NULL"
        seats = dict(await db.read(dealt_in, game_id))
        rows = await db.read("SELECT played FROM moves WHERE game_id = ? ORDER BY number", game_id)
        events = [e for (row,) in rows for played in json.loads(row) for e in played["events"]]
        figures, seen, outcome = defaultdict(Counter), [], None
        for event in events:
            kind, own = event["event"], figures[seats.get(event.get("seat", -1))]
            if kind == "flipped":
                # Right for a line with no restarts, until the deck runs out.
                hits_left = 16 - sum(card[0] in "JQKA" for card in seen)
                own.update(
                    flips=1, luck=hits_left / (52 - len(seen) or 1) - (event["card"][0] in "JQKA")
                )
                seen.append(event["card"])
            elif kind in ("hit", "timedout"):
                own["sips"] += event["sips"]
                if drawn := event.get("drawn"):
                    own["gambles"] += (drawn[-1] in "♥♦") == (event["call"] == "red")
                    seen.append(drawn)
            elif kind == "gift-given":
                figures[seats[event["target"]]]["sips"] += event["sips"]
            elif kind in ("rule-played", "player-picked"):
                for seat in {*event.get("takers", ()), event.get("target")} - {None}:
                    figures[seats[seat]]["sips"] += 1
            elif kind == "called":
                own["sips"] += bool(event["call"]) and not event["right"]
            elif kind == "crossed":
                own["crossings"] += 1
                for seat in event["others"]:
                    figures[seats[seat]]["sips"] += event["sips"]
            elif kind == "ended":
                outcome = event["outcome"]
                played_a_turn = {e["seat"] for e in events if e["event"] in ("hit", "crossed")}
                if outcome != "forfeit" or len(played_a_turn) == 2:
                    figures[seats.get(event.get("winner", -1))]["wins"] += 1
                else:
                    outcome = None  # Too soon to count.
        figures.pop(None, None)
        dealt, turned = json.loads(state).get("dealt"), {e["seat"] for e in events if "card" in e}
        for number in {number for number in seats if number >= dealt} - turned:
            figures[seats[number]]["never dealt in"] = 1
        played = [e for e in events if e["event"] == "flipped" or e.get("call")]
        if outcome and (played or any(event["event"] == "timedout" for event in events)):
            [(ended_at,)] = await db.read(
                "SELECT MAX(ended_at) FROM results WHERE game_id = ?", game_id
            )
            flipped = {seats[e["seat"]] for e in events if e["event"] == "flipped"}
            bot = None in seats.values() and len(flipped - {None, seats[0], seats[1]}) == 0
            games.append(
                (guild_id, json.loads(state)["variant_key"], bot, ended_at, outcome, figures)
            )
    return games


async def test_every_board_matches_a_recount(config):
    async with open_database(config) as db:
        random = Random(5)
        for number in range(1, 251):
            await db.write(random_game(number, random))
        games = await recount(db)
        assert {game[4] for game in games} == {
            "crossed",
            "finished",
            "forfeit",
            "gave_up",
            "stopped",
            "abandoned",
        }
        assert any(game[2] for game in games)

        for guild, period, key in product([1, 2], REACH, [None, *VARIANTS]):
            totals = defaultdict(Counter)
            for guild_id, variant, bot, ended_at, _, figures in games:
                wanted = variant == key if key else variant != "solo"
                if guild_id == guild and wanted and not bot and NOW - ended_at <= REACH[period]:
                    for user, own in figures.items():
                        if not own["never dealt in"]:
                            totals[user].update(own)
            scope = boards.Scope(guild, boards.start_of(period, NOW), key)
            for board in get_args(boards.Ranking):
                if board == "luck" and key not in ("classic", "speed"):
                    continue
                listed = "flips" if board == "luck" else board
                least = boards.LUCK_MIN_FLIPS if board == "luck" else 1
                expected = {
                    user: own[board] for user, own in totals.items() if own[listed] >= least
                }
                standings = await boards.leaderboard(db, scope, board)
                assert {s.user_id: s.score for s in standings} == pytest.approx(expected, abs=0.051)
                for standing in standings:
                    assert standing.rank == 1 + sum(s.score > standing.score for s in standings)
            for user, own in totals.items():
                career = await boards.career(db, scope, user)
                assert (career.wins, career.sips, career.flips) == (
                    own["wins"],
                    own["sips"],
                    own["flips"],
                )

        assert await boards.names(db, 1, [1, 2]) == {1: "user1", 2: "user2"}
        duels = await boards.duels(db, boards.Scope(1), 1, 2)
        assert duels[::-1] == await boards.duels(db, boards.Scope(1), 2, 1)
        tonight = sum(
            f[1]["sips"] for g, _, _, at, _, f in games if g == 1 and NOW - at < 12 * HOUR
        )
        assert await tonight_of(db, Place(1), [1], NOW) == {1: tonight}
