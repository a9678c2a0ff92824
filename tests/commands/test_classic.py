import re

import discord
import pytest
from simcord.builders import ChannelHandle


async def test_a_lobby_seats_the_caller_as_host(party):
    lobby = await party.command(party.ana, "start")
    assert not lobby.private and "**ana** (host)" in lobby and len(lobby.menus) == 2
    assert lobby.rows == [["Deal", "Join", "More"], ["How to play", "Points for me"]]
    panel = await party.press(party.ana, "More")
    assert panel.labels == ["Move down", "Add a guest", "Add a bot", "Leave", "Stop"]
    assert "water too" in lobby


async def test_buttons_and_commands_both_join_and_leave(party):
    await party.lobby(party.ana, party.ben)
    assert (await party.command(party.cy, "join")).private
    assert "already in" in await party.press(party.cy, "Join")
    await party.command(party.ben, "leave")
    assert "cy" in party.table and "ben" not in party.table
    await party.more(party.cy, "Leave")
    await party.more(party.ana, "Leave")
    assert "lobby closed" in party.table and party.table.labels == ["Next game"]


async def test_anyone_seated_deals_once_there_are_two(party):
    await party.lobby(party.ana)
    lobby = await party.press(party.ben, "Join")
    assert "not in this game" in await party.press(party.cy, "Deal")
    assert "not dealt yet" in await party.command(party.ben, "flip")
    await party.press(party.ben, "Deal")
    assert party.active is party.ben
    assert "already dealt" in await party.press(party.ana, "Deal", on=lobby)


@pytest.mark.parametrize("variant", ["classic", "diamond"])
async def test_dealing_alone_adds_a_bot_and_the_person_starts(party, variant):
    for _ in range(4):  # Either side may win the cut.
        table = await party.deal(party.ana, variant=variant)
        assert party.active is party.ana and "The bot" in table
        await party.command(party.ana, "stop")


async def test_twenty_is_full(party):
    guests = [party.member(f"guest{n}") for n in range(20)]
    await party.lobby(party.ana, *guests[:19])
    assert "Join" not in party.table.labels and "second bridge" not in party.table
    assert "full" in await party.command(guests[19], "join")


async def test_each_flip_edits_the_one_table_with_one_request(party):
    table = await party.deal(party.ana, party.ben, cards="nQ")
    assert "10 cards to go · 69% safe" in table and table.has_picture
    requests = len(party.env.http_requests)
    table = await party.move("Flip", "Flip")
    assert len(party.env.http_requests) == requests + 2 and len(party.messages) == 1
    assert re.search(r"💥 2 sips for ben\n`Q.` · \+2 cards", table.text)
    assert (
        "**ana**\n-# Next: ben\n10 cards to go · 70% safe" in table and "Total: ben 2 sips" in table
    )


async def test_others_are_told_privately_whose_turn_it_is(party):
    before = await party.deal(party.ana, party.ben, party.cy)
    for answer in (
        await party.press(party.ana, "Flip"),
        await party.press(party.cy, "Run"),
        await party.command(party.ana, "flip"),
    ):
        assert answer.private and "It's **ben**'s turn" in answer
    assert party.table.text == before.text


async def test_the_flip_command_says_what_it_turned(party):
    await party.deal(party.ana, party.ben, cards="J")
    answer = await party.command(party.ben, "flip")
    assert answer.private and re.search(r"ben hits `J.`: \*\*1 sip", answer.text)
    assert party.active is party.ana and len(party.messages) == 1


async def test_quick_flips_all_count_and_the_surplus_is_silent(party):
    first = await party.deal(party.ana, party.ben, party.cy, cards="nnJ")
    answers = [await party.press(party.ben, "Flip", on=first) for _ in range(5)]
    assert answers[3:] == [None, None]
    assert "8 cards to go" in party.table and party.active is party.cy
    assert "earlier turn" in await party.press(party.cy, "Flip", on=first)
    assert "8 cards to go" in party.table


async def test_the_end_screen_names_the_crosser_the_closing_drink_and_the_totals(party):
    ana, ben, cy = party.ana, party.ben, party.cy
    first = await party.deal(ana, ben, cy, cards="Qnnnn", length=3)
    end = await party.move("Run", "Run")
    assert "cy crosses and wins!\nana and ben each take **1 sip**" in end
    assert "🏆 **cy**\n`2` **ana** · 1 sip\n`3` **ben** · 3 sips" in end
    assert end.labels == ["Game log", "Recap", "Next game"]
    assert not [part for part in end.parts if part.get("disabled")] and "000000" not in end
    assert "is over" in await party.press(ana, "Flip", on=first)


async def test_the_next_game_keeps_players_and_rules_and_the_crosser_deals(party):
    await party.deal(party.ana, party.ben, party.cy, cards="nnn", length=3)
    end = await party.move("Run")
    lobby = await party.press(party.cy, "Next game")
    assert party.messages[0].text == end.text and lobby.id != end.id
    assert "3-card bridge" in lobby and "**ben**, **cy**, **ana** (host)" in lobby
    assert "you are seated" in await party.press(party.ana, "Next game", on=end)
    await party.press(party.ana, "Deal")
    assert party.active is party.cy


@pytest.mark.parametrize("by_button", [True, False])
async def test_moving_down_posts_the_table_again_and_retires_the_old_copy(party, by_button):
    before = await party.deal(party.ana, party.ben)
    await (party.more(party.cy, "Move down") if by_button else party.command(party.cy, "table"))
    old, new = party.messages
    assert "moved" in old and str(new.id) in old and not old.labels and not old.has_picture
    assert new.text == before.text
    await party.command(party.ben, "flip")
    assert party.table.id == new.id and party.table.text != before.text


async def test_a_second_start_points_to_the_game_and_says_how_to_end_it(party):
    table = await party.deal(party.ana, party.ben)
    answer = await party.command(party.cy, "start")
    assert (
        answer.private and str(table.id) in answer.buttons[1]["url"] and "`/bridge stop`" in answer
    )


@pytest.mark.parametrize("stopper", ["ana", "mod"])
async def test_the_host_or_a_moderator_stops_a_game(party, stopper):
    await party.deal(party.ana, party.ben)
    assert "Only the host" in await party.command(party.ben, "stop")
    await party.command(getattr(party, stopper), "stop")
    assert f"Stopped by {stopper}" in party.table and party.table.over
    assert "no game" in await party.command(party.ana, "flip")


async def test_channels_threads_and_voice_chats_each_have_their_own_game(party):
    text = party.channel
    thread = await party.env.bot.get_channel(text.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    thread = ChannelHandle(party.env, party.guild, party.env.backend.get_channel(thread.id))
    places = [thread, party.guild.create_voice_channel("voice"), text]
    for party.channel in places:
        await party.deal(party.ana, party.ben, length=3)
    for party.channel in places:
        assert not party.table.over and "🏆" in await party.finish()


async def test_after_a_restart_the_same_buttons_play_on(party):
    await party.deal(party.ana, party.ben, cards="nKn")
    before = await party.move("Run", "Flip")
    await party.restart()
    assert (party.table.id, party.table.text) == (before.id, before.text)
    assert "🏆" in await party.finish() and len(party.messages) == 1


@pytest.mark.parametrize("guesses", [True, False])
async def test_how_to_play_has_only_what_holds_at_that_table(party, guesses):
    await party.lobby(party.ana, guesses=guesses)
    page = await party.press(party.ben, "How to play")
    assert ("🔮" in page) == guesses and "/bridge start" not in page
    anywhere = await party.command(party.ben, "rules", variant="classic")
    assert "🔮" in anywhere and "/bridge start" in anywhere


async def test_a_small_cup_is_taught_the_guesses_that_its_heats_have(party):
    await party.command(party.ana, "cup")
    assert "🔮" in await party.press(party.ben, "How to play")
