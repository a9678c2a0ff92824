"""Whole parties in virtual time, with everyone there."""

import re
from collections import Counter

import pytest
from discord.utils import snowflake_time

from bot.store import places
from tests.support.decks import seed_dealing
from tests.support.friday import Friday

NO_HITS = "n" * 10


def minutes_left(screen):
    return int(re.search(r"about (\d+) minutes? to the final", screen.text)[1])


async def dealt(party, unit="sips"):
    """By name."""
    rows = await party.db.read(
        "SELECT name, SUM(amount) FROM penalties JOIN players USING (game_id, seat) "
        "WHERE unit = ? GROUP BY name",
        unit,
    )
    return dict(map(tuple, rows))


async def test_one_command_and_start_are_all_that_a_host_does(party):
    friday = Friday(party)
    assert "Across the Bridge · Round 1" in await friday.begin(guests=["Sam"], minutes=15)
    recap = await friday.finish(pace=4)
    *played, final = friday.tables
    assert all("Game log" in table.labels and not table.over for table in friday.tables)
    assert "Cross the Bridge · First to 1 crossing · Final" in final
    champion = re.search(r"🏆 \*\*(?:\S+ )?(\w+)", final.text)[1]
    assert recap.headline == f"👑 {champion} wins the party!" and f"🥇 **{champion}**" in recap
    assert (
        f"{len(played)} rounds · 4 players" in recap and party.attachment(recap)[:2] == b"\xff\xd8"
    )
    assert not [screen for screen in party.messages if "More" in screen.labels]

    wins = Counter(re.search(r"🏆 \*\*(?:\S+ )?(\w+)", t.text)[1] for t in friday.tables)
    night, board = await party.command(party.ana, "night"), await party.command(party.ana, "stats")
    assert f"{len(played) + 1} games" in night
    for name, count in wins.items():
        assert f"**{name}** · {count} win" in recap and f"**{name}** · {count} win" in night
        assert name == "Sam" or f"{name} · **{count}" in board
    assert max((await dealt(party)).values()) == 15
    assert "Deal" in (await friday.press(party.dee, "rematch", recap)).labels


async def test_a_break_tells_the_result_and_the_next_game_and_lasts_15_seconds(party):
    friday, party.next_seed = Friday(party), seed_dealing(NO_HITS)
    await friday.begin(only=["classic", "give_or_go"])
    between = await friday.play_round()
    assert between.headline == "🏆 ana wins round 1" and "🥇 **ana** · 1 win" in between
    assert "cy and ben each take **1 sip**" in between
    assert "Next: Give or Go\nSafe cards build a stake." in between
    await party.wait(14)
    await friday.press(party.dee, "join")
    await friday.press(party.cy, "leave")
    assert friday.in_a_break
    await party.wait(1)
    assert "Give or Go · Round 2" in friday.last and "Next: dee, ana" in friday.last


async def test_whoever_had_the_fewest_turns_goes_first(party):
    friday, party.next_seed = Friday(party), seed_dealing(NO_HITS)
    first = [(await friday.begin(only=["classic"])).on_turn]
    for _ in range(3):
        await friday.play_round()
        first.append((await friday.host_presses("go_on")).on_turn)
    assert first == ["ana", "ben", "cy", "ana"]


async def test_a_breaks_controls_are_the_hosts_and_ignore_an_extra_tap(party):
    friday = Friday(party)
    await friday.begin()
    between = await friday.play_round()
    for action in ("go_on", "pause_party", "final_now"):
        assert await friday.press(party.ana, action) is None
        assert "Only the host" in await friday.press(party.ben, action)
    assert friday.last.text == between.text
    await friday.host_presses("go_on")
    await friday.press(party.ana, "go_on", between)
    assert "That break is over" in await friday.press(party.ana, "final_now", between)
    await friday.play_round()
    await party.wait(2)
    await friday.press(party.ana, "go_on", between)
    assert friday.in_a_break and len(friday.tables) == 2


async def test_time_paused_or_offline_does_not_count(party):
    friday, party.next_seed = Friday(party), seed_dealing(NO_HITS)
    await friday.begin(only=["classic"])
    await friday.more(party.ana, "pause")
    await party.wait(600)
    await friday.press(party.ana, "resume")
    await party.restart(downtime=3600)
    assert minutes_left(await friday.play_round(pace=60)) == 29

    assert "Resumes" in await friday.host_presses("pause_party")
    await party.wait(800)
    await friday.press(party.ana, "resume_party")
    await party.restart(downtime=3600)
    await party.wait(14)
    assert friday.in_a_break
    await friday.sit_out_the_break()
    assert minutes_left(await friday.play_round(pace=50)) == 28


async def test_a_pause_runs_out(party):
    friday = Friday(party)
    await friday.begin()
    await friday.play_round()
    await friday.host_presses("pause_party")
    await party.wait(15 * 60)
    assert friday.playing and "Resume" not in friday.last.labels


async def breaks(party, friday):
    """How many minutes in each began, and how long it was."""
    began, found = snowflake_time(friday.last.id).timestamp(), []
    while not friday.over:
        screen = await friday.play_round(pace=20)
        at = snowflake_time(screen.id).timestamp()
        if friday.in_a_break:
            found.append(((at - began) / 60, round((screen.countdown - at) / 5) * 5, screen))
        await friday.sit_out_the_break()
    return found


@pytest.mark.long
async def test_about_every_15_minutes_the_break_is_for_water(party):
    friday = Friday(party)
    await friday.begin(only=["classic"], minutes=50)
    found = await breaks(party, friday)
    water = [(at, seconds) for at, seconds, screen in found if "Water break" in screen]
    assert [(at // 15, seconds) for at, seconds in water] == [(1, 120), (2, 120), (3, 120)]
    assert {seconds for _, seconds, screen in found if "Water break" not in screen} == {15}
    assert found[-2][0] < 50 <= found[-1][0] and "The final:" in found[-1][2]


@pytest.mark.long
async def test_with_another_unit_there_is_no_limit_and_no_talk_of_water(party):
    await party.command(party.admin, "settings", unit="push-ups")
    friday = Friday(party)
    seen = [await friday.open(only=["classic"], minutes=20)]
    await friday.press(party.ana, "start_party")
    found = await breaks(party, friday)
    assert {seconds for _, seconds, _ in found} == {15} and "There is no limit" in seen[0]
    seen += [*(screen for *_, screen in found), *party.messages]
    assert not re.search("(?i)water|sip", "".join(screen.text for screen in seen))
    assert max((await dealt(party, "push-ups")).values()) > 20 and not await dealt(party, "points")


async def test_the_lower_limit_holds_for_guests_too_and_leaving_does_not_lift_it(party):
    await party.command(party.ben, "me", limit=2)
    await party.command(party.cy, "me", limit=50)
    friday = Friday(party)
    await friday.begin(guests=["Sam"], limit=5, only=["classic"])
    for _ in range(5):
        between = await friday.play_round()
        await friday.press(party.cy, "leave")
        await friday.press(party.cy, "join")
        await friday.sit_out_the_break()
    assert await dealt(party) == {"ana": 5, "ben": 2, "cy": 5, "Sam": 5}
    assert re.search(r"At the limit, and now on points: .*Sam", between.text)
    await friday.play_round()
    assert re.search(r"costs \d point", (await friday.to_the_final()).text)


async def test_points_for_me_holds_at_once_and_for_a_guest(party):
    friday = Friday(party)
    await friday.begin(guests=["Sam"], only=["classic"])
    panel = await party.ana.click(party.channel.last_message, label="More")
    form = await party.ana.click(panel.response.message, label="Add a guest")
    await party.ana.submit_modal(form, {"name": "Sam", "dry": True})
    await friday.play_round()
    before = await dealt(party)
    await friday.press(party.ben, "dry")
    await friday.sit_out_the_break()
    await friday.play_round()
    after = await dealt(party)
    assert "Sam" not in after and after.get("ben") == before.get("ben") and after != before


@pytest.mark.parametrize("downtime", [0, 7200])
@pytest.mark.long
async def test_a_restart_after_every_step_changes_nothing(party, downtime):
    friday, party.next_seed = Friday(party), seed_dealing(NO_HITS)
    await friday.begin(only=["classic"])
    for step in (friday.play_round, friday.sit_out_the_break, friday.to_the_final, friday.finish):
        await party.restart(downtime)
        party.next_seed = None if step == friday.finish else party.next_seed
        await step()
    await party.restart(downtime)
    assert len(friday.tables) == 3 and "2 rounds" in friday.last
    assert "· 2 wins\n🥈" in friday.last and "** · 1 win\n▫️ **cy**" in friday.last


async def everything(db):
    tables = ("games", "players", "results", "penalties", "moves")
    return str([list(map(tuple, await db.read(f"SELECT * FROM {table}"))) for table in tables])


async def test_someone_who_has_left_can_be_forgotten_and_a_place_erased(party):
    secret = party.member("Zoltana")
    friday, party.next_seed = Friday(party, [secret, party.ana, party.ben]), seed_dealing(NO_HITS)
    await friday.begin(only=["classic"])
    await friday.play_round()
    await friday.sit_out_the_break()
    assert "still seated" in await party.command(secret, "forget")
    await party.command(secret, "leave")
    assert "erased" in await friday.agree(secret, await party.command(secret, "forget"))
    assert not re.search(f"Zoltana|{secret.id}", await everything(party.db))
    friday.host, party.next_seed = party.ana, None
    await friday.to_the_final()
    assert "**Someone** · 1 win" in await friday.finish()

    await places.set_erasure(party.db, party.guild.id, 1.0)
    await places.erase_if_due(party.db, party.guild.id, 2.0)
    assert await everything(party.db) == str([[]] * 5)


async def test_flips_on_one_clock_are_counted_once(party):
    friday, party.next_seed = Friday(party), seed_dealing(NO_HITS)
    await friday.begin(only=["speed"])
    assert minutes_left(await friday.play_round(pace=2.5)) == 30


async def test_going_on_from_a_pause_leaves_the_next_break_running(party):
    friday = Friday(party)
    await friday.begin(only=["classic"])
    await friday.play_round()
    await friday.host_presses("pause_party")
    await friday.host_presses("go_on")
    assert "Pause" in (await friday.play_round()).labels
    await party.wait(15)
    assert "Round 3" in friday.last


async def test_during_a_round_the_partys_own_panel_means_that_round(party):
    friday = Friday(party)
    await friday.begin(only=["bus"])
    above = friday.panels[0]
    assert "### Ride the Bus" in await friday.more(party.dee, "help", above)
    await friday.more(party.dee, "down", above)
    assert friday.playing and "Round 1" in party.screen(above)


async def test_the_host_can_cut_a_water_break_short(party):
    friday = Friday(party)
    await friday.begin(only=["classic"])
    while "Water break" not in await friday.play_round(pace=80):
        await friday.sit_out_the_break()
    await friday.host_presses("go_on")
    assert friday.playing and "Water break" not in await friday.play_round()
