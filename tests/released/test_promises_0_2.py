"""What release 0.2.0 offered still works. It made the files in `0.2.0/`: never edit them."""

import json
from pathlib import Path

import pytest

from tests.support.standin.process import until
from tests.support.surface import surface
from tests.support.upgrading import upgrade

RELEASE = Path(__file__).with_name("0.2.0")
POSTED = json.loads((RELEASE / "posted.json").read_bytes())
USERS, MESSAGES = POSTED["users"], POSTED["messages"]
# What each game that was left running shows.
LEFT_AT = {
    "classic": "3 sips for ben",
    "solo": "2 sips for ana",
    "speed": "1 sip for ben",
    "double_down": "ben hits `K♦`",
    "diamond": "ana: 2 safe cards",
    "royal_decree": "Row 2 · a hit costs 3 to 6 sips",
    "sevens": "11 cards to go",
    "pyramid": "a hit costs 1 point",
}
# The message, who uses which of its controls (and picks what), and what they then read.
PRESSES = [
    ("ended", "ana", "Game log", None, "Fingerprint"),
    ("ended", "ana", "Recap", None, "cy wins the night"),
    ("ended", "ana", "Next game", None, "3-card bridge"),
    ("recap", "ben", "Leaderboard", None, "cy · **2**"),
    ("board", "ben", "Board", "sips", "ben · **7 sips**"),
    ("board", "ben", "Period", "week", "Last 7 days"),
    ("card", "ben", "Game", "classic", "Taken: **7 sips**"),
    ("rules", "ben", "House rules and rulings", None, "Rulings"),
    ("rules", "ben", "Game", "royal_decree", "Royal Decree"),
    ("rulings", "ben", "How to play", None, "face-down cards"),
    ("reset", "ana", "Cancel", None, "Nothing was changed"),
    ("reset", "ana", "Reset", None, "off the boards"),
    ("undo", "dee", "Undo", None, "like everyone else"),
    ("forget", "dee", "Erase my data", None, "still seated"),
    ("lobby", "cy", "Join", None, "**ben**, **user"),
    ("lobby", "cy", "How to play", None, "face-down cards"),
    ("lobby", "cy", "Points for me", None, "points"),
    ("lobby", "ana", "Game", "speed", "Speed Bridge"),
    ("lobby", "ana", "Change a house rule", "length:5", "5-card bridge"),
    ("lobby", "ana", "Deal", None, "5 cards to go"),
    ("taken", "cy", "Move down", None, "5 cards to go"),
    ("duel lobby", "ana", "Add a bot", None, "The bot"),
    ("queue", "ana", "Quick duels", None, "First to 1"),
    ("paused", "ben", "Resume", None, "Next: Sam"),
    ("paused", "ben", "More", None, "fingerprint"),
    ("classic", "ben", "Guess hit", None, "no longer works"),
    ("classic", "cy", "Flip", None, "cy is safe"),
    (
        "classic",
        "cy",
        "More",
        None,
        "Right guesses: ana 1\n",
    ),  # The release left it open.
    ("more", "ana", "Pause", None, "Paused"),
    ("more", "ana", "Skip cy", None, "Resume first"),
    ("more", "dee", "Skip cy", None, "skips cy"),
    ("more", "ana", "Kick someone", "2", "Remove cy?"),
    ("more", "ana", "Stop", None, "Stopped by ana"),
    ("solo", "ana", "Run", None, "attempt 3"),
    ("give up", "ana", "Keep playing", None, "Nothing was changed"),
    ("give up", "ana", "Give up", None, "Given up"),
    ("speed", "ana", "Flip", None, "8 cards to go"),
    ("double_down", "ben", "Black", None, "colour"),
    ("diamond", "ana", "Middle", None, "Row 4"),
    ("diamond", "dee", "Join", None, "Queue: user"),
    ("diamond", "dee", "Leave", None, "leaves"),
    ("royal_decree", "ben", "Right", None, "5 sips for ben"),
]


@pytest.fixture
async def discord(config, stage):
    await upgrade(stage, config.database_url, RELEASE, POSTED, RELEASE)
    return stage.discord


def test_every_released_command_flag_and_variable_is_still_there():
    released = set((RELEASE / "surface.txt").read_text("utf-8").splitlines())
    assert len(released) > 130 and not released - surface()


async def test_every_game_that_the_release_left_running_plays_on(stage, discord):
    for name, words in LEFT_AT.items():
        channel, message = MESSAGES[name]["channel"], MESSAGES[name]["message"]
        table = await stage.shows(message, words)
        for _ in range(3):
            await discord.press(USERS[table.on_turn], message, table.next_move)
            table = await stage.changed(table)
        await discord.command(USERS["ana"], channel, "stop")
        table = await stage.changed(table)
        assert "Fingerprint" in (await stage.press(USERS["dee"], table, "Game log")).whispers[0]
    await until(lambda: MESSAGES["reminder"]["message"] not in discord.messages)


@pytest.mark.long
async def test_buttons_that_the_release_posted_still_work(stage, discord):
    discord.nicknames[USERS["ben"]] = "ben"
    for name, who, label, pick, words in PRESSES:
        posted = MESSAGES[name]
        where = USERS[who], posted["message"], posted["controls"][label]
        sent = await (discord.pick(*where, pick) if pick else discord.press(*where))
        await stage.leads_to(sent, words)
        assert posted["private"] or not sent.whispers or words in sent.whispers[0]

    lobby = MESSAGES["duel lobby"]
    asking = discord.press(USERS["ana"], lobby["message"], lobby["controls"]["Add a guest"])
    await discord.submit(await stage.answer(asking), {"name": "Kim"})
    await stage.shows(lobby["message"], "Kim")


async def test_a_game_with_a_settled_guess_plays_on_and_has_its_log(config, stage):
    posted = json.loads((RELEASE / "guessed/posted.json").read_bytes())
    await upgrade(stage, config.database_url, RELEASE / "guessed", posted)
    users, (ended, running) = posted["users"], posted["messages"].values()
    log = await stage.discord.press(users["ana"], ended["message"], ended["controls"]["Game log"])
    await stage.leads_to(log, "ben hits `K♠`: **3 sips**")

    table = await stage.shows(running["message"], "3 sips for ben")
    assert "Right guesses: ana 2\n" in (await stage.press(users["ana"], table, "More")).whispers[0]
    await stage.press(users["cy"], table, "Run")
    await stage.shows(table.id, "cy crosses and wins")


@pytest.mark.parametrize("key", ["sevens", "pyramid"])
async def test_a_cog_written_for_the_release_plays_a_whole_game(party, install_cog, key):
    install_cog(key, (RELEASE / f"{key}.py").read_text("utf-8"))
    await party.restart()
    assert (await party.deal(party.ana, party.ben, variant=key)).has_picture
    assert "🏆" in (await party.finish()).headline
    log = await party.press(party.ana, "Game log")
    assert {"sevens": "order of play reverses", "pyramid": "Up to row 4"}[key] in log
