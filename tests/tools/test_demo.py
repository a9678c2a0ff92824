import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, open_demo


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")
def test_a_game_in_the_browser_and_a_clock_that_runs_by_itself(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.choose(1, "3-card bridge")
        demo.press("Deal")
        demo.shows("3 cards to go")
        expect(demo.table.locator("img.gallery-image")).to_have_js_property("naturalWidth", 720)
        while demo.active:
            demo.play("Run")
        demo.shows("🏆")

        demo.be("ana")
        demo.press("Next game")
        demo.shows("Deal")
        demo.choose(1, "10 s clock")
        demo.press("Deal")
        demo.shows("Time's up")
    assert not list(tmp_path.iterdir())
