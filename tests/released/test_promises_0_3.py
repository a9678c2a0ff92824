"""What release 0.3.0 offered still works. It made the files in `0.3.0/`: never edit them."""

import json
from pathlib import Path

import pytest

from tests.support.standin.process import until
from tests.support.surface import surface
from tests.support.upgrading import upgrade

RELEASE = Path(__file__).with_name("0.3.0")
POSTED = json.loads((RELEASE / "posted.json").read_bytes())
USERS, MESSAGES = POSTED["users"], POSTED["messages"]
# What each game that was left running shows.
LEFT_AT = {
    "double_down": "ben hits `K♦`",
    "classic": "3 sips for ben",
    "solo": "2 sips for ana",
    "speed": "1 sip for ben",
    "diamond": "ana: 2 safe cards",
    "royal_decree": "Row 2 · a hit costs 3 to 6 sips",
    "higher": "2 sips for ben",
}
# The message, who uses which of its controls (and picks what), and what they then read.
AT_TABLES = [
    ("double_down", "ben", "Black", None, "colour"),
    ("speed", "ana", "More", None, "ben · 1 sip"),
    ("ended", "ana", "Game log", None, "ben hits `Q♣`: **2 sips**"),
    ("ended", "ana", "Recap", None, "cy wins the night"),
    ("ended", "ana", "Next game", None, "3-card bridge"),
    ("recap", "ben", "Leaderboard", None, "cy · **"),
    ("board", "ben", "Board", "cups", "dee · **1**"),
    ("board", "ben", "Period", "week", "Last 7 days"),
    ("card", "ben", "Game", "classic", "Taken: **"),
    ("rules", "ben", "House rules and rulings", None, "Rulings"),
    ("rules", "ben", "Game", "royal_decree", "Royal Decree"),
    ("rulings", "ben", "How to play", None, "face-down cards"),
    ("reset", "admin", "Cancel", None, "Nothing was changed"),
    ("reset", "admin", "Reset", None, "off the boards"),
    ("undo", "dee", "Undo", None, "like everyone else"),
    ("forget", "mod", "Erase my data", None, "erased"),
    ("lobby", "cy", "Join", None, "**ben**, **cy**"),
    ("lobby", "cy", "How to play", None, "face-down cards"),
    ("lobby", "cy", "Points for me", None, "points"),
    ("lobby more", "ana", "Add a bot", None, "The bot"),
    ("lobby", "ana", "Game", "speed", "Speed Bridge"),
    ("lobby", "ana", "Change a house rule", "length:5", "5-card bridge"),
    ("lobby", "ana", "Deal", None, "5 cards to go"),
    ("taken", "cy", "Move down", None, "5 cards to go"),
    ("queue more", "ben", "Quick duels", None, "First to 1"),
    ("queue", "ana", "Make it a cup", None, "4 of 64"),
    ("paused", "ben", "Resume", None, "Next: cy, Sam"),
    ("paused more", "ben", "Leave", None, "ben leaves"),
    ("outsider", "dee", "Join", None, "dee joins"),
    ("classic", "cy", "Run", None, "points for cy"),
    ("classic", "ben", "More", None, "Right guesses: ana 1\n"),
    ("more", "ana", "Skip cy", None, "already passed"),
    ("more", "ana", "Pause", None, "Paused"),
    ("more", "ana", "Kick someone", "2", "Remove cy?"),
    ("more", "ana", "Stop", None, "Stop the game"),
    ("stop", "ana", "Stop", None, "Stopped by ana"),
    ("solo", "ana", "Run", None, "attempt 3"),
    ("give up", "ana", "Keep playing", None, "Nothing was changed"),
    ("give up", "ana", "Give up", None, "Given up"),
    ("diamond", "ana", "Middle", None, "Row 4"),
    ("forfeit", "ben", "Leave and forfeit", None, "ben leaves"),
    ("royal_decree", "ana", "Right", None, "for ana"),
    ("higher", "ana", "Lower", None, "👉 **ben**"),
]
IN_CUPS = [
    ("won cup", "ana", "Bracket", None, "**dee**"),
    ("won cup", "ana", "Recap", None, "dee wins the cup"),
    ("won cup", "ana", "Next game", None, "3-card bridge"),
    ("sign-ups", "flo", "Join", None, "6 of 64"),
    ("sign-ups", "eli", "Leave", None, "5 of 64"),
    ("sign-ups more", "ana", "Kick someone", "1", "Remove ben?"),
    ("sign-ups", "ana", "Start", None, "Final"),
    ("heat won", "eli", "Game log", None, "eli wins"),
    ("heat", "gus", "Bracket", None, "**eli**"),
    ("roll call", "cy", "Ready", None, "✅ **cy**"),
    ("bracket", "eli", "Bracket", None, "Heat 3"),
    ("bracket", "eli", "More", None, "Host: ana"),
    ("cup more", "ana", "Stop", None, "Stop the cup"),
    ("stop cup", "ana", "Stop", None, "Stopped by ana"),
]


@pytest.fixture
async def discord(config, stage):
    stage.discord.nicknames = {user_id: name for name, user_id in USERS.items()}
    await upgrade(stage, config.database_url, RELEASE, POSTED, RELEASE)
    return stage.discord


def test_every_released_command_flag_and_variable_is_still_there():
    released = set((RELEASE / "surface.txt").read_text("utf-8").splitlines())
    assert len(released) > 160 and not released - surface()


async def test_every_game_that_the_release_left_running_plays_on(stage, discord):
    for name, words in LEFT_AT.items():
        channel, message = MESSAGES[name]["channel"], MESSAGES[name]["message"]
        table = await stage.shows(message, words)
        for _ in range(3):
            move = table.button("Flip", "Left", "Red", "Higher")
            await discord.press(USERS[table.on_turn], message, move)
            table = await stage.changed(table)
        await discord.command(USERS["ana"], channel, "stop")
        table = await stage.changed(table)
        assert "Fingerprint" in (await stage.press(USERS["dee"], table, "Game log")).whispers[0]
    await until(lambda: MESSAGES["reminder"]["message"] not in discord.messages)


async def test_the_cup_that_the_release_left_running_gets_its_champion(stage, discord):
    """One heat was won, one was being played, and one was at its roll call."""

    async def play(heat, *unready):
        for name in unready:
            await stage.answer(discord.press(USERS[name], heat.id, heat.button("Ready")))
        await until(lambda: discord.screen(heat.id).on_turn)
        while "Game log" not in (heat := discord.screen(heat.id)).labels:
            await discord.press(USERS[heat.on_turn], heat.id, heat.button("Run"))
            await stage.changed(heat)
        return heat.headline.split()[1]

    winners = [
        "eli",
        await play(await stage.shows(MESSAGES["heat"]["message"], "gus starts")),
        await play(await stage.shows(MESSAGES["roll call"]["message"], "✅ **hana**"), "cy", "ivo"),
    ]
    channel = MESSAGES["bracket"]["channel"]
    [final] = await until(lambda: [s for s in discord.channel(channel) if "Ready" in s.labels])
    champion = await play(final, *winners)
    await until(lambda: any(s.over for s in discord.channel(channel)))
    assert f"{champion} wins the cup" in await stage.command(USERS["ana"], channel, "night")


@pytest.mark.parametrize("presses", [AT_TABLES, IN_CUPS], ids=["at tables", "in cups"])
@pytest.mark.long
async def test_buttons_that_the_release_posted_still_work(stage, discord, presses):
    for name, who, label, pick, words in presses:
        posted = MESSAGES[name]
        where = USERS[who], posted["message"], posted["controls"][label]
        sent = await (discord.pick(*where, pick) if pick else discord.press(*where))
        await stage.leads_to(sent, words)
        assert posted["private"] or not sent.whispers or words in sent.whispers[0]


async def test_its_reminder_its_guess_buttons_and_its_guest_form_still_work(stage, discord):
    reminder = MESSAGES["reminder"]
    pressing = discord.press(USERS["ana"], reminder["message"], *reminder["controls"].values())
    await stage.leads_to(await pressing, "Speed Bridge")

    table, panel = MESSAGES["classic"], MESSAGES["lobby more"]
    await stage.answer(discord.press(USERS["dee"], table["message"], table["controls"]["3+"]))
    assert "`1–2` " in await stage.shows(table["message"], "`3+` dee")

    asking = discord.press(USERS["ana"], panel["message"], panel["controls"]["Add a guest"])
    await discord.submit(await stage.answer(asking), {"name": "Kim"})
    await stage.shows(MESSAGES["lobby"]["message"], "Kim")


async def test_the_manuals_higher_or_lower_plays_a_whole_game(party, install_cog):
    install_cog("higher_or_lower", (RELEASE / "higher_or_lower.py").read_text("utf-8"))
    await party.restart()
    await party.deal(party.ana, party.ben, variant="higher")
    while not party.table.over:
        await party.move("Higher")
    assert "🏆" in party.table.headline and "5/5" in party.table
    assert "Right call" in await party.press(party.ana, "Game log")
