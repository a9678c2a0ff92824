"""What release 0.1.0 offered still works. The other files here were made by it: never edit them."""

import asyncio
import json
import shutil
from pathlib import Path

from tests.process.conftest import stage  # noqa: F401
from tests.process.stored import moves
from tests.released.surface import surface
from tests.standin import payloads
from tests.standin.process import until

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
    ("duel lobby", "ana", "Play the bot", None, "The bot"),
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


def test_every_released_command_flag_variable_and_name_is_still_there():
    released = set((HERE / "surface.txt").read_text("utf-8").splitlines())
    assert len(released) > 700 and not released - surface()


async def test_buttons_that_the_release_posted_still_work(stage):  # noqa: F811
    discord, server = stage.discord, POSTED["server"]
    shutil.copy(HERE / "posted.sqlite", stage.folder / "bridge.db")
    discord.gateway.guilds = [server]
    for posted in POSTED["messages"].values():
        message = payloads.message(posted["message"], posted["channel"])
        discord.declare(posted["channel"], "text", guild_id=server)
        discord.messages[posted["message"]] = message | {"flags": 64 * posted["private"]}
    await stage.bot()

    for name, who, label, pick, words in PRESSES:
        posted = POSTED["messages"][name]
        user, control = POSTED["users"][who], posted["controls"][label]
        where = user, posted["message"], control
        sent = await stage.answer(discord.pick(*where, pick) if pick else discord.press(*where))
        await until(lambda sent=sent, words=words: words in discord.screen(sent.message_id))
        await asyncio.sleep(0.02)

    async def pressed(name, old, new):
        posted = POSTED["messages"][name]
        control = posted["controls"][old].rpartition(":")[0] + f":{new}"
        return await stage.answer(discord.press(POSTED["users"]["ana"], posted["message"], control))

    for name, old, new in [("duel", "Left", "left"), ("duel", "Left", "right")]:
        assert not (await pressed(name, old, new)).whispers
    for new in ("take", "black"):
        assert "turn" in "".join(await until((await pressed("call", "Take 3", new)).whispers.copy))
    assert {"red", "run", "join", "leave"} <= set(await moves(stage.folder))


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
