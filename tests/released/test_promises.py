"""What release 0.1.0 offered still works.

It made `posted.*` and `surface.txt`, and `frozen_cog.py` was written for it: never edit them.
"""

import asyncio
import json
from pathlib import Path

import pytest

from tests.support.standin.process import until
from tests.support.stored import moves
from tests.support.surface import surface
from tests.support.upgrading import upgrade

HERE = Path(__file__).parent
POSTED = json.loads((HERE / "posted.json").read_bytes())
# The message, who uses which of its controls (and picks what), and what they then read.
PRESSES = [
    ("log", "dee", "Later", None, "wins!"),
    ("ended", "ana", "Game log", None, "1 sip + 1 point"),
    ("ended", "ana", "Rematch", None, "3-card bridge"),
    ("board", "ana", "Next", None, "Page 2"),
    ("board", "ana", "Board", "wins", "Wins"),
    ("board", "ana", "Period", "week", "Last 7 days"),
    ("board", "ana", "Game", "speed", "Speed Bridge"),
    ("rules", "ana", "Game", "royal_decree", "Royal Decree"),
    ("forget", "dee", "Erase my data", None, "erased"),
    ("lobby", "ana", "Game", "speed", "Speed Bridge"),
    ("lobby", "ana", "Change a house rule", "length:5", "5-card bridge"),
    ("lobby", "ana", "Deal", None, "5 cards to go"),
    ("duel lobby", "ana", "Play the bot", None, "no longer works"),
    ("paused", "ana", "Resume", None, "10 cards to go"),
    ("paused", "dee", "Join", None, "joins"),
    ("paused", "dee", "Leave", None, "leaves"),
    ("paused", "dee", "Move down", None, "10 cards to go"),
    ("line", "ben", "Flip", None, "8 cards to go"),
    ("line", "ben", "Run", None, "💥"),
    ("line", "ana", "Pause", None, "Paused"),
    ("speed", "ben", "Flip", None, "8 cards to go"),
    ("solo", "ana", "Give up", None, "Give up?"),
    ("duel", "ana", "Middle", None, "Row 4"),
    ("call", "ben", "Red 2/6", None, "colour"),
    ("erased", "cy", "Run", None, "Someone"),
]


def test_every_released_command_flag_and_variable_is_still_there():
    released = set((HERE / "surface.txt").read_text("utf-8").splitlines())
    assert len(released) > 90 and not released - surface()


async def test_every_game_that_the_release_left_running_plays_on(config, stage):
    discord, users = stage.discord, POSTED["users"]
    await upgrade(stage, config.database_url, HERE, POSTED)

    async def play_on(name):
        message = POSTED["messages"][name]["message"]
        await until(lambda: discord.screen(message).labels)
        for _ in range(3):
            table = discord.screen(message)
            if table.on_turn != "The bot":
                move = table.button("Resume", "Flip", "Left", "Red")
                await discord.press(users[table.on_turn], message, move)
            await stage.changed(table)
        await discord.command(users["ana"], POSTED["messages"][name]["channel"], "stop")
        await until(lambda: discord.screen(message).over)
        table = discord.screen(message)
        assert "Fingerprint" in (await stage.press(users["dee"], table, "Game log")).whispers[0]

    await asyncio.gather(
        *map(play_on, ("line", "call", "bot", "speed", "paused", "erased", "solo", "duel"))
    )


async def test_results_keep_the_wording_that_they_had(config, stage):
    """Ben's limit of 4 ran out in his second game, and Cy was on points."""
    await upgrade(stage, config.database_url, HERE, POSTED)
    users, channel = POSTED["users"], POSTED["messages"]["board"]["channel"]
    stage.discord.nicknames[users["ben"]] = "ben"
    await stage.command(users["ben"], channel, "me", limit=0)
    await stage.command(users["ben"], channel, "settings", unit="shots")
    board = await stage.command(users["ben"], channel, "stats", board="sips")
    assert "ben · **4 sips + 2 points**" in board and "dee · **46 sips**" in board


@pytest.mark.long
async def test_buttons_that_the_release_posted_still_work(config, stage):
    discord = stage.discord
    await upgrade(stage, config.database_url, HERE, POSTED)

    for name, who, label, pick, words in PRESSES:
        posted = POSTED["messages"][name]
        user, control = POSTED["users"][who], posted["controls"][label]
        where = user, posted["message"], control
        sent = await (discord.pick(*where, pick) if pick else discord.press(*where))
        await stage.leads_to(sent, words)

    # Their turns are over by now, but they are still known as moves.
    for name, who, label in [
        ("duel", "ben", "Left"),
        ("duel", "ben", "Right"),
        ("call", "ana", "Take 3"),
        ("call", "ana", "Black 2/6"),
    ]:
        posted = POSTED["messages"][name]
        sent = await discord.press(
            POSTED["users"][who], posted["message"], posted["controls"][label]
        )
        assert "earlier turn" in (await until(sent.whispers.copy))[0]
    assert {"red", "run", "join", "leave"} <= set(await moves(stage.folder, config.database_url))


async def test_a_cog_written_for_the_release_loads_and_plays(party, install_cog):
    install_cog("frozen", (HERE / "frozen_cog.py").read_text("utf-8"))
    await party.restart()
    assert "{black} cannot be called" in await party.command(party.ana, "rules", variant="stubborn")
    await party.deal(party.ana, party.ben, variant="stubborn", cards="K")
    await party.move("Flip")
    await party.restart()
    refusal = await party.press(party.ben, "Black")
    assert refusal.private and refusal.text == "Only {red} is lucky here, 100% of the time."
    refusal = await party.command(party.ben, "swallow", sure=False)
    assert refusal.private and refusal.text == "Come back when you are sure."
    await party.command(party.ben, "swallow")
    assert "7 sips" in party.table and party.active is party.ana
    assert (await party.finish()).over

    await party.deal(party.ana, party.ben, variant="flat")
    assert "9 sips" in party.table and party.table.has_picture
    assert (await party.finish()).over


async def test_a_cogs_subcommand_keeps_a_name_that_is_now_built_in(party, install_cog):
    install_cog("frozen", (HERE / "frozen_cog.py").read_text("utf-8").replace("swallow", "reset"))
    await party.restart()
    assert "when you are sure" in await party.command(party.ben, "reset", sure=False)
