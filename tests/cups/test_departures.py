"""Every way out of a cup shows on its bracket, and holds."""

import re

import pytest

from tests.support.cups import Cup, winner_of
from tests.support.screen import actions


async def idle_until_unseated(cup, heat, idler):
    """The others flip, and so never finish a long bridge."""
    while "(away)" not in await cup.settled():
        if cup.party.screen(heat).on_turn == idler.name:
            await cup.party.wait(90)
        else:
            await cup.play(cup.party.screen(heat), most_moves=1)


@pytest.mark.parametrize("way", ["heat's menu", "bracket's menu", "command"])
async def test_a_kick_holds_for_someone_who_had_lost_their_seat(party, way):
    cup = Cup(party, 4)
    await cup.begin(length=20)
    heat, idler = await cup.ready(cup.heats[0]), cup.people[2]
    await idle_until_unseated(cup, heat, idler)
    invitation = await cup.press(idler, "flip", party.screen(heat))
    assert "p3 (away)" in cup.bracket and invitation.labels == ["Join"]

    if way == "command":
        receipt = await party.command(cup.host, "kick", player=idler)
    else:
        on = party.screen(heat) if way == "heat's menu" else cup.bracket
        receipt = await party.kick_by_menu(cup.host, "p3", on)
    assert "p1 removes p3" in receipt and "p3 (removed)" in await cup.settled()
    assert "p1 removes p3" in party.screen(heat)
    assert "removed from this cup" in await cup.press(idler, "join", invitation)
    assert "removed from this cup" in await cup.press(idler, "flip", party.screen(heat))
    assert (await cup.press(idler, "bracket")).labels == ["Go to the cup"]
    await party.command(cup.host, "stop")
    await cup.settled()
    assert "You were removed" in await cup.press(idler, "rematch")


async def test_a_heat_obeys_a_kick_before_it_has_been_told(party):
    cup = Cup(party, 5)
    await cup.begin(length=20)
    heat = await cup.ready(cup.heats[0])
    await party.env.bot.app.scheduler.close()  # From here on, only presses are carried out.
    await party.command(party.mod, "kick", player=party.members[heat.on_turn])
    await cup.press(party.members[heat.on_turn], "flip", heat)
    assert party.screen(heat).headline == f"🚪 mod removes {heat.on_turn}"


async def test_someone_who_is_barred_guesses_in_no_heat(party):
    cup = Cup(party, 7)
    await cup.begin()
    first, second = cup.heats
    removed, table = cup.called(first)[0], await cup.ready(second)
    await party.command(party.mod, "kick", player=removed)
    assert "removed from this cup" in await cup.press(removed, "guess_few", table)


@pytest.mark.parametrize("bye", [False, True])
async def test_a_winner_or_a_bye_who_leaves_loses_their_tick_and_the_ending_says_so(party, bye):
    cup = Cup(party, 5 if bye else 4)
    await cup.begin(variant="diamond")
    if bye:
        await cup.play_round()
    first, *others = cup.heats
    if bye:
        name = re.search(r"\*\*(\w+)\*\* \(bye\)", cup.bracket.text)[1]
    else:
        name = winner_of(await cup.play(first))
    await party.command(party.members[name], "leave")
    assert re.search(rf"🚪 .*Heat.*: \*\*{name}\*\* \(left\)", (await cup.settled()).text)
    assert bye or "Nobody goes on" in party.screen(first)
    champion = winner_of(await cup.play(first if bye else others[0]))
    assert cup.bracket.headline == f"🏆 {champion} wins the cup!"
    assert f"Nobody else reached the final · **{name}** (left)" in cup.bracket


async def test_a_heat_is_called_in_plain_text_too_which_then_tells_a_no_show(party):
    cup = Cup(party, 4)
    *there, late = cup.people
    await party.command(late, "me", pings=False)
    await cup.begin()
    [heat], [call] = cup.heats, party.reminders
    assert set(call.stored.mention_user_ids) == {person.id for person in cup.people}
    assert "Press **Ready**" in call and call.text.endswith(f"/{heat.id})")
    await cup.ready(heat, there)
    await party.wait(60)
    assert "p4 (no-show)" in await cup.settled()
    assert party.screen(call).text == f"Missed the roll call, and out of the cup: <@{late.id}>"
    assert "Missed the roll call: p4" in party.screen(heat)
    assert "missed the roll call" in await cup.press(late, "flip", party.screen(heat))
    assert "missed the roll call" in await party.command(late, "leave")
    assert (await cup.press(late, "bracket")).labels == ["Go to the cup"]


async def test_a_call_that_everyone_answered_is_deleted(party):
    cup = Cup(party, 4)
    await cup.begin()
    await cup.ready(cup.heats[0])
    await cup.settled()
    assert not party.reminders


async def test_a_stopped_cup_says_so_in_its_heats_and_on_its_pages(party):
    cup = Cup(party, 7)
    await cup.begin()
    playing, called = await cup.ready(cup.heats[0]), cup.heats[1]
    assert "Stopped by p1" in await party.command(cup.host, "stop")
    await cup.settled()
    for heat in map(party.screen, (playing, called)):
        assert "Stopped by p1" in heat and "The whole cup is stopped" in heat
    page = await cup.press(cup.host, "bracket")
    assert page.text.count("🛑") == page.text.count("stopped") == 2 and "▶️" not in page


async def test_a_guest_keeps_their_place_when_their_sponsor_only_misses_turns(party):
    cup = Cup(party, 4)
    await cup.begin(guests=["Sam"], sponsor=cup.people[1], length=20)
    await idle_until_unseated(cup, await cup.ready(cup.heats[0]), cup.people[1])
    assert "p2 (away)" in cup.bracket and "Sam (" not in cup.bracket
    while cup.heats[0].on_turn == "Sam":
        await cup.play(cup.heats[0], most_moves=1)
    await party.wait(3)
    assert "Want it back?" in await cup.press(cup.people[1], "flip", cup.heats[0])


async def test_a_sponsor_is_not_told_that_they_are_out_when_only_their_guest_is(party):
    cup = Cup(party, 3)
    sponsor = cup.people[2]
    while not (cup.heats and "**Sam**" in cup.heats[0] and "**p3**" not in cup.heats[0]):
        await party.command(cup.host, "stop")
        await party.wait(20)
        await cup.begin(guests=["Sam"], sponsor=sponsor, variant="diamond")
    heat = cup.heats[0]
    await cup.ready(heat, [each for each in cup.called(heat) if each is not sponsor])
    await party.wait(60)
    assert "Sam (no-show)" in await cup.settled() and "roll call: Sam" in party.screen(heat)
    said = (screen for thread in cup.threads for screen in party.messages_in(thread))
    assert not any("out of the cup" in screen for screen in said)


async def test_the_hosts_role_passes_over_an_entrant_who_is_away(party):
    cup = Cup(party, 4)
    await cup.begin(length=20)
    await idle_until_unseated(cup, await cup.ready(cup.heats[0]), cup.people[1])
    assert "p3 is now the host" in await party.command(cup.host, "leave")


async def test_a_host_who_misses_the_roll_call_hands_over(party):
    cup = Cup(party, 4)
    await cup.begin(length=20)
    await cup.ready(cup.heats[0], cup.people[1:])
    await party.wait(60)
    for screen in (await cup.settled(), *cup.heats):
        assert "Stop" not in (await cup.press(cup.host, "more", screen)).labels
        assert "Stop" in (await cup.press(cup.people[1], "more", screen)).labels


async def test_someone_who_came_and_left_is_not_nobody(party):
    cup = Cup(party, 4)
    await cup.begin(variant="diamond")
    came, _ = cup.called(heat := cup.heats[0])
    await cup.ready(heat, [came])
    await party.command(came, "leave")
    await party.wait(61)
    assert "Too few players are left" in party.screen(heat)
    assert re.search(r"Heat 1.*no winner", (await cup.settled()).text)


async def test_the_last_one_in_a_heat_is_shown_as_away_if_a_missed_turn_costs_the_walkover(party):
    cup = Cup(party, 4)
    await cup.begin(length=20)
    idler = (await cup.ready(cup.heats[0])).on_turn
    await party.wait(90)
    for person in cup.people:
        if person.name != idler:
            await party.command(person, "leave")
    assert "no champion" in await cup.settled()
    assert f"{idler} (away)" in await cup.press(party.ana, "bracket")


async def test_the_last_entrants_who_leave_together_end_the_cup_with_no_champion(party):
    cup = Cup(party, 1)
    await cup.begin(guests=("Sam", "Kit", "Lou"), length=20)
    await cup.ready(cup.heats[0])
    question = await cup.more(cup.host, "leave")
    assert "no champion" in question
    assert "lobby" not in await party.press(cup.host, "Leave", question)
    assert "no champion" in await cup.settled() and not cup.heats
    page = await cup.press(party.ana, "bracket")
    assert page.text.count("(left)") == 4 and "stopped" not in page


async def test_a_question_from_the_sign_ups_is_asked_again_after_the_draw(party):
    cup = Cup(party, 5)
    await cup.sign_up()
    await party.command(cup.people[1], "join", guest="Sam")
    question = await cup.press(cup.people[1], "leave")
    await cup.press(cup.host, "start_cup")
    await cup.settled()
    again = await party.press(cup.people[1], "Leave", question)
    assert "done nothing yet" in again and "out of the cup" in again


async def test_a_heat_that_ends_before_it_could_be_posted_leaves_the_cup_going(party):
    cup = Cup(party, 8)
    cup.forbid_threads()
    await cup.begin(variant="diamond")
    first = await cup.ready(cup.heats[0])
    page = await cup.press(party.ana, "bracket")
    party.env.inject_error("POST", "/channels/*/messages", status=503, times=12)
    await party.press(party.mod, "Stop this heat", await cup.more(party.mod, "ask_stop", first))
    await party.wait(1)
    for name in re.search(r"Heat 2: (\w+), (\w+)", page.text).groups():
        await party.command(party.members[name], "leave")
    await party.wait(120)
    await cup.settled()
    assert not cup.over and cup.heats


async def test_without_threads_the_stop_command_asks_which(party):
    cup = Cup(party, 9)
    cup.forbid_threads()
    await cup.begin()
    assert "Only the host" in await party.command(cup.people[1], "stop")
    question = await party.command(cup.host, "stop")
    assert question.labels == ["Stop this heat", "Stop the cup", "Keep playing"]
    assert "Nobody goes on" in question and "no champion" in question and "Heat 1" in cup.heats[0]
    await party.press(cup.host, "Stop this heat", question)
    assert "no winner" in await cup.settled() and "Heat 2" in cup.heats[0]
    await party.press(cup.host, "Stop the cup", await party.command(cup.host, "stop"))
    assert "Stopped by p1" in await cup.settled() and not cup.heats


async def test_questions_in_a_cup_follow_a_deed_to_the_title(party):
    cup = Cup(party, 4)
    await cup.sign_up(variant="diamond")
    await party.command(cup.people[1], "join", guest="Sam")
    question = await cup.press(cup.people[1], "leave")
    assert "Guests who go too: Sam" in question and "5 of 64" in cup.bracket
    assert "Sam leaves\n🚪 p2 leaves" in await party.press(cup.people[1], "Leave", question)
    assert "p2 joins" in await party.command(cup.people[1], "join")
    await cup.press(cup.host, "start_cup")
    await cup.settled()

    first, second = cup.heats
    leaver, other = cup.called(first)
    question = await cup.more(leaver, "leave", await cup.ready(first))
    assert "out of the cup" in question and f"{other.name} goes on to the next" in question
    await cup.play(party.screen(first))
    await cup.play(second)
    one, two = cup.called(cup.heats[0])
    question = await cup.more(one, "leave", await cup.ready(cup.heats[0]))
    assert f"{two.name} wins the cup" in question and "forfeit" not in question
    await party.press(one, "Leave", question)
    assert f"{two.name} wins the cup" in await cup.settled() and "(left)" in cup.bracket


async def final_with_a_moderator_behind(cup):
    await cup.begin(variant="diamond", crossings=2)
    await cup.play_round()
    finalists, table = cup.called(cup.heats[0]), await cup.ready(cup.heats[0])
    while not (ahead := re.findall(r"(p\d) · ★", table.text)):
        table = await cup.play(table, most_moves=1)
    [behind] = [each for each in finalists if each.name not in ahead]
    cup.make_moderator(behind)
    return table, ahead[0], behind


async def test_a_finalist_who_stops_the_cup_while_behind_forfeits_the_title(party):
    table, ahead, behind = await final_with_a_moderator_behind(cup := Cup(party, 4))
    question = await cup.more(behind, "ask_stop")
    assert f"{ahead} wins by forfeit" in question and f"{ahead} wins the cup" in question
    await party.press(behind, question.labels[0], question)
    assert f"{ahead} wins the cup" in await cup.settled()
    assert f"{ahead} wins the cup" in party.screen(table)


async def test_a_finalist_who_kicks_the_leader_does_not_win(party):
    table, ahead, behind = await final_with_a_moderator_behind(cup := Cup(party, 4))
    panel = await cup.press(behind, "more", table)
    question = await party.choose(behind, "Kick someone", ahead, panel)
    assert f"{ahead} wins by forfeit" in question and "no champion" in question
    await party.press(behind, "Remove", question)
    assert "no champion" in (await cup.settled()).headline
    assert "wins by forfeit" in party.screen(table) and "no champion" in party.screen(table)


async def test_a_link_to_a_heat_has_an_ordinary_space(party):
    bracket = await Cup(party, 7).begin()
    assert any("[Heat 1](" in part.get("content", "") for part in bracket.parts)


@pytest.mark.long
@pytest.mark.parametrize("options", [{"variant": "diamond"}, {"length": 3}], ids=["duel", "line"])
async def test_the_pages_of_64_name_every_entrant_and_who_beat_whom(party, options):
    cup = Cup(party, 64, "von Vogelweid {:02}")
    await cup.begin(**options)
    heat = cup.heats[0]
    names = [f" {int(member.name[1:]):02}" for member in cup.called(heat)]
    await cup.play(heat)
    pages = [await cup.press(party.ana, "bracket")]
    while "Next" in pages[-1].labels:
        pages.append(await party.press(party.ana, "Next", pages[-1]))
    text = "\n".join(page.text for page in pages)
    assert sorted(re.findall(r"Vogelweid (\d+)", text)) == [f"{n:02}" for n in range(1, 65)]
    [line] = [line for line in text.splitlines() if "** beat " in line]
    assert all(name in line for name in names)
    assert "Go to your heat" in (await cup.press(cup.called(cup.heats[-1])[0], "bracket")).labels
    assert "bracket" in actions(cup.bracket)
