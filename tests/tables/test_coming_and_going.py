import pytest

from tests.support.decks import VARIANTS
from tests.support.sweeps import quick_for


async def test_a_latecomer_takes_the_last_seat(party):
    await party.deal(party.ana, party.ben, party.cy, cards="JJ")
    assert "Next: cy, dee, ana" in await party.press(party.dee, "Join")
    await party.move("Flip", "Flip")
    assert party.active is party.dee


async def test_drinks_stay_with_their_owner_and_rejoining_gains_no_turn(party):
    await party.deal(party.ana, party.ben, party.cy, cards="KJ")
    await party.move("Flip")
    await party.more(party.ben, "Leave")
    assert "ben (left) 3 sips" in party.table
    assert "ben 3 sips" in await party.press(party.ben, "Join") and party.active is party.cy
    assert "ben 3 sips · cy 1 sip" in await party.move("Flip") and party.active is party.ana


async def test_leaving_and_rejoining_dodges_neither_the_card_nor_the_clock(party):
    await party.deal(party.ana, party.ben, party.cy, timer=30)
    await party.wait(25)
    await party.more(party.ben, "Leave")
    assert party.active is party.cy
    table = await party.press(party.ben, "Join")
    assert "ben is back, and still on turn" in table.text.replace("\n**", " ")
    await party.wait(5)
    assert "ben 2" in party.table


async def test_leaving_during_a_call_costs_the_plain_drink_and_the_turn(party):
    await party.deal(party.ana, party.ben, party.cy, double_down=True, cards="A")
    await party.move("Flip")
    await party.more(party.ben, "Leave")
    assert "ben 4 sips" in await party.press(party.ben, "Join") and party.active is party.cy


@pytest.mark.parametrize("dealt", [False, True])
async def test_a_kicked_player_cannot_rejoin(party, dealt):
    await (party.deal if dealt else party.lobby)(party.ana, party.ben, party.cy)
    assert "Only the host" in await party.command(party.cy, "kick", player=party.ben)
    assert "and then Leave" in await party.command(party.ana, "kick", player=party.ana)
    await party.command(party.mod, "kick", player=party.ben)
    assert "were removed" in await party.press(party.ben, "Join")
    if not dealt:
        await party.press(party.ana, "Deal")
    assert party.active is party.cy


async def test_the_hosts_role_passes_on_and_too_few_players_end_the_game(party):
    await party.deal(party.ana, party.ben, party.cy)
    await party.more(party.ana, "Leave")
    await party.press(party.ana, "Join")
    assert "the host, **ben**," in await party.command(party.ana, "stop")
    await party.command(party.ben, "kick", player=party.ana)
    question = await party.more(party.cy, "Leave")
    assert "game ends with no winner" in question and not party.table.over
    await party.press(party.cy, "Leave", on=question)
    assert "Too few players" in party.table and party.table.over


async def test_an_idle_player_gets_one_reminder_that_goes_when_they_move(party):
    table = await party.deal(party.ana, party.ben, cards="n")
    await party.wait(29)
    assert not party.reminders
    await party.wait(50)
    [reminder] = party.reminders
    assert str(table.id) in reminder and reminder.stored.ping_user_ids == [party.ben.id]
    assert not party.table.stored.ping_user_ids
    await party.move("Flip")
    assert not party.reminders


async def test_idle_turns_are_skipped_free_and_two_in_a_row_unseat(party):
    await party.deal(party.ana, party.ben, party.cy, cards="JJ")
    await party.wait(89)
    assert party.active is party.ben
    await party.wait(1)
    assert "ben is skipped" in party.table and "sip" not in party.table and not party.reminders
    await party.move("Flip", "Flip")
    await party.wait(90)
    assert "ben is away" in party.table and party.active is party.cy


async def test_a_press_clears_a_missed_turn(party):
    await party.deal(party.ana, party.ben, cards="JJJ")
    await party.wait(90)
    await party.move("Flip", "Flip", "Flip")
    await party.wait(90)
    assert party.active is party.ana


async def test_on_a_clock_the_reminder_comes_a_third_of_the_way_in(party):
    await party.deal(party.ana, party.ben, timer=60)
    await party.wait(19)
    assert not party.reminders
    await party.wait(1)
    assert len(party.reminders) == 1
    await party.wait(40)
    assert "Time's up" in party.table and not party.reminders


async def test_the_host_skips_others_but_never_themselves(party):
    await party.deal(party.ana, party.ben)
    assert "Only the host" in await party.command(party.ben, "skip")
    await party.wait(30)
    await party.command(party.ana, "skip")
    assert "own turn" in await party.command(party.ana, "skip")
    assert "mod skips ana" in await party.command(party.mod, "skip")
    assert party.active is party.ben and party.table.headline == "⏭️ mod skips ana"


async def test_pausing_ones_own_clock_keeps_only_what_was_left(party):
    before = await party.deal(party.ana, party.ben, timer=30)
    await party.wait(20)
    assert "Pause" not in (await party.press(party.cy, "More")).labels
    await party.more(party.ben, "Pause")
    table = party.table
    assert "Paused by ben" in table and "Flip" not in table.labels and not party.reminders
    assert "Resume first" in await party.press(party.ben, "Flip", on=before)
    await party.wait(800)
    await party.press(party.ben, "Resume")
    await party.wait(9)
    assert party.active is party.ben
    await party.wait(1)
    assert party.active is party.ana


async def test_a_pause_outlasts_a_leaver_and_a_restart_but_not_fifteen_minutes(party):
    await party.deal(party.ana, party.ben, party.cy, timer=30)
    await party.more(party.ben, "Pause")
    await party.more(party.ben, "Leave")
    await party.restart(downtime=100)
    await party.wait(899)
    assert "Resume" in party.table.labels
    await party.wait(20)
    assert "The pause is over" in party.table and party.active is party.cy


async def test_a_lobby_and_a_solo_player_are_waited_for_ten_minutes(party):
    await party.lobby(party.ana)
    await party.wait(500)
    await party.press(party.ben, "Join")
    await party.wait(599)
    assert "Deal" in party.table.labels
    await party.wait(1)
    assert "a long quiet" in party.table and party.table.labels == ["Next game"]
    await party.deal(party.ana, variant="solo")
    await party.wait(599)
    assert not party.table.over
    await party.wait(1)
    assert party.table.over


@pytest.mark.parametrize("key", quick_for(VARIANTS, "classic", "solo", "diamond"))
async def test_a_deserted_channel_frees_itself(party, key):
    players = [party.ana, party.ben, party.cy][: VARIANTS[key].max_players]
    await party.deal(*players, variant=key)
    await party.play_on()
    await party.more(party.ana, "Pause")
    await party.wait(30 * 60)
    assert party.table.over and not party.reminders
    assert not (await party.command(party.dee, "start")).private


async def test_hasty_skips_unseat_nobody(party):
    await party.deal(party.ana, party.ben, variant="diamond", cards="J")
    for _ in range(4):
        await party.command(party.mod, "skip")
    assert party.active is party.ana


async def test_the_end_screen_lists_a_leaver_who_owed_nothing(party):
    await party.deal(party.ana, party.ben)
    await party.command(party.ben, "leave")
    assert party.table.text.endswith("**ben (left)**")


async def test_a_leaver_cannot_overfill_the_next_game(party):
    guests = [party.member(f"guest{n}") for n in range(19)]
    await party.deal(party.ana, *guests)
    await party.more(guests[5], "Leave")
    await party.press(party.ben, "Join")
    await party.command(party.ana, "stop")
    assert "fill the table" in await party.press(guests[5], "Next game")


async def test_commands_say_what_they_did(party):
    await party.deal(party.ana, party.ben, variant="diamond")
    assert "cy joins the queue" in await party.command(party.cy, "join")
    assert "cy leaves" in await party.command(party.cy, "leave")
    await party.command(party.ana, "stop")
    await party.deal(party.ana, party.ben, double_down=True, cards="K")
    assert "or guess a colour" in await party.command(party.ben, "flip")
