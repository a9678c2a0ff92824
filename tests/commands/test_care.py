"""Nobody is told of sips that are not theirs, and nothing is ever reworded."""

import asyncio

import pytest

from bot.tables import turns
from bot.tables.access import MAX_NAMES
from bot.tables.seat import User
from tests.support.decks import VARIANTS, seed_dealing
from tests.support.sweeps import quick_for


async def king(party, host, player):
    """A game in a new channel, where `player` is about to turn a king."""
    party.channel = party.guild.create_text_channel("another")
    return await party.deal(host, player, cards="K")


@pytest.mark.parametrize("key", quick_for(VARIANTS, "double_down", "diamond", "kings"))
@pytest.mark.parametrize("wish", [{"dry": True}, {"limit": 3}])
async def test_someone_on_points_is_never_told_of_sips(party, key, wish):
    players = [party.ana, party.ben][: VARIANTS[key].min_players]
    for player in players:
        await party.command(player, "me", **wish)
        if "limit" in wish:
            await king(party, party.cy, player)
            await party.move("Flip")
    party.channel = party.guild.create_text_channel("dry")

    await party.lobby(*players, variant=key)
    seen = [party.table, await party.command(party.ana, "rules")]
    if "Deal" in party.table.labels:
        seen.append(await party.press(party.ana, "Deal"))
    while "💥" not in party.table.headline:
        await party.play_on()
        seen.append(party.table)
    await party.command(party.ana, "stop")
    seen += [party.table, await party.press(party.ana, "Game log")]
    for player in players:
        seen.append(await party.command(player, "stats", player=player, variant=key))
    seen.append(await party.command(party.ana, "stats", board="sips", variant=key))
    for screen in seen:
        assert not any(word in screen.text.lower() for word in ("sip", "drink")), screen
    assert "point" in seen[1] and "point" in seen[-1]
    assert "point" in seen[0] or VARIANTS[key].solo, "a lobby has a forecast"
    assert not {*"🥇🥈🥉"} & {*seen[-1].text}


async def test_points_for_me_is_one_tap_and_can_be_undone(party):
    await party.lobby(party.ana, party.ben)
    answer = await party.press(party.ben, "Points for me")
    assert answer.private and "sips each, or points for ben" in party.table
    await party.press(party.ben, "Undo", on=answer)
    assert "points" not in party.table
    party.next_seed = seed_dealing("K")
    await party.press(party.ana, "Deal")
    await party.more(party.ben, "Points for me")
    assert "3 points for ben" in await party.move("Flip")


async def test_a_limit_counts_games_that_are_still_running(party):
    await party.command(party.ben, "me", limit=3)
    await king(party, party.ana, party.ben)
    first = party.channel
    await king(party, party.cy, party.ben)
    assert "3 sips for ben" in await party.move("Flip")
    party.channel = first
    assert "3 points for ben" in await party.move("Flip")


async def test_two_games_cannot_spend_one_limit_at_the_same_moment(party):
    await party.command(party.ben, "me", limit=3)
    tables = [await king(party, host, party.ben) for host in (party.ana, party.cy)]
    ids = [int(table.next_move.split(":")[1]) for table in tables]
    note, ben = party.env.bot.app.tables.note, User(party.ben.id, "ben")
    with party.env._bot_scope():
        await asyncio.gather(*(note(game, turns.play, ben, "flip") for game in ids))
    dealt = await party.db.read("SELECT unit, amount FROM penalties ORDER BY unit")
    assert dealt == [("points", 3), ("sips", 3)]


async def test_points_for_me_holds_when_it_is_pressed_during_a_commit(party, monkeypatch):
    await party.deal(party.ana, party.ben, party.cy, cards="nK")
    panel, write = await party.press(party.ben, "More"), party.db.write
    switched = asyncio.Event()

    async def slow_disk(statements, meanwhile=None):
        statements = list(statements)
        if "moves" in statements[0][0]:
            await party.env.external_wait(switched.wait(), reason="the disk")
        await write(statements)

    monkeypatch.setattr(type(party.db), "write", staticmethod(slow_disk))
    await party.press(party.dee, "Join")
    await party.press(party.ben, "Points for me", on=panel)
    switched.set()
    assert "3 points for ben" in await party.move("Flip", "Flip")


async def test_a_dry_player_who_joins_a_table_of_a_hundred_names_takes_points(party):
    await party.command(party.cy, "me", dry=True)
    await party.deal(party.ana, party.ben, cards="JK", guesses=True)
    for number in range(MAX_NAMES - 2):
        await party.press(party.member(f"onlooker{number}"), "1–2")
    await party.press(party.cy, "Join")
    assert "3 points for cy" in await party.move("Flip", "Flip")


async def test_points_do_not_use_up_a_limit(party):
    await party.command(party.ben, "me", limit=3, dry=True)
    await king(party, party.ana, party.ben)
    assert "3 points for ben" in await party.move("Flip")
    await party.command(party.ben, "me", dry=False)
    await king(party, party.ana, party.ben)
    assert "3 sips for ben" in await party.move("Flip")


async def test_a_new_unit_or_preference_rewords_nothing(party):
    await party.deal(party.ana, party.ben, cards="KJQ")
    await party.move("Flip")
    await party.command(party.admin, "settings", unit="push-ups")
    await party.command(party.ben, "me", dry=True)
    await party.restart()
    table = await party.move("Flip", "Flip")
    assert "Before: ana 1 push-up · ben 3 sips\n" in table
    assert "Total: ana 1 push-up · ben 3 sips + 2 points" in table
    await party.command(party.ana, "stop")
    end = party.table

    await party.command(party.admin, "settings", unit="shot")
    await party.command(party.ben, "me", dry=False)
    log = await party.press(party.ana, "Game log", on=end)
    assert all(f"**{words}**" in log for words in ("3 sips", "1 push-up", "2 points"))
    board = await party.command(party.ana, "stats", board="sips")
    assert "ben · **3 sips + 2 points**" in board and "ana · **1 push-up**" in board
    assert "**3 sips + 2 points**" in await party.command(party.ana, "stats", player=party.ben)
    assert (await party.command(party.ana, "table")).text == end.text


async def test_a_range_of_costs_reads_rightly_near_a_limit(party):
    await party.command(party.ana, "me", limit=3)
    table = await party.deal(party.ana, party.ben, variant="royal_decree", cards="n")
    assert "a hit costs 2 sips to 3 sips + 2 points" in table


async def test_points_are_offered_once_a_night_past_twenty_sips(party):
    async def offers(kings):
        found = []
        for _ in range(kings):
            await king(party, party.ana, party.ben)
            answer = await party.press(party.ben, "Flip")
            found.append(answer if answer.private else None)
        return found

    *quiet, offer, after = await offers(8)
    assert quiet == [None] * 6 and after is None and "20 sips" in offer
    await party.wait(13 * 3600)
    *quiet, offer = await offers(7)
    assert quiet == [None] * 6
    await party.press(party.ben, "Points for me", on=offer)
    await king(party, party.ana, party.ben)
    assert "3 points for ben" in await party.move("Flip")


async def test_the_offer_counts_games_that_run_side_by_side(party):
    channels = []
    for _ in range(7):
        await king(party, party.ana, party.ben)
        channels.append(party.channel)
    answers = [(await party.press(party.ben, "Flip")).private for party.channel in channels]
    assert answers == [False] * 6 + [True]


async def test_someone_who_set_a_limit_is_offered_nothing(party):
    await party.command(party.ben, "me", limit=50)
    for _ in range(8):
        await king(party, party.ana, party.ben)
        assert not (await party.press(party.ben, "Flip")).private


async def test_settings_show_both_forms_of_a_unit_and_when_an_idle_time_applies(party):
    page = await party.command(party.admin, "settings", unit="mouse")
    assert "1 mouse, 2 mouses**" in page and "unit:penny/pennies" in page
    assert "1 mouse, 2 mice" in await party.command(party.admin, "settings", unit="mouse/mice")
    await party.deal(party.ana, party.ben, party.cy)
    assert "from the next turn" in await party.command(party.admin, "settings", idle=20)
    await party.wait(89)
    assert party.active is party.ben
    await party.wait(21)
    assert party.active is party.ana


async def test_erasing_can_be_cancelled_and_redraws_a_running_table(party):
    await party.deal(party.ana, party.ben, party.cy, cards="K")
    await party.move("Flip")
    await party.more(party.ben, "Leave")
    asking = await party.command(party.ben, "forget")
    assert "already posted stay" in asking
    assert "Nothing was changed" in await party.press(party.ben, "Cancel", on=asking)
    assert "ben" in party.table
    await party.press(party.ben, "Erase", on=await party.command(party.ben, "forget"))
    assert "ben" not in party.table and "Someone (left) 3 sips" in party.table


@pytest.mark.parametrize(
    ("limit", "told", "dealt"),
    [(3, "so tonight your penalties stay points", "1 point"), (9, "limit of 9 sips", "1 sip")],
)
async def test_undo_says_that_a_limit_still_applies(party, limit, told, dealt):
    await party.command(party.ben, "me", limit=limit)
    await party.deal(party.ana, party.ben, cards="KJJ")
    await party.move("Flip", "Flip")
    done = await party.more(party.ben, "Points for me")
    assert told in await party.press(party.ben, "Undo", on=done)
    assert f"{dealt} for ben" in await party.move("Flip")


async def test_a_new_unit_language_or_picture_setting_redraws_the_open_tables(party):
    await party.command(party.admin, "settings", unit="points")
    await party.lobby(party.ana, party.ben)
    lobby, party.channel = party.table, party.guild.create_text_channel("other")
    table = await party.deal(party.cy, party.dee, variant="diamond")
    assert "points each" in lobby and "costs 1 point" in table
    await party.command(party.admin, "settings", unit="shots")
    assert "shots each" in party.screen(lobby) and "costs 1 shot" in party.screen(table)
    await party.command(party.admin, "settings", language="de")
    assert "Austeilen" in party.screen(lobby).labels and party.screen(table).has_picture
    await party.command(party.admin, "settings", pictures=False)
    assert not party.screen(table).has_picture
