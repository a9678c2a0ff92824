import pytest


def guessing(screen):
    return screen.labels[-2:] == ["Guess safe", "Guess hit"]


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


async def test_a_guess_is_settled_by_the_next_card_and_costs_nothing(party):
    first = await party.deal(party.ana, party.ben, party.cy, cards="nKnn", guesses=True)
    assert "Not your turn?" in first
    assert "It's your turn" in await party.press(party.ben, "Guess safe")
    await party.press(party.ana, "Guess safe")
    assert "already" in await party.press(party.ana, "Guess hit")
    await party.press(party.dee, "Guess hit")
    assert party.table.text == first.text
    await party.wait(2)
    table = party.table
    assert (
        "from ana and dee" in table and table.text.splitlines()[:-1] == first.text.splitlines()[:-1]
    )

    await party.restart()
    assert "Guessed right: ana" in await party.press(party.ben, "Flip", on=first)
    await party.press(party.dee, "Guess hit", on=first)
    assert "Guessed right: dee" in await party.move("Flip")
    await party.press(party.ben, "Guess hit")
    table = await party.move("Run")
    assert "Nobody guessed" in table and "dee" not in table and "ana 0 sips" in table

    await party.command(party.ana, "stop")
    log = await party.press(party.ana, "Game log")
    assert "dee" not in log and b"right" not in party.env.backend.cdn.get(
        log.stored.attachments[0]["url"]
    )
    recap = await party.press(party.ana, "Recap")
    assert "Best guesser · **dee**\n-# 2 points" in recap and recap.text.count("dee") == 1


async def test_guessing_does_not_hold_up_the_wait(party):
    await party.deal(party.ana, party.ben, guesses=True)
    await party.wait(80)
    await party.press(party.ana, "Guess safe")
    await party.wait(10)
    assert "ben is skipped" in party.table
