import pytest


def guessing(screen):
    return screen.labels[-3:] == ["0", "1–2", "3+"]


@pytest.mark.parametrize(
    ("players", "options", "on"),
    [
        (4, {}, False),
        (5, {}, True),
        (2, {"guesses": True}, True),
        (5, {"guesses": False}, False),
        (5, {"timer": 30}, False),
    ],
)
async def test_guesses_are_usual_from_five_players_and_never_on_a_clock(
    party, players, options, on
):
    five = [party.ana, party.ben, party.cy, party.dee, party.mod]
    assert guessing(await party.deal(*five[:players], **options)) == on


async def test_the_lobbys_menu_switches_them_and_a_clock_refuses_them(party):
    assert "no guesses against the clock" in await party.command(
        party.ana, "start", variant="speed", guesses=True
    )
    await party.lobby(party.ana, party.ben)
    assert "· Guesses" in await party.choose(party.ana, "Change a house rule", "Guesses")
    assert "Guesses" not in await party.choose(party.ana, "Game", "Speed Bridge")
    await party.choose(party.ana, "Game", "Cross the Bridge")
    assert guessing(await party.press(party.ana, "Deal"))


async def test_a_turns_question_is_settled_once_and_costs_nothing(party):
    ana, ben, cy, dee = party.ana, party.ben, party.cy, party.dee
    first = await party.deal(ana, ben, cy, cards="nKJJJ", guesses=True)
    assert "Safe cards for **ben**?" in first
    assert "about you" in await party.press(ben, "0")
    for who, answer in ((ana, "0"), (cy, "3+"), (dee, "1–2"), (ana, "1–2")):
        await party.press(who, answer)
    await party.wait(2)
    assert party.table.rows == first.rows and "`1–2` ana and dee\n-# `3+` cy" in party.table

    await party.restart()
    table = await party.press(ben, "Flip", on=first)
    assert "for **cy**?" in table and table.rows[-1] == ["0", "1–2", "3+"]
    assert "Too late" in await party.press(cy, "1–2", on=first)
    await party.press(dee, "0")
    assert "ben: 1–2 · Right: dee and ana" in await party.move("Flip")
    assert "cy: 0 · Right: dee" in await party.move("Flip")
    await party.press(ben, "3+")
    assert "ana: 0 · nobody was right" in await party.move("Flip")

    await party.command(ana, "stop")
    assert "Right guesses: dee 2 · ana 1" in party.table and party.table.text.count("dee") == 1
    log = await party.press(ana, "Game log")
    record = party.attachment(log)
    assert "dee" not in log and not any(word in record for word in (b"right", b"guess", b"answer"))
    recap = await party.press(ana, "Recap")
    assert "**dee**\n-# Best guesser · 2 right guesses" in recap and recap.text.count("dee") == 1


@pytest.mark.parametrize(
    ("cards", "options", "answer"),
    [
        ("K", {}, "0"),
        ("nK", {}, "1–2"),
        ("nnK", {}, "1–2"),
        ("nnnK", {}, "3+"),
        ("nnK", {"variant": "double_down"}, "1–2"),
    ],
)
async def test_the_answer_is_the_number_of_safe_cards_before_the_hit(party, cards, options, answer):
    await party.deal(party.ana, party.ben, cards=cards, guesses=True, **options)
    await party.press(party.ana, answer)
    assert f"ben: {answer} · Right: ana" in await party.move("Run")


async def test_a_crossing_counts_as_three_or_more_however_short(party):
    await party.deal(party.ana, party.ben, cards="nnJn", length=3, guesses=True)
    await party.move("Run")
    await party.press(party.cy, "3+")
    await party.press(party.dee, "1–2")
    end = await party.move("Flip")
    assert (
        end.over and "🔮 ana: 3+ · Right: cy\n-# 🔮 Right guesses: cy 1" in end and "dee" not in end
    )


async def test_the_result_stays_up_through_the_next_turn(party):
    await party.deal(party.ana, party.ben, cards="KnnK", guesses=True)
    await party.press(party.ana, "0")
    await party.move("Flip")
    await party.press(party.ben, "1–2")
    for _ in range(2):
        assert "ben: 0 · Right: ana" in await party.move("Flip")
    assert "ana: 1–2 · Right: ben" in await party.move("Flip")


@pytest.mark.parametrize("safe_cards", [0, 1])
async def test_a_skipped_turn_voids_its_question(party, safe_cards):
    await party.deal(party.ana, party.ben, party.cy, cards="nK", guesses=True)
    await party.press(party.ana, "0")
    await party.press(party.cy, "1–2")
    await party.move(*["Flip"] * safe_cards)
    await party.wait(91)
    assert "no guess counts" in party.table and party.table.rows[-1] == ["0", "1–2", "3+"]
    await party.move("Run")
    await party.command(party.ana, "stop")
    assert "Right guesses" not in party.table


async def test_guesses_on_someone_who_leaves_do_not_pass_to_the_next(party):
    await party.deal(party.ana, party.ben, party.cy, party.dee, cards="nKJJJ", guesses=True)
    await party.move("Flip")
    await party.press(party.ana, "0")
    await party.command(party.cy, "leave")
    assert "for **dee**?" in party.table and party.table.rows[-1] == ["0", "1–2", "3+"]
    assert "Right" not in await party.move("Flip", "Flip")


async def test_guess_points_break_a_tie_for_the_night(party):
    for winner, other in ((party.ben, party.ana), (party.ana, party.ben)):
        await party.deal(other, winner, cards="nnn", length=3, guesses=True)
        await party.press(other, "3+" if other is party.ben else "0")
        await party.move("Run")
    assert "🥇 ben 1 · 🥈 ana 1" in party.table
    recap = await party.press(party.ana, "Recap")
    assert "ben wins the night!" in recap and "🥇 **ben** · 1 win · 🔮 1" in recap


async def test_guessing_does_not_hold_up_the_wait(party):
    await party.deal(party.ana, party.ben, guesses=True)
    await party.wait(80)
    await party.press(party.ana, "0")
    await party.wait(10)
    assert "ben is skipped" in party.table


async def test_in_a_crowd_each_guesser_sees_their_pick_and_everyone_finds_their_score(party):
    crowd = [party.member(f"fan{n}") for n in range(7)]
    await party.deal(party.ana, party.ben, party.cy, *crowd[1:], cards="nKJJJ")
    for fan in crowd:
        await party.press(fan, "1–2")
        await party.wait(2)
        assert f"`1–2` {fan.name}" in party.table
    assert "`1–2` fan6 and 6 more" in party.table
    await party.move("Flip")
    await party.press(crowd[0], "3+")
    panel = await party.press(crowd[0], "More")
    assert "Your guess for ben: **1–2**" in panel and "Your guess for cy: **3+**" in panel
    assert "Your guess" not in await party.press(party.ana, "More")

    assert "ben: 1–2 · 7 were right" in await party.move("Flip")
    await party.move("Flip", "Flip", "Flip")
    scores = "Right guesses: " + " · ".join(f"fan{n} 1" for n in (*range(1, 7), 0))
    panel = await party.press(party.ana, "More")
    assert "cy: 0" not in party.table and "cy: 0 · nobody was right" in panel and scores in panel
    await party.command(party.ana, "stop")
    assert scores in party.table and "point" not in party.table


@pytest.mark.parametrize(("key", "told"), [("classic", True), ("diamond", True), ("speed", False)])
async def test_how_to_play_explains_guesses_where_there_can_be_any(party, key, told):
    page = await party.command(party.ana, "rules", variant=key)
    assert ("A crossing counts as 3+" in page) == told
