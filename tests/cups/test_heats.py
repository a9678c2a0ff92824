"""A cup from its draw to its champion."""

import re

import pytest
from simcord.actors import _component_interaction

from tests.support.cups import Cup, winner_of
from tests.support.decks import VARIANTS, shortest
from tests.support.screen import actions
from tests.support.sweeps import quick_for


@pytest.mark.parametrize(
    "key",
    quick_for([key for key, variant in VARIANTS.items() if not variant.solo], "classic", "diamond"),
)
async def test_heats_run_side_by_side_and_the_final_is_in_the_channel(party, key):
    duel = VARIANTS[key].duel
    cup = Cup(party, 4 if duel else 7)
    bracket = await cup.begin(variant=key, **shortest(VARIANTS[key]))
    heats = cup.heats
    assert [heat.stored.channel_id for heat in heats] == [thread.id for thread in cup.threads]
    assert [thread.type for thread in cup.threads] == [11, 11]
    assert sorted(p.name for heat in heats for p in cup.called(heat)) == [
        p.name for p in cup.people
    ]
    assert all(f"/{heat.stored.channel_id}/{heat.id})" in bracket for heat in heats)

    finalists = [winner_of(end) for end in await cup.play_round()]
    [final] = cup.heats
    assert final.stored.channel_id == party.channel.id and not cup.open_threads
    assert sorted(person.name for person in cup.called(final)) == sorted(finalists)
    assert all(f": **{name}**" in cup.bracket for name in finalists)

    champion = winner_of(await cup.play(final))
    assert cup.bracket.headline == f"🏆 {champion} wins the cup!" and cup.bracket.has_picture
    assert party.messages[-1].id == cup.bracket.id
    assert not party.env.bot.live_games


@pytest.mark.long
async def test_later_rounds_use_the_same_threads_and_the_bracket_comes_down_below_them(party):
    cup = Cup(party, 9)
    bracket = await cup.begin(variant="diamond")
    assert len(cup.open_threads) == 4 and party.messages[-1].id == bracket.id
    assert bracket.text.count("(bye)") == 1
    await cup.play_round()
    assert (len(cup.threads), len(cup.open_threads), len(cup.heats)) == (4, 2, 2)
    assert "9 players · 4 rounds" in await cup.finish()
    assert (len(cup.threads), len(cup.open_threads)) == (4, 0)


async def test_it_deals_after_a_minute_without_those_who_are_not_ready(party):
    cup = Cup(party, 4)
    await cup.begin()
    [heat] = cup.heats
    *there, late = cup.called(heat)
    await party.wait(30)
    assert (await cup.ready(heat, [*there, there[0]])).text.count("✅") == 3
    assert "not playing in this heat" in await cup.press(party.ana, "ready", heat)
    assert "pressed Ready" in await party.command(late, "flip")
    await party.wait(25)
    assert not party.screen(heat).on_turn
    await party.wait(5)
    assert party.screen(heat).on_turn and "playing" in cup.bracket
    assert "missed the roll call" in await cup.press(late, "ready", heat)
    assert "missed the roll call" in await party.command(late, "join")
    assert "no guest can be added" in await party.command(there[0], "join", guest="Sam")
    assert late.name not in await cup.play(party.screen(heat))


async def test_it_deals_once_the_last_absentee_has_left(party):
    cup = Cup(party, 4)
    await cup.begin()
    [heat] = cup.heats
    *there, late = cup.called(heat)
    await cup.ready(heat, there)
    question = await cup.more(late, "leave", heat)
    assert "out of the cup" in question
    await cup.press(late, "leave_now", question)
    await party.wait(1)
    assert party.screen(heat).on_turn


async def test_a_walkover_and_empty_heats_are_shown_and_make_no_title(party):
    cup = Cup(party, 9)
    await cup.begin()
    first, second, _ = cup.heats
    [alone, *_] = cup.called(first)
    await cup.ready(first, [alone])
    await party.wait(60)
    assert f"A walkover for {alone.name}" in party.screen(first)
    assert "Nobody came" in party.screen(second)
    end = await cup.settled()
    assert f"{alone.name} wins the cup" in end and "on no board" in end
    assert "Nobody else reached the final" in end
    first_round = await party.press(alone, "Previous", await cup.press(alone, "bracket"))
    assert first_round.text.count("nobody came") == 2 and first_round.text.count("(no-show)") == 8
    assert "`/bridge cup` begins one" in await party.command(alone, "stats", board="cups")
    assert not cup.open_threads


@pytest.mark.parametrize("threads", [True, False])
@pytest.mark.parametrize("dealt", [True, False])
async def test_a_cup_that_is_left_alone_ends(party, threads, dealt):
    cup = Cup(party, 7)
    if not threads:
        cup.forbid_threads()
    await cup.begin()
    for heat in cup.heats if dealt else ():
        await cup.ready(heat)
    for _ in range(40):
        await party.wait(30)
    assert "no champion" in cup.bracket and not cup.open_threads
    assert not party.env.bot.live_games
    assert "Deal" in (await party.command(party.ana, "start")).labels


async def test_without_the_permission_heats_take_turns_in_the_channel(party):
    cup = Cup(party, 9)
    cup.forbid_threads()
    assert "I lack **Create Public Threads**" in await cup.sign_up(length=3)
    await cup.press(cup.host, "start_cup")
    assert "one after another" in await cup.settled() and "to come: 2" in cup.bracket
    for name in ("Heat 1", "Heat 2", "Heat 3", "Final"):
        [heat] = cup.heats
        assert name in heat
        await cup.play(heat)
    assert "wins the cup" in cup.bracket and not cup.threads


async def test_a_permission_that_goes_in_mid_cup_costs_no_heat(party):
    cup = Cup(party, 8)
    await cup.begin(variant="diamond")
    *others, last = cup.heats
    for heat in others:
        await cup.play(heat)
    await cup.ready(last)
    cup.forbid_threads("send_messages_in_threads")
    await cup.play(party.screen(last))
    [heat] = cup.heats
    assert heat.stored.channel_id == party.channel.id and "Round 2 · Heat 1" in heat
    assert "I lack" in cup.bracket and "wins the cup" in await cup.finish()


async def test_a_stopped_heat_and_a_deleted_thread_send_nobody_on(party):
    cup = Cup(party, 9)
    await cup.begin(length=3)
    stopped, deleted, played = [await cup.ready(heat) for heat in cup.heats]
    [player] = [p for p in cup.people if p.name == stopped.on_turn]
    if player is not cup.host:
        assert not {"ask_stop", "pause"} & set(actions(await cup.press(player, "more", stopped)))
    question = await cup.more(cup.host, "ask_stop", stopped)
    assert "Nobody goes on" in question
    await cup.press(cup.host, "stop", question)
    assert "Nobody goes on" in party.screen(stopped)
    party.env.backend.delete_channel(deleted.stored.channel_id)
    winner = winner_of(await cup.play(played))
    assert cup.bracket.text.count("no winner") == 2 and f"{winner} wins the cup" in cup.bracket
    assert f"{winner} · **1**" in await party.command(party.ana, "stats", board="cups")


async def test_a_player_can_neither_pause_a_heat_nor_come_back_after_leaving(party):
    cup = Cup(party, 5)
    await cup.begin()
    table, player = await cup.ready(cup.heats[0]), cup.people[2]
    pause = actions(await cup.press(cup.host, "more", table))["pause"]
    assert "Only the host" in await party.send_id(player, pause, table)
    await cup.press(player, "leave_now", await cup.more(player, "leave", table))
    await cup.settled()
    assert "not playing in this heat" in await party.command(player, "join")
    assert f"{player.name} (left)" in cup.bracket


async def test_a_host_who_leaves_is_no_longer_in_charge_of_the_heats(party):
    cup = Cup(party, 7)
    await cup.begin()
    await party.command(cup.host, "leave")
    await cup.settled()
    for heat in cup.heats:
        assert "Stop" not in (await cup.press(cup.host, "more", heat)).labels
        panel = await cup.press(cup.people[1], "more", heat)
        assert "Stop" in panel.labels and "Host: p2" in panel


async def test_a_host_who_is_out_can_be_removed(party):
    cup = Cup(party, 6)
    await cup.begin(variant="diamond")
    heat = next(heat for heat in cup.heats if cup.host in cup.called(heat))
    await party.press(cup.host, "Stop this heat", await cup.more(cup.host, "ask_stop", heat))
    await cup.settled()
    assert "Stop" in (await cup.press(cup.host, "more")).labels
    await party.command(party.mod, "kick", player=cup.host)
    await cup.settled()
    for screen in (cup.bracket, *cup.heats):
        assert "Stop" not in (await cup.press(cup.host, "more", screen)).labels


async def test_the_thread_of_a_finished_heat_leads_back_to_the_cup(party):
    cup = Cup(party, 7)
    await cup.begin(length=3)
    winner = party.members[winner_of(await cup.play(cup.heats[0]))]
    party.channel = cup.channel.threads[0]
    for command in ("stop", "flip", "join", "start", "cup"):
        assert (await party.command(cup.host, command)).labels == ["Go to the cup"]
    assert f"{winner.name} leaves" in await party.command(winner, "leave")
    assert "(walkover)" in await cup.finish()


async def test_where_the_bot_may_post_only_in_threads_it_uses_none(party):
    cup = Cup(party, 7)
    cup.forbid_threads("send_messages")
    assert "I lack **Send Messages** here" in await cup.begin(length=3)
    assert "wins the cup" in await cup.finish() and not cup.threads


async def test_a_cup_in_a_thread_that_stays_locked_ends(party):
    cup = Cup(party, 4)
    thread = party.env.backend.create_thread(party.channel.id, "games", party.ana.id)
    [party.channel] = [cup.channel] = party.channel.threads
    await cup.begin()
    party.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    for _ in range(40):
        await party.wait(60)
    assert not party.env.bot.live_games


async def test_the_host_or_a_moderator_stops_the_cup_with_its_heats(party):
    cup = Cup(party, 7)
    await cup.begin()
    playing, called = await cup.ready(cup.heats[0]), cup.heats[1]
    assert "Only the host" in await party.command(cup.people[1], "stop")
    await cup.press(party.mod, "stop", await cup.more(party.mod, "ask_stop"))
    assert "Stopped by mod" in await cup.settled()
    assert all("stopped" in party.screen(heat) for heat in (playing, called))
    assert not cup.open_threads and not party.env.bot.live_games


@pytest.mark.parametrize("dealt", [True, False])
async def test_an_entrant_who_is_removed_leaves_their_heat_to_the_other(party, dealt):
    cup = Cup(party, 6)
    await cup.begin(variant="diamond")
    heat = next(heat for heat in cup.heats if cup.host not in cup.called(heat))
    removed, other = cup.called(heat)
    await cup.ready(heat, [removed, other] if dealt else [other])
    assert "Only the host" in await party.command(other, "kick", player=removed)
    assert "Go to the cup" in await party.command(cup.host, "kick", player=removed)
    await party.wait(1)
    assert f"**{other.name}** (walkover)" in await cup.settled()
    assert f"{other.name} goes on" in party.screen(heat)


async def test_a_kick_from_a_cup_holds_in_the_next_game(party):
    cup = Cup(party, 5)
    await cup.begin(length=3)
    _, removed, friend, *_ = cup.people
    await party.command(cup.host, "kick", player=removed)
    await party.command(cup.host, "stop")
    await party.wait(1)
    await cup.settled()
    assert "You were removed" in await cup.press(removed, "rematch")
    lobby = await cup.press(friend, "rematch")
    assert "3-card bridge" in lobby and friend.name in lobby and cup.host.name not in lobby
    assert "You were removed" in await cup.press(removed, "join", lobby)
    await cup.press(cup.host, "join", lobby)
    await cup.press(friend, "deal", lobby)
    assert "3 cards to go" in party.screen(lobby)


async def test_a_winner_who_leaves_between_rounds_is_not_waited_for(party):
    cup = Cup(party, 9)
    await cup.begin(length=3)
    first, *others = cup.heats
    leaver = party.members[winner_of(await cup.play(first))]
    await party.command(leaver, "leave")
    finalists = {winner_of(await cup.play(heat)) for heat in others}
    assert {person.name for person in cup.called(cup.heats[0])} == finalists


@pytest.mark.long
async def test_a_guest_never_plays_while_their_sponsor_plays_elsewhere(party):
    cup = Cup(party, 4)
    await cup.sign_up(variant="diamond")
    for guest in ("Sam", "Kit", "Max", "Lou"):
        await party.command(cup.host, "join", guest=guest)
    await cup.press(cup.host, "start_cup")
    assert "to come" in await cup.settled()
    alone = 0
    while heats := cup.heats:
        assert sum(cup.host in cup.called(heat) for heat in heats) <= 1
        alone += "with p1" in heats[0] and "**p1**" not in heats[0]
        await cup.play(heats[0])
    assert alone and "wins the cup" in cup.bracket


async def test_those_who_are_out_can_guess_and_find_their_way(party):
    cup = Cup(party, 7)
    await cup.begin(length=3)
    first, second = cup.heats
    playing, end = cup.called(second)[0], await cup.play(first)
    out = next(person for person in cup.called(first) if person.name != winner_of(end))
    assert end.buttons[-1]["url"].endswith(f"/{party.channel.id}") and not end.over
    table = await cup.ready(second)
    await cup.press(out, "guess_few", table)
    await party.wait(2)
    assert "`1–2` p1" in party.screen(table)
    assert (await cup.press(out, "bracket", table)).labels == ["Go to the cup"]
    assert (await cup.press(playing, "bracket")).buttons[0]["url"].endswith(f"/{table.id}")
    await cup.play(table)
    page = await cup.press(out, "bracket")
    assert "Final" in page and "Heat 2" in await party.press(out, "Previous", page)


async def test_a_limit_and_dry_mode_hold_across_heats(party):
    cup = Cup(party, 8)
    for number, person in enumerate(cup.people):
        await party.command(person, "me", **{"dry": True} if number % 2 else {"limit": 2})
    await cup.begin(variant="diamond")
    await cup.finish()
    board = await party.command(party.ana, "stats", board="sips")
    taken = dict(re.findall(r"p(\d) · \*\*(.*?)\*\*", board.text))
    assert len(taken) == 8 and any("sips + " in amount for amount in taken.values())
    for number, amount in taken.items():
        sips = sum(map(int, re.findall(r"(\d+) sip", amount)))
        assert sips <= (2 if int(number) % 2 else 0)


async def test_a_guest_who_switches_to_points_in_a_heat_keeps_them(party):
    cup = Cup(party, 1)
    await cup.sign_up(variant="diamond")
    for guest in ("Sam", "Kit", "Max"):
        await party.command(cup.host, "join", guest=guest)
    await cup.press(cup.host, "start_cup")
    for _ in range(2):
        await cup.settled()
        [heat] = cup.heats
        for guest in re.findall(r"(\w+)\*\* · with", heat.text):
            panel = await cup.press(cup.host, "more", heat)
            form = await _component_interaction(
                cup.host,
                panel.stored,
                {"custom_id": actions(panel)["ask_guest"], "component_type": 2},
            )
            await cup.host.submit_modal(form, {"name": guest, "dry": True})
        await cup.play(party.screen(heat))
    totals = re.findall(
        r"(?:Sam|Kit|Max)\*\* · [★☆] · \d+ (\w+)", (await cup.play(cup.heats[0])).text
    )
    assert totals and set(totals) <= {"point", "points"}


async def test_a_deleted_bracket_comes_back(party):
    cup = Cup(party, 7)
    bracket = await cup.begin(length=3)
    party.env.backend.delete_message(party.channel.id, bracket.id)
    await cup.play(cup.heats[0])
    await party.wait(2)
    assert cup.bracket.id > bracket.id and "✅" in cup.bracket


async def test_a_restart_at_every_step_opens_no_heat_twice(party):
    cup = Cup(party, 5)
    await cup.begin(variant="diamond")
    while heats := [heat.id for heat in cup.heats]:
        await party.restart(downtime=300)
        await cup.settled()
        assert [heat.id for heat in cup.heats] == heats
        await cup.play(cup.heats[0])
    assert "wins the cup" in cup.bracket
    assert await party.db.read("SELECT COUNT(*) FROM games WHERE parent_id > 0") == [(4,)]


async def test_a_result_that_the_bracket_missed_in_a_crash_still_counts(party):
    cup = Cup(party, 4)
    await cup.begin(length=3)
    table = await cup.ready(cup.heats[0])
    await party.env.bot.app.scheduler.close()  # From here on, only presses are carried out.
    champion = winner_of(await cup.play(table))
    assert "playing" in cup.bracket
    await party.restart()
    assert f"{champion} wins the cup" in await cup.settled()


async def test_stopping_cannot_undo_a_final_that_is_won(party):
    cup = Cup(party, 4)
    await cup.begin(length=3)
    table, question = await cup.ready(cup.heats[0]), await cup.more(cup.host, "ask_stop")
    await party.env.bot.app.scheduler.close()
    champion = winner_of(await cup.play(table))
    assert "That cup is over" in await cup.press(cup.host, "stop", question)
    await party.restart()
    assert f"{champion} wins the cup" in await cup.settled()


async def test_a_heat_that_cannot_be_read_sends_nobody_on(party):
    cup = Cup(party, 7)
    await cup.begin(length=3)
    first, second = cup.heats
    damage = "UPDATE games SET state = '{' WHERE channel_id = ?", (first.stored.channel_id,)
    await party.db.write([damage])
    await party.restart()
    winner = winner_of(await cup.play(second))
    assert "no winner" in cup.bracket and f"{winner} wins the cup" in cup.bracket


THREESOME = """
from bot.cog import VariantCog
from bot.rules.line import LineRules
from bot.rules.variant import Options, Variant

class Threesome(VariantCog):
    variant = Variant("three", "Three", "-", "-", LineRules, (), Options(length=3), 3, 4)
"""


async def test_a_cogs_game_sets_the_size_of_heats_and_bots_make_up_its_numbers(party, install_cog):
    install_cog("threesome", THREESOME)
    await party.restart()
    await party.env.bot.tree.sync()
    cup = Cup(party, 5)
    await cup.begin(variant="three")
    assert [len(cup.called(heat)) for heat in cup.heats] == [3, 2]
    full, short = [await cup.ready(heat) for heat in cup.heats]
    assert "The bot" in short and "The bot" not in full


async def test_a_heat_is_played_by_a_process_that_last_saw_its_cup_before_the_draw(party):
    cup, tables = Cup(party, 4), party.env.bot.app.tables
    await party.command(cup.host, "cup", length=3)
    for person in cup.people[1:]:
        await party.press(person, "Join")
    before_the_draw = await tables.in_channel(party.channel.id)
    await party.press(cup.host, "Start")
    tables._keep(before_the_draw)  # As in a deploy, where the other process took that press.
    assert "wins the cup" in await cup.finish()
