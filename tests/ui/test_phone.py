"""Screens measured in the demo's page, 390 px wide."""

import pytest

from tests.support.browser import in_a_browser
from tests.support.camera import open_camera
from tests.support.cups import Cup
from tests.support.decks import VARIANTS
from tests.support.evening import evening

pytestmark = [in_a_browser, pytest.mark.long]
MOST_PX, EVERY_SO_MANY_TABLES = 600, 4


@pytest.mark.parametrize(
    ("language", "variants"),
    [
        ("en", ("classic",)),
        ("de", ("double_down", "classic")),
        ("en", ("diamond",)),
        ("de", ("speed", "royal_decree")),
    ],
)
async def test_twenty_players_fit_and_a_table_keeps_one_height(party, language, variants):
    heights, tables = {}, 0
    async with open_camera(party) as look_at:
        async for kind, viewer, screen in evening(party, language, 20, variants):
            tables += kind == "table"
            if kind == "more" or (kind == "table" and tables % EVERY_SO_MANY_TABLES):
                continue
            async with look_at(screen, viewer) as panel:
                box = await panel.bounding_box()
            heights.setdefault((kind, screen.id), set()).add(round(box["height"]))
    assert len(heights) == 4 * len(variants)
    for each in heights.values():  # A card's code style can add a pixel to its line.
        assert max(each) <= min(MOST_PX, min(each) + 1), heights


@pytest.mark.parametrize(("language", "variant"), [("en", "classic"), ("de", "diamond")])
async def test_a_cup_of_sixty_four_fits(party, language, variant):
    """A round of 32 duels is the exception: it has a line for each, and none of them wraps."""
    cup = Cup(party, 64, "Maximiliane {}")
    await party.command(party.admin, "settings", language=language)
    async with open_camera(party) as look_at:

        async def height(screen):
            async with look_at(screen, cup.host) as panel:
                return (await panel.bounding_box())["height"]

        assert await height(await cup.sign_up(variant=variant)) <= MOST_PX
        await cup.press(cup.host, "start_cup")
        assert await height(await cup.settled()) <= (810 if variant == "diamond" else MOST_PX)
        for heat in cup.heats[:4]:
            await cup.ready(heat, cup.called(heat)[:1])
        await party.wait(60)
        assert await height(await cup.settled()) <= MOST_PX
        assert await height(await cup.finish()) <= MOST_PX


@pytest.mark.parametrize("pictures", [True, False])
@pytest.mark.parametrize("key", ["classic", "solo", "speed", "double_down", "diamond"])
async def test_next_game_is_never_where_the_winning_flip_was(party, key, pictures):
    """A chat holds a message by its top, or by its foot when it is the newest."""
    await party.command(party.admin, "settings", pictures=pictures)
    duel = VARIANTS[key].duel
    options = {"crossings": 1, "cards": "nn.n..n.n"} if duel else {"length": 3, "cards": "nnn"}
    await party.deal(*[party.ana, party.ben][: VARIANTS[key].room], variant=key, **options)
    await party.move(*(("Flip", "Left", "Left", "Left") if duel else ("Flip", "Flip")))

    async with open_camera(party) as look_at:

        async def place_of(label):
            async with look_at(party.table, party.ana) as panel:
                whole = await panel.bounding_box()
                box = await panel.get_by_role("button", name=label).bounding_box()
            top = box["y"] - whole["y"]
            return top, whole["height"] - top, box["height"]

        flip_from_top, flip_from_foot, height = await place_of("Flip")
        await party.move("Flip")
        from_top, from_foot, _ = await place_of("Next game")
    assert from_top >= flip_from_top + height and from_foot <= flip_from_foot - height
