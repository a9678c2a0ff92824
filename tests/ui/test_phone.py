"""Screens measured in the demo's page, 390 px wide."""

import pytest

from tests.support.browser import in_a_browser
from tests.support.camera import open_camera
from tests.support.evening import evening

pytestmark = [in_a_browser, pytest.mark.long]
# A phone of that width is 844 px tall, and needs some of that for Discord's own bars.
MOST_PX, EVERY_SO_MANY_TABLES = 760, 3


@pytest.mark.parametrize(
    ("language", "variants"),
    [
        ("en", ("classic", "diamond")),
        ("de", ("double_down", "speed")),
        ("fr", ("give_or_go", "kings")),
    ],
)
async def test_a_table_of_ten_fits_and_its_moves_stay_where_they_are(party, language, variants):
    """A chat holds a message by its foot."""
    places, tables = {}, 0
    async with open_camera(party) as look_at:
        async for kind, viewer, screen in evening(party, language, 10, variants):
            tables += kind == "table"
            if kind != "table" or tables % EVERY_SO_MANY_TABLES:
                continue
            async with look_at(screen, viewer) as panel:
                whole = await panel.bounding_box()
                buttons = (await panel.get_by_role("button").all())[-len(screen.rows[-1]) - 3 :]
                boxes = [await button.bounding_box() for button in buttons]
            foot = whole["y"] + whole["height"]
            place = tuple((round(b["x"]), round(b["width"]), round(foot - b["y"])) for b in boxes)
            assert places.setdefault(screen.id, place) == place
            assert whole["height"] <= MOST_PX
    assert len(places) == len(variants)
