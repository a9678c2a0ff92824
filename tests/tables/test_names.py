"""Names that reorder a line, show nothing, look like another, or have changed."""

import re

import pytest

from tests.support.decks import seed_dealing
from tests.support.games import win

ARABIC, HEBREW = "ليلى", "דנה"
BLANKS = ["\u3164", "\u2800", "\ufe0f", "\u200d \u115f\u1160", "\u0301"]
TWINS = [
    ("Kim", "K\u200dim"),
    ("Kim", "kim\ufe0f\u3164"),
    ("Kim", "Ｋｉｍ"),
    ("Zo\xe9", "Zoe\u0301"),
    ("İpek", "ipek"),
    ("Işıl", "IŞIL"),
]


def loose(text):
    """What is left when every isolated stretch is taken out."""
    return re.sub("\u2068[^\u2068\u2069\n]*\u2069", "", text)


async def test_right_to_left_names_are_isolated_wherever_they_stand_among_other_text(party):
    layla, dana = party.member("layla", ARABIC), party.member("dana", f"\u2069{HEBREW}\u202e")
    table = await party.deal(party.ana, layla, dana, cards="Jnnnn", length=3)
    assert f"**\u2068{ARABIC}\u2069**\n" in table and f"\u2068{HEBREW}\u2069, ana" in table
    [skip] = [label for label in (await party.press(party.ana, "More")).labels if "Skip" in label]
    texts = [table.text, skip, (await party.press(dana, "Flip")).text]
    await party.press(layla, "Flip")
    texts += [(await party.press(dana, "Run")).text]
    texts += [(await party.command(layla, name)).text for name in ("night", "stats")]
    for text in texts:
        assert ARABIC in text and ARABIC not in loose(text) and HEBREW not in loose(text)


async def test_a_blank_is_no_name(party):
    await party.lobby(party.ana)
    for number, blank in enumerate(BLANKS):
        assert "1 to 20 characters" in await party.command(party.ana, "join", guest=blank)
        assert f"**quiet{number}**" in await party.press(
            party.member(f"quiet{number}", blank), "Join"
        )
    await party.command(party.ana, "join", guest="👩\u200d🚀 ❤\ufe0f")
    assert "**👩\u200d🚀 ❤\ufe0f**" in party.table


@pytest.mark.parametrize(("first", "twin"), TWINS)
async def test_a_guest_is_refused_beside_a_twin_and_a_member_gets_a_number(party, first, twin):
    member = party.member("member", twin)
    await party.lobby(party.ana)
    await party.command(party.ana, "join", guest=first)
    assert "already a" in await party.command(party.ana, "join", guest=twin)
    assert re.search(r"\*\*, \*\*[^*]+ \(2\)\*\*", (await party.press(member, "Join")).text)
    await party.command(party.ana, "stop")
    await party.lobby(member)
    assert "already a" in await party.command(member, "join", guest=first)


async def test_a_twin_who_opens_the_next_game_gets_a_number(party):
    await party.lobby(party.ana, party.ben)
    await party.command(party.ana, "stop")
    lobby = await party.press(party.member("other", "Ben"), "Next game")
    assert "**ben**" in lobby and "**Ben (2)**" in lobby


async def test_a_board_takes_the_new_name_of_whoever_asks_and_keeps_it(party):
    await party.deal(party.ana, party.ben, cards="nnn", length=3)
    await party.finish()
    party.env.backend.guilds[party.guild.id].members[party.ben.id].nick = "Benedict"
    for who in (party.ben, party.ana):
        board = await party.command(who, "stats")
        assert "Benedict · **1**" in board and "ben" not in board


@pytest.mark.parametrize("name", ["The bot", "БОТ", "Bot B"])
async def test_nobody_passes_for_a_bot(party, name):
    await party.lobby(party.member("host", name))
    assert f"**{name} (2)**" in party.table
    await party.press(party.ana, "Join")
    assert "already a" in await party.command(party.ana, "join", guest=name)


async def test_a_guest_cannot_take_the_name_of_someone_who_may_come_back(party):
    await party.deal(party.ana, party.ben, party.cy)
    await party.command(party.cy, "leave")
    assert "already a" in await party.command(party.ana, "join", guest="Cy")


async def test_namesakes_from_different_games_are_told_apart_in_the_night(party):
    await party.lobby(party.ana, length=3)
    await party.command(party.ana, "join", guest="cy")
    party.next_seed = seed_dealing("nnn")
    await party.press(party.ana, "Deal")
    await party.press(party.ana, "Run")
    await win(party, party.cy, party.ana)
    assert "cy (2) and cy share the night" in await party.command(party.ana, "night")


@pytest.mark.parametrize("goes", ["from the lobby", "from the game", "never"])
async def test_a_number_lasts_as_long_as_the_namesake_stays(party, goes):
    first, second = party.member("first", "gus"), party.member("second", "gus")
    await party.lobby(party.ana, first, length=3)
    assert "**gus (2)**" in await party.press(second, "Join")
    if goes == "from the lobby":
        await party.command(first, "leave")
    else:
        party.next_seed = seed_dealing("Jnnn")
        await party.press(party.ana, "Deal")
        await party.command(first, "leave" if goes == "from the game" else "flip")
        if goes == "from the game":
            await party.press(second, "Flip")
        end = await party.press(party.ana if goes == "from the game" else second, "Run")
        assert "gus (2)" in end and "(2)" not in await party.command(party.ana, "stats")
        await party.press(party.ana, "Next game")
    assert "**gus**" in party.table and ("(2)" in party.table) == (goes == "never")


async def test_a_lobby_that_tells_of_a_namesakes_kick_keeps_the_number_until_the_deal(party):
    first = party.member("first", "gus")
    await party.lobby(party.ana, first, party.member("second", "gus"))
    await party.command(party.ana, "kick", player=first)
    assert "ana removes gus\n" in party.table and "**gus (2)**" in party.table
    assert (await party.press(party.ana, "Deal")).on_turn == "gus"


async def test_a_number_of_ones_own_is_kept(party):
    await win(party, party.member("own", "gus (2)"), party.ana)
    assert "**gus (2)**" in await party.press(party.ana, "Next game")
