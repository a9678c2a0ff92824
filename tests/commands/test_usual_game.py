"""The game that a bare `/bridge start` opens."""

import pytest

from tests.support.own_cards import write

MAKE, CLEAR = "Make this the usual game", "Clear the usual game"


async def make_usual(party, **options):
    await party.lobby(party.ana, **options)
    answer = await party.more(party.admin, MAKE)
    await party.command(party.ana, "stop")
    return answer


async def opens(party, command="start", **options):
    """The name and the house rules of what it opens."""
    await party.command(party.ben, command, **options)
    lines = party.table.text.splitlines()
    await party.command(party.ben, "stop")
    return lines[0] if command == "cup" else f"{lines[0][3:]}: {lines[2][3:]}"


async def test_a_lobby_becomes_the_usual_game_until_it_is_cleared(party):
    assert not (await party.command(party.admin, "settings")).labels
    await party.lobby(party.ana, variant="kings", guesses=True)
    await party.choose(party.ana, "Change a house rule", "Double Down")
    await party.choose(party.ana, "Change a house rule", "5-card bridge")
    answer = await party.more(party.admin, MAKE)
    usual = "**Kings on the Bridge · Double Down · 5-card bridge · Guesses**"
    assert answer.private and usual in answer
    await party.command(party.ana, "stop")
    await party.restart()

    rules = "Double Down · Kings rules · 5-card bridge · Guesses"
    assert await opens(party) == f"Kings on the Bridge: {rules}"
    assert "Kings on the Bridge · Double Down · 5-card" in await opens(party, "cup")
    page = await party.command(party.admin, "settings", idle=60)
    assert usual in page and "unless you name a variant" in page
    cleared = await party.press(party.admin, CLEAR, page)
    assert "`variant`: **Across the Bridge**\n" in cleared and not cleared.labels
    assert await opens(party) == "Across the Bridge: 10-card bridge"


@pytest.mark.parametrize(
    ("asked", "rules"),
    [
        ({"length": 20}, "Double Down · Kings rules · 20-card bridge · Guesses"),
        ({"double_down": False, "guesses": False}, "Kings rules · 5-card bridge"),
        ({"timer": 10}, "Double Down · 10 s clock · 5-card bridge"),
        ({"variant": "classic"}, "10-card bridge"),
    ],
)
async def test_what_is_asked_for_comes_first(party, asked, rules):
    await make_usual(party, double_down=True, cards="kings", length=5, guesses=True)
    assert await opens(party, **asked) == f"Across the Bridge: {rules}"


async def test_it_keeps_only_the_rules_that_were_in_force_and_not_implied(party):
    await party.lobby(party.ana, cards="kings", guesses=True)
    await party.choose(party.ana, "Game", "Speed Bridge")
    assert "opens **Speed Bridge**." in await party.more(party.admin, MAKE)
    await party.command(party.ana, "stop")
    await party.lobby(party.ana)
    lobby = await party.choose(party.ana, "Game", "Across the Bridge")
    assert "-# 10-card bridge\n" in lobby


async def test_naming_a_variant_in_the_settings_replaces_it(party):
    await make_usual(party, length=5)
    await party.command(party.admin, "settings", variant="speed")
    assert await opens(party) == "Speed Bridge: 30 s clock · 10-card bridge"


async def test_a_cup_takes_nothing_from_a_usual_game_for_one(party):
    await party.lobby(party.ana, restart="redeal")
    await party.choose(party.ana, "Game", "Solo Bridge")
    await party.more(party.admin, MAKE)
    await party.command(party.ana, "stop")
    assert await opens(party, "cup") == "-# Cup · Across the Bridge"


async def test_it_still_opens_when_its_card_rules_are_gone(party):
    await write(party, 5, "Ours")
    await make_usual(party, cards="ours")
    await write(party, 5, "", "none")
    await party.lobby(party.ben)
    assert "No card rules are written" in party.table and "Deal" in party.table.labels


async def test_only_someone_who_may_change_the_settings_and_only_in_a_lobby(party):
    await party.lobby(party.ana, length=5)
    earlier = await party.press(party.admin, "More")
    make = earlier.button(MAKE)
    for other in (party.ana, party.mod):
        panel = await party.press(other, "More")
        assert MAKE not in panel.labels
        for custom_id in (make, "bridge:0:0:clear_usual"):
            assert "Manage Server" in await party.send_id(other, custom_id, panel)
    await party.press(party.ana, "Deal")
    assert "already dealt" in await party.press(party.admin, MAKE, earlier)
    assert MAKE not in (await party.press(party.admin, "More")).labels
    assert not (await party.command(party.admin, "settings")).labels


async def test_the_rules_are_its_own_unless_a_variant_is_named(party):
    await make_usual(party, length=5, double_down=True)
    usual = await party.command(party.ben, "rules")
    assert "5 face-down cards" in usual and "A right guess halves" in usual
    assert "variant:classic" not in usual
    assert "10 face-down cards" in await party.command(party.ben, "rules", variant="classic")
