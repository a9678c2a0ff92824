"""Strangers: some may not write, some flood, and there are many of them."""

import cProfile
import pstats

import discord
import pytest

from bot.tables.place import Place
from tests.support.busy_night import busy_night
from tests.support.decks import seed_dealing
from tests.support.games import win
from tests.support.mishaps import move_to_a_thread

HOUR = 3600
MAY_NOT = "may not send messages here"


def move_where_ben_lacks(party, permission):
    overwrites = {party.ben: discord.PermissionOverwrite(**{permission: False})}
    overwrites[party.admin] = overwrites[party.ben]
    party.channel = party.guild.create_text_channel("read-only", overwrites=overwrites)


@pytest.mark.parametrize(
    ("permission", "in_thread", "refused"),
    [
        ("send_messages", False, True),
        ("send_messages_in_threads", True, True),
        ("send_messages", True, False),
    ],
)
async def test_typed_words_are_shown_only_for_someone_who_may_write(
    party, permission, in_thread, refused
):
    move_where_ben_lacks(party, permission)
    if in_thread:
        await move_to_a_thread(party)
    await party.lobby(party.ana, party.ben)
    assert (MAY_NOT in await party.command(party.ben, "join", guest="buy my coin")) == refused
    assert ("buy my coin" in party.table) != refused and "**ben**" in party.table
    assert (MAY_NOT in await party.command(party.admin, "settings", unit="my coins")) == refused
    if refused:
        assert MAY_NOT in await party.more(party.ben, "Add a guest")


async def test_a_bystanders_200_commands_move_the_table_once(party):
    await party.deal(party.ana, party.ben)
    answers = [await party.command(party.dee, "table") for _ in range(200)]
    assert len(party.messages) == 2 and not answers[0].private
    assert all("moved down just now" in each and each.private for each in answers[1:30])
    assert all("too many" in each and each.private for each in answers[30:])
    assert "too many" in await party.press(party.dee, "Join")
    assert "Go to the table" in (await party.more(party.ana, "Move down")).labels

    await party.wait(15)
    await party.command(party.dee, "table")
    assert len(party.messages) == 3


async def calls_made(request):
    """How much work it takes on the event loop, whatever the machine's speed."""
    with cProfile.Profile() as profile:
        await request
    return pstats.Stats(profile).total_calls


async def store_a_night(party, hours_ago, **size):
    ended_at = party.env.now().timestamp() - hours_ago * HOUR
    await party.db.write([("DELETE FROM games", ())])
    await party.db.write(busy_night(Place(party.guild.id), party.channel.id, ended_at, **size))


@pytest.mark.parametrize("hours_ago", [0, 13], ids=["tonight", "last night"])
async def test_a_join_takes_no_more_work_after_a_busy_night(party, hours_ago):
    async def a_join():
        await party.lobby(party.ana, party.ben)
        await party.command(party.dee, "me", pings=False)
        calls = await calls_made(party.press(party.cy, "Join"))
        await party.command(party.ana, "stop")
        return calls

    empty = min(await a_join(), await a_join())
    await store_a_night(party, hours_ago, games_played=300, people=1200)
    assert await a_join() < 1.5 * empty
    assert "300 games" in await party.command(party.ana, "night")


async def test_a_recap_grows_no_faster_than_its_night(party):
    calls = []
    for size in (75, 75, 300):
        await store_a_night(party, 0, games_played=size, people=4 * size)
        calls.append(await calls_made(party.command(party.ana, "night")))
    assert "300 games" in party.messages[-1] and calls[2] < 4 * calls[0]


@pytest.mark.parametrize("how", ["erased", "kicked"])
async def test_an_open_lobby_stops_naming_last_nights_champion(party, how):
    if how == "erased":
        await win(party, party.ben, party.ana)
    else:
        await party.lobby(party.ben, length=3)
        await party.command(party.ben, "join", guest="benny")
        party.next_seed = seed_dealing("nnn")
        await party.press(party.ben, "Deal")
        await party.press(party.ben, "Run")
    await party.wait(13 * HOUR)
    await party.lobby(party.ana)
    assert "Defending the title: ben" in party.table
    if how == "erased":
        await party.press(party.ben, "Erase", on=await party.command(party.ben, "forget"))
    else:
        await party.command(party.ana, "kick", player=party.ben)
    assert "Defending the title: ben" not in await party.press(party.cy, "Join")
