"""What a cup leaves behind: boards, the night, and erasing it."""

import re

import pytest

from bot.store import places
from tests.support.cups import Cup
from tests.support.party import open_party


@pytest.fixture
async def party(config):
    async with open_party(config) as opened:
        yield opened


async def champion_of(cup, **options):
    await cup.begin(**options or {"length": 3})
    return cup.party.members[re.search(r"(\w+) wins the cup", (await cup.finish()).text)[1]]


async def test_a_cup_is_on_the_boards_the_card_and_the_night(party):
    await party.deal(party.ana, party.ben, length=3, cards="nnn")
    await party.finish()
    champion = await champion_of(cup := Cup(party, 7))
    board = await party.command(party.ana, "stats", board="cups")
    assert "Cups won" in board and re.findall(r"(\w+) · \*\*(\d)", board.text) == [
        (champion.name, "1")
    ]
    card = await party.command(party.ana, "stats", player=champion)
    assert "**1 cup**" in card and "**2 wins** · 2 games" in card
    assert "1 cup" not in await party.command(party.ben, "stats", player=party.ben)
    assert "Nobody" in await party.command(party.ana, "stats", board="cups", variant="speed")

    recap = await cup.press(party.ana, "recap")
    assert recap.headline == f"👑 {champion.name} wins the cup!" and "4 games" in recap
    assert all(person.name in recap for person in (*cup.people, party.ben))
    party.channel = party.channel.threads[0]
    party.env.backend.edit_channel(party.channel.id, {}, thread_metadata={"archived": False})
    assert "4 games" in await party.command(party.ana, "night")


async def test_a_cup_among_ones_own_guests_is_on_no_board(party):
    cup = Cup(party, 1)
    await cup.begin(guests=("Sam", "Kit", "Max"), length=3)
    assert "on no board" in await cup.finish()
    assert "Nobody has won" in await party.command(party.ana, "stats", board="cups")


@pytest.mark.parametrize("how", ["kick", "kick in the heat", "stop", "by a moderator"])
async def test_nobody_clears_their_own_way_to_a_title(party, how):
    cup = Cup(party, 7)
    await cup.begin(length=3)
    first, second = cup.heats
    winner = party.members[re.search(r"(\w+) goes on", (await cup.play(first)).text)[1]]
    cup.make_moderator(winner)
    if how == "stop":
        await cup.press(winner, "stop", await cup.more(winner, "ask_stop", second))
    else:
        rival = party.members[re.search(r"(\w+) goes on", (await cup.play(second)).text)[1]]
        final = await cup.ready(cup.heats[0])
        if how == "kick in the heat":
            await party.kick_by_menu(winner, rival.name, final)
        else:
            await party.command(winner if how == "kick" else party.mod, "kick", player=rival)
    assert f"{winner.name} wins the cup" in await cup.settled()
    board = await party.command(party.ana, "stats", board="cups")
    assert (
        ("on no board" in cup.bracket) == ("Nobody has won" in board) == (how != "by a moderator")
    )


async def test_the_recap_is_headed_by_the_latest_cups_ending(party):
    first = await champion_of(Cup(party, 4))
    cup = Cup(party, 0)
    await cup.begin(guests=("Sam", "Kit", "Max"), length=3)
    ending, recap = await cup.finish(), await party.command(party.ana, "night")
    assert "on no board" in ending and recap.headline[2:] == ending.headline[2:]
    assert f"Earlier cups: {first.name}" in recap

    cup.people = [party.ana, party.ben, party.cy, party.dee]
    await cup.begin()
    await party.command(party.ana, "stop")
    await party.wait(60)
    recap = await party.command(party.ana, "night")
    assert "wins the cup" not in recap and f"Earlier cups: {first.name}" in recap


async def test_a_cup_without_a_game_is_no_part_of_a_night_long_past(party):
    await party.deal(party.ana, party.ben, length=3)
    await party.finish()
    await party.wait(3 * 86400)
    cup = Cup(party, 4)
    await cup.begin()
    await cup.ready(cup.heats[0], [cup.host])
    await party.wait(60)
    assert "p1 wins the cup" in await cup.settled()
    recap = await party.command(party.ana, "night")
    assert "1 game" in recap and "p1" not in recap


async def test_an_old_cups_recap_is_that_of_its_own_night(party):
    champion = await champion_of(cup := Cup(party, 4))
    ending = cup.bracket
    await party.wait(24 * 3600)
    await party.deal(party.ana, party.ben, length=3, cards="nnn")
    await party.finish()
    assert f"{champion.name} wins the cup" in await cup.press(party.ana, "recap", ending)


async def test_reset_takes_a_cup_off_the_board(party):
    champion = await champion_of(Cup(party, 4))
    question = await party.command(party.admin, "reset", player=champion)
    await party.send_id(party.admin, question.buttons[0]["custom_id"], question)
    assert "Nobody has won" in await party.command(party.ana, "stats", board="cups")


async def everything(db):
    tables = ("games", "players", "results", "penalties", "moves")
    return str([list(map(tuple, await db.read(f"SELECT * FROM {table}"))) for table in tables])


async def forget(party, who):
    question = await party.command(who, "forget")
    return await party.send_id(who, question.buttons[0]["custom_id"], question)


async def test_a_champion_can_be_forgotten(party):
    cup = Cup(party, 7, "secret{}")
    champion = await champion_of(cup)
    name = f"secret{champion.name[1:]}"
    assert name in await everything(party.db)
    await forget(party, champion)
    assert not re.search(f"{name}|{champion.id}", await everything(party.db))
    assert "Someone wins the cup" in await party.command(party.ana, "table")
    assert "Nobody has won" in await party.command(party.ana, "stats", board="cups")


async def test_a_host_who_is_out_can_be_forgotten_while_it_goes_on(party):
    cup = Cup(party, 6, "secret{}")
    await cup.begin(variant="diamond")
    assert "still seated" in await party.command(cup.host, "forget")
    heat = next(heat for heat in cup.heats if cup.host in cup.called(heat))
    await party.press(cup.host, "Stop this heat", await cup.more(cup.host, "ask_stop", heat))
    await cup.settled()
    assert "erased" in await forget(party, cup.host)
    panels = [await cup.press(person, "more") for person in cup.people]
    assert sum("Stop" in panel.labels for panel in panels) == 1
    assert "wins the cup" in await cup.finish()
    assert not re.search(f"secret1|{cup.host.id}", await everything(party.db))


async def test_a_place_that_is_erased_takes_its_cups_along(party):
    await champion_of(Cup(party, 7))
    await places.set_erasure(party.db, party.guild.id, 1.0)
    await places.erase_if_due(party.db, party.guild.id, 2.0)
    assert await everything(party.db) == str([[]] * 5)
