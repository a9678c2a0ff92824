"""What a large group reads, and what is kept out of its way."""

import re

import pytest

from tests.play.test_stats import win


@pytest.fixture
def ten(party):
    others = map(party.member, ("eve", "flo", "gus", "hal", "ida", "jo"))
    return [party.ana, party.ben, party.cy, party.dee, *others]


async def test_the_table_has_the_news_the_next_three_and_the_fresh_penalties(party, ten):
    await party.deal(*ten, cards="JJK", guesses=False)
    table = await party.move("Flip", "Flip", "Flip")
    said = [line for line in table.text.splitlines() if "\u200b" not in line]
    assert re.fullmatch(r"`K.` · \+3 cards", said.pop(2))
    assert said == [
        "-# Across the Bridge",
        "## 💥 dee takes 3 sips",
        "-# Before: cy 1 sip · ben 1 sip",
        "👉 **eve** · Your move",
        "-# Next: flo, gus, hal",
        "12 cards to go · 73% safe",
    ]
    assert "ana\nben · 1 sip\ncy · 1 sip\ndee · 3 sips\neve\n" in await party.press(ten[9], "More")


@pytest.mark.parametrize(("players", "shown"), [(4, True), (5, False)])
async def test_totals_are_on_the_table_up_to_four_players(party, ten, players, shown):
    await party.deal(*ten[:players], cards="K")
    assert ("Total: ben 3 sips" in await party.move("Flip")) == shown


@pytest.mark.parametrize("pictures", [True, False])
async def test_a_lone_safe_card_is_named_only_where_no_picture_shows_it(party, pictures):
    await party.command(party.admin, "settings", pictures=pictures)
    await party.deal(party.ana, party.ben, cards="n")
    assert ("`" in await party.move("Flip")) != pictures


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


async def test_long_names_are_cut_but_never_to_look_alike(party):
    names = ["Wolfgang Amadeus Müller", "Christopher Robin A", "Christopher Robin B"]
    await party.lobby(*(party.member(f"long{n}", name) for n, name in enumerate(names)))
    shown = re.findall(r"\*\*([^*]+…[^*]*)\*\*", party.table.text)
    assert [name[:7] for name in shown] == [name[:7] for name in names]
    assert [name[-1] for name in shown] == ["…", "A", "B"]
    assert "\n".join(names) in await party.press(party.ana, "More")


async def test_a_long_name_keeps_the_number_that_tells_it_from_its_twin(party):
    await party.lobby(party.ana)
    await party.command(party.ana, "join", guest="Bartholomew")
    lobby = await party.press(party.member("bart", "Bartholomew"), "Join")
    assert re.search(r"\*\*Bartholomew\*\*, \*\*Bart\w*…\(2\)\*\*", lobby.text)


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
