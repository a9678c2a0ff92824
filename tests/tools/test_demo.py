import sys

import pytest
from playwright.sync_api import expect

from bot.cli import main
from tests.browser import CHROMIUM, open_demo, running_demo

in_a_browser = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")

# The bot, with one more catalogue, and without the `av` that the demo must not need.
WITH_DUTCH = """
import gettext, sys
from babel import Locale
from bot.cli import main
from bot.text import catalogues
from bot.text.language import Language

class Dutch(gettext.NullTranslations):
    def gettext(self, english):
        return {"Join": "Meedoen", "Deal": "Delen"}.get(english, english)

catalogues.codes = lambda: ("en", "nl")
catalogues._read = lambda code: Language(code, Locale(code), Dutch())
sys.modules["av"] = None
sys.exit(main())
"""


@in_a_browser
def test_a_game_on_a_phone_with_a_second_tab_and_a_clock_that_runs_by_itself(tmp_path):
    with open_demo(tmp_path, width=390) as demo:
        second = demo.tab(demo.address)
        second.be("flo")
        demo.choose(1, "3-card bridge")
        demo.press("Deal")
        demo.shows("3 cards to go")
        second.shows("3 cards to go")
        second.press("Guess")
        second.page.close()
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


@in_a_browser
def test_every_player_has_the_language_and_the_free_channel_takes_a_command(tmp_path):
    command = sys.executable, "-c", WITH_DUTCH
    with open_demo(tmp_path, "--language", "NL", command=command) as demo:
        demo.shows("eli")
        demo.shows("Delen")
        free = demo.tab(demo.page.get_by_role("link", name="#free").get_attribute("href"))
        free.be("flo")
        free.type("/bridge start")
        free.shows("Meedoen")
        free.shows("flo")


def test_it_stops_on_sigterm_in_the_background(tmp_path):
    with running_demo(tmp_path) as (lobby, free):
        assert lobby != free


def test_an_unknown_language_is_refused_with_the_choices(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["demo", "--language", "klingon"]) == 1
    assert "no language 'klingon'. Choose one of: en" in capsys.readouterr().err
