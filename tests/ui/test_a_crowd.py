"""What a large group reads, and what is kept out of its way."""

import re

import pytest

from bot.stats import recap as recap_page
from bot.stats.standings import Appearance, count_up
from bot.text.language import ENGLISH
from tests.support.evening import NAMES
from tests.support.games import win
from tests.support.tabletop import as_screen


@pytest.fixture
def ten(party):
    others = map(party.member, ("eve", "flo", "gus", "hal", "ida", "jo"))
    return [party.ana, party.ben, party.cy, party.dee, *others]


async def test_the_table_has_the_news_the_next_three_and_the_fresh_penalties(party, ten):
    await party.deal(*ten, cards="JJK", guesses=False)
    table = await party.move("Flip", "Flip", "Flip")
    said = table.text.splitlines()
    assert re.fullmatch(r"`K.` · \+3 cards", said.pop(2))
    assert said == [
        "-# Across the Bridge",
        "## 💥 3 sips for dee",
        "-# Before: cy 1 sip · ben 1 sip",
        "👉 **eve**",
        "-# Next: flo, gus, hal",
        "12 cards to go · 73% safe",
    ]
    assert "ana\nben · 1 sip\ncy · 1 sip\ndee · 3 sips\neve\n" in await party.press(ten[9], "More")


@pytest.mark.parametrize(("players", "shown"), [(4, True), (5, False)])
async def test_totals_are_on_the_table_up_to_four_players(party, ten, players, shown):
    await party.deal(*ten[:players], cards="K")
    assert ("Total: ben 3 sips" in await party.move("Flip")) == shown


async def test_four_with_long_names_all_see_their_totals_even_after_a_fifth_has_gone(party):
    friends = [party.member(name.lower(), name) for name in NAMES[:5]]
    await party.deal(*friends, cards="[JQKA]{5}", guesses=False)
    await party.move(*["Flip"] * 5)
    await party.command(friends[4], "leave")
    totals = " · ".join(rf"{name} \d sips?" for name in NAMES[:4])
    assert re.search(f"Total: {totals}\n", party.table.text)


async def test_the_end_screen_and_the_recap_list_twenty_by_their_whole_names(party):
    friends = [party.member(f"friend{n}", name) for n, name in enumerate(NAMES)]
    await party.deal(*friends, length=20)
    end = await party.finish()
    ranking = end.text[end.text.index("🏆 **") :].partition("Wins tonight")[0]
    recap = await party.press(friends[0], "Recap")
    for listed in (ranking, recap.text):
        assert [name for name in NAMES if name not in listed] == [] and "…" not in listed


async def test_a_paused_table_says_by_whom_until_it_resumes(party, ten):
    await party.deal(*ten[:9])
    await party.more(party.cy, "Pause")
    await party.press(ten[9], "Join")
    await party.restart()
    await party.command(party.dee, "leave")
    assert party.table.headline == "⏸️ Paused by cy" and "dee leaves" in party.table
    assert "Paused" not in await party.press(party.ana, "Resume")


async def test_the_end_screen_lists_each_player_once(party, ten):
    await party.deal(*ten, cards="Qnnnn", length=3)
    end = await party.move("Run", "Run")
    assert "Everyone else takes **1 sip**" in end
    assert end.text.endswith(
        "🏆 **cy**\n-# **1 sip**: ana, dee, eve, flo, gus, hal, ida, jo\n-# **3 sips**: ben\n"
        "-# Wins tonight: 🥇 cy 1"
    )


async def test_a_crowd_that_ties_gets_no_medal(party, ten):
    for winner in ten[1:5]:
        await win(party, winner, party.ana)
    recap = await party.command(party.ana, "night")
    assert recap.headline == "🤝 A tie at the top"
    assert not {*"🥇🥈🥉"} & {*recap.text, *party.table.text}
    await win(party, party.cy, party.ana)
    assert re.findall("[🥇🥈🥉].*", (await party.command(party.ana, "night")).text) == [
        "🥇 **cy** · 2 wins"
    ]


async def test_a_name_is_whole_up_to_sixteen_characters_everywhere_and_twins_stay_apart(party):
    names = ["WWWWWWWW_WWWWWWW", "Christopher Robin A", "Christopher Robin B", "wwwwwwww_wwwwwww"]
    shown = [names[0], "Christopher Rob…", "Christopher Rob… (2)", f"{names[3]} (2)"]
    friends = [party.member(f"long{n}", name) for n, name in enumerate(names)]
    await party.lobby(party.ana, *friends, guesses=False)
    screens = [party.table, await party.press(party.ana, "Deal")]
    screens.append(panel := await party.press(party.ana, "More"))
    assert [option["label"] for option in panel.menus["Kick someone"]["options"]] == shown
    assert f"Skip {names[0]}" in panel.labels
    await party.press(friends[0], "Flip")
    await party.command(party.ana, "stop")
    for screen in (*screens, party.table, await party.press(party.ana, "Recap")):
        assert all(name in screen.text.replace("\\", "") for name in shown), screen


@pytest.mark.parametrize("players", [3, 5])
async def test_a_call_in_long_words_keeps_its_clock_its_stakes_and_the_last_drink(party, players):
    names = ("Anna", "Jonas", "Katharina", "Lukas", "Mia")[:players]
    friends = [party.member(name.lower(), name) for name in names]
    await party.command(party.admin, "settings", unit="Liegestützsprung")
    await party.deal(*friends, variant="double_down", cards="KA")
    table = await party.move("Flip", "Take", "Flip")
    for words in ("Before: Jonas 3", "⏱️ Ends", "Right: 2", "Wrong: 8", "Next: "):
        assert words in table


async def test_leave_asks_only_where_it_would_end_the_game_and_stop_always(party):
    await party.deal(party.ana, party.ben, party.cy)
    await party.more(party.cy, "Leave")
    assert "cy leaves" in party.table
    for who, label in ((party.ben, "Leave"), (party.ana, "Stop")):
        question = await party.more(who, label)
        assert question.private and "Keep playing" in question.labels and not party.table.over
    await party.press(party.ana, "Stop", on=question)
    assert "Stopped by ana" in party.table


async def test_more_offers_a_silent_hosts_place_to_those_who_are_seated(party):
    await party.lobby(party.ana, party.ben)
    assert "Take over as host" not in (await party.press(party.ben, "More")).labels
    await party.wait(120)
    assert "Take over as host" not in (await party.press(party.cy, "More")).labels
    await party.more(party.ben, "Take over as host")
    assert "**ben** (host)" in party.table


async def test_the_forecast_keeps_to_a_limit(party):
    for who in (party.ana, party.ben):
        await party.command(who, "me", limit=2)
    await party.lobby(party.ana, party.ben, variant="diamond")
    assert re.search(r"· 2 sips \+ \d+ points each · \*\*light\*\*", party.table.text)
    await party.press(party.cy, "Join")
    assert re.search(r"\d\d sips each, or fewer for ana and ben", party.table.text)
    await party.command(party.ana, "me", dry=True)
    assert "each, or points for ana and fewer for ben" in party.table


def test_a_recap_counts_those_whom_a_message_has_no_room_for():
    figures = {"guess_points": 0, "seat": 0, "won": False, "luck": 0, "best_run": 0, "gambles": 0}
    night = count_up([Appearance(1, 0, f"friend{n}", "person", n, **figures) for n in range(500)])
    shown = as_screen(recap_page.recap(night, ENGLISH, pictures=False)).text
    assert shown.count("friend") > 150 and f"(+ {500 - shown.count('friend')} more)" in shown
