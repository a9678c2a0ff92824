import re

import pytest

from tests.support.decks import VARIANTS, seed_dealing
from tests.support.games import add_guest
from tests.support.stored import tables_holding
from tests.support.sweeps import quick_for


async def deal(party, cards, duel=False):
    party.next_seed = seed_dealing(cards, duel)
    return await party.press(party.ana, "Deal")


async def test_a_whole_party_plays_on_one_phone(party):
    await party.lobby(party.ana, length=3)
    await add_guest(party, party.ana, "Sam", points=True)
    await party.command(party.ana, "join", guest="  Kim  Lee ")
    assert "(host), **Sam**, **Kim Lee**" in party.table and "points for Sam" in party.table
    assert "Sam · with ana" in await party.press(party.ben, "More")
    table = await deal(party, "JJnnn")
    assert table.on_turn == "Sam" and "On ana's phone" in table
    assert "not in this game" in await party.press(party.ben, "Flip")

    table = await party.press(party.ana, "Flip")
    assert table.headline == "💥 1 point for Sam" and table.on_turn == "Kim Lee"
    assert await party.press(party.ana, "Flip") is None, "a fast second tap"
    assert party.table.text == table.text
    await party.restart()
    await party.wait(30)
    [reminder] = party.reminders
    assert "Kim Lee's turn" in reminder and reminder.stored.ping_user_ids == [party.ana.id]
    assert "1 sip for Kim Lee" in await party.press(party.ana, "Flip")
    await party.wait(1.2)
    end = await party.press(party.ana, "Run")
    assert "ana crosses" in end and "Wins tonight: 🥇 ana 1" in end
    assert "Nobody" in await party.command(party.ana, "stats"), "one user is no contest"

    lobby = await party.press(party.ana, "Next game", on=end)
    assert "**Sam**, **Kim Lee**" in lobby and "points for Sam" in lobby


@pytest.mark.parametrize(
    ("name", "reason"), [("x" * 21, "1 to 20"), ("\u200b ", "1 to 20"), ("BEN", "already a")]
)
async def test_a_guest_needs_a_fitting_name_and_a_seated_sponsor(party, name, reason):
    await party.lobby(party.ana, party.ben)
    assert reason in await party.command(party.ana, "join", guest=name)
    assert (await party.command(party.cy, "join", guest="Sam")).labels == ["Join"]
    assert "with" not in party.table


@pytest.mark.parametrize("name", ["@everyone <@1>", "[a](https://b.c)", "# **a**\n> b", "{name}"])
async def test_a_guests_name_stays_text(party, name):
    await party.lobby(party.ana, length=3)
    await party.command(party.ana, "join", guest=name)
    seen = [party.table, await deal(party, "nnn")]
    await party.wait(30)
    seen += [*party.reminders, await party.press(party.ana, "Run")]
    seen += [await party.press(party.ana, label) for label in ("Game log", "Recap")]
    for screen in seen:
        whole, shown = " ".join(name.split()), re.sub(r"\\|\u200b", "", screen.text)
        assert whole in shown or re.search(f"{re.escape(whole[:10])}.*…", shown)
        assert not re.search(r"@everyone|<@1>|//b|\[a\]|\*\*a\*|(?m:^[#>] )", screen.text)


async def test_guests_can_be_removed_and_leave_and_are_erased_with_their_sponsor(party):
    await party.lobby(party.ana, party.ben, party.cy, guesses=False)
    for name in ("Sam", "Kim"):
        await party.command(party.cy, "join", guest=name)
    assert not (await party.press(party.ben, "More")).menus
    panel = await party.press(party.cy, "More")
    await party.choose(party.cy, "Remove a guest or a bot", "Kim", on=panel)
    assert "**Kim**" not in party.table

    await deal(party, "JJK")
    await party.move("Flip", "Flip")
    await party.wait(2)
    await party.press(party.cy, "Flip")
    await party.press(party.cy, "Leave", await party.more(party.cy, "Leave"))
    assert "Sam (left) 3 sips" in party.table
    await party.press(party.cy, "Join")
    await party.command(party.cy, "join", guest="sam")
    assert "Sam 3 sips" in party.table
    await party.command(party.ana, "stop")
    await party.press(party.cy, "Erase", on=await party.command(party.cy, "forget"))
    for trace in ("Sam", "Kim", party.cy.id):
        assert await tables_holding(party.db, trace) == []
    assert "Sam" not in await party.command(party.ana, "night")


@pytest.mark.parametrize(
    "key",
    quick_for([key for key, variant in VARIANTS.items() if not variant.solo], "classic", "bus"),
)
async def test_someone_alone_plays_any_game_against_bots(party, key):
    await party.lobby(party.ana, variant=key)
    for _ in range(3):
        await party.more(party.ana, "Add a bot")
    assert "Add a bot" not in party.table.labels and "Bot C" in party.table
    await party.press(party.ana, "Deal")
    await party.restart()
    end = await party.finish()
    assert "🏆" in end.headline and not party.reminders
    assert "Time's up" not in await party.press(party.ana, "Game log")
    assert "Nobody" in await party.command(party.ana, "stats", board="sips")
    lobby = await party.press(party.ana, "Next game", on=end)
    assert all(bot in lobby for bot in ("The bot", "Bot B", "Bot C"))
    if VARIANTS[key].duel:
        assert not re.search(r"ana.*queue", lobby.text), "bots never duel each other"


async def test_a_bot_plays_one_card_at_a_time(party):
    await party.lobby(party.ana)
    await party.more(party.ana, "Add a bot")
    await deal(party, "nnn")
    for seconds, to_go in ((2.4, 10), (0.1, 9), (1.4, 9), (0.1, 8)):
        await party.wait(seconds)
        assert f"{to_go} cards to go" in party.table


@pytest.mark.parametrize("dealt", [False, True])
async def test_a_table_with_only_bots_left_ends(party, dealt):
    await party.lobby(party.ana)
    for _ in range(2):
        await party.more(party.ana, "Add a bot")
    if dealt:
        await party.press(party.ana, "Deal")
    await party.command(party.ana, "leave")
    assert party.table.over


async def test_a_game_with_two_users_counts_whoever_else_plays(party):
    await party.lobby(party.ana, party.ben, length=3)
    await party.more(party.ana, "Add a bot")
    await party.command(party.ana, "join", guest="Sam")
    await deal(party, "nnn")
    await party.move("Run")
    assert "ben · **1**" in await party.command(party.ana, "stats")
    board = await party.command(party.ana, "stats", board="sips")
    assert "ana · **1 sip**" in board and "Sam" not in board and "number 1 of 1" in board


async def test_a_friend_who_only_sits_down_does_not_make_a_bot_game_count(party):
    await party.lobby(party.ana, length=3)
    await party.more(party.ana, "Add a bot")
    await deal(party, "nnn")
    await party.press(party.ben, "Join")
    await party.finish()
    assert "Nobody" in await party.command(party.ana, "stats", board="sips")


async def test_resuming_on_a_bots_turn_reminds_nobody(party):
    await party.lobby(party.ana)
    await party.more(party.ana, "Add a bot")
    await party.press(party.ana, "Deal")
    await party.more(party.ana, "Pause")
    requests = len(party.env.http_requests)
    await party.press(party.ana, "Resume")
    assert len(party.env.http_requests) == requests + 1


async def test_the_table_names_the_sponsor_who_goes_before_their_guest(party):
    await party.lobby(party.ana, party.ben, party.cy)
    await party.command(party.ben, "join", guest="Sam")
    await party.press(party.ana, "Deal")
    await party.command(party.ana, "kick", player=party.ben)
    assert party.table.headline == "🚪 ana removes ben" and "Guest leaves" in party.table


async def test_kicking_a_queued_sponsor_does_not_beat_their_guest(party):
    await party.lobby(party.ben, variant="diamond", crossings=1)
    await party.command(party.ben, "join", guest="Sam")
    await party.press(party.ana, "Join")
    party.next_seed = seed_dealing("Jn.n..n.n", duel=True)
    await party.press(party.ben, "Deal")
    while not party.table.over:
        await party.wait(2)
        await party.send_id(party.ben, party.table.next_move, party.table)
    assert "Up next: Sam against ana" in party.table
    await party.press(party.ana, "Next game")
    party.next_seed = seed_dealing("J.......J", duel=True)
    await party.press(party.ana, "Deal")
    for player in (party.ben, party.ana):
        await party.press(player, "Flip")
    await party.command(party.mod, "kick", player=party.ben)
    assert "Stopped by mod" in party.table and "mod removes ben" in party.table


async def test_walking_out_with_ones_opponent_gives_no_win(party):
    await party.lobby(party.ana, variant="diamond")
    await party.command(party.ana, "join", guest="Sam")
    await deal(party, "J.......J", duel=True)
    for _ in range(2):
        await party.wait(2)
        await party.press(party.ana, "Flip")
    await party.command(party.ana, "leave")
    assert party.table.over and "🏆" not in party.table


async def test_up_next_names_the_pair_that_next_game_seats(party):
    await party.lobby(party.ana, variant="diamond", crossings=1)
    for _ in range(2):
        await party.more(party.ana, "Add a bot")
    party.next_seed = seed_dealing("Jn.n..n.n", duel=True)
    await party.press(party.ana, "Deal")
    pair = re.search(r"Up next: (.*) against (.*)", (await party.finish()).text).groups()
    lobby = await party.press(party.ana, "Next game")
    assert "ana" in pair and tuple(re.findall(r"[🔵🟠] \*\*(.*?)\*\*", lobby.text)) == pair


async def test_a_seated_guest_can_be_switched_to_points(party):
    await party.lobby(party.ana)
    await add_guest(party, party.ana, "Sam")
    await add_guest(party, party.ana, "sam", points=True)
    assert "points for Sam" in party.table and party.table.text.count("**Sam**") == 1


async def test_a_guest_who_was_taken_out_of_the_queue_may_come_back(party):
    await party.lobby(party.ana, party.cy, variant="diamond")
    await party.press(party.ana, "Deal")
    await party.press(party.ben, "Join")
    for _ in range(2):
        await party.command(party.ben, "join", guest="Sam")
        assert "Queue: ben and Sam" in party.table
        panel = await party.press(party.ben, "More")
        await party.choose(party.ben, "Remove a guest or a bot", "Sam", on=panel)
    assert "Queue: ben\n" in party.table


async def test_the_form_takes_several_names_and_says_why_any_is_not_added(party):
    await party.lobby(party.ana, party.ben)
    await add_guest(party, party.ana, "Sam, Kim Lee\n Lou,, sam, Sam,", points=True)
    assert "**ben**, **Sam**, **Kim Lee**, **Lou**\n" in party.table
    assert "points for Sam, Kim Lee and Lou" in party.table
    answer = await add_guest(party, party.ana, f"Ben, Max, {'*' * 21}")
    assert answer.private and "**Lou**, **Max**\n" in party.table and "Max" not in answer
    assert "**Ben**: There is already a **Ben**" in answer and "\\*…**: A guest's name" in answer
    assert "1 to 20" in await add_guest(party, party.ana, " , ")
    assert (await add_guest(party, party.ana, "ben, Max")).text.count("There is already") == 2
