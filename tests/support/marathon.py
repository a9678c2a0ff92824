"""A finished game under schema 1, which had no limit on moves."""

import json
import shutil
import sqlite3
from contextlib import closing

from tests.support.stored import FIXTURES


def store_marathon(path, count):
    """Make the database. Returns the id of the game, which was played in channel 1."""
    shutil.copy(FIXTURES / "schema-1.sqlite", path)
    with closing(sqlite3.connect(path)) as db, db:
        game_id, state = db.execute("SELECT id, state FROM games WHERE live = 0").fetchone()
        db.execute("UPDATE games SET channel_id = 1 WHERE id = ?", (game_id,))
        _pad_with_comings_and_goings(db, game_id, json.loads(state), count)
    return game_id


def _pad_with_comings_and_goings(db, game_id, state, count):
    """A third player, just after the deal."""
    state["game"]["tallies"].append({})
    db.execute("UPDATE games SET state = ? WHERE id = ?", (json.dumps(state), game_id))
    db.execute("INSERT INTO players VALUES (?, 2, 7, 'cy', 2, 'left', 0)", (game_id,))
    rows = [row for (row,) in db.execute("SELECT played FROM moves WHERE game_id = ?", (game_id,))]
    pair = [
        json.dumps([{"move": {"kind": kind, "seat": 2}, "events": [event | {"seat": 2}]}])
        for kind, event in (
            ("join", {"event": "joined"}),
            ("leave", {"event": "left", "how": "leave"}),
        )
    ]
    rows[4:4] = pair * (count // 2)
    db.execute("DELETE FROM moves WHERE game_id = ?", (game_id,))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, NULL, ?)", [(game_id, *row) for row in enumerate(rows)]
    )
