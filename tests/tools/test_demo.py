import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.cli import main
from tests.support.browser import in_a_browser, open_demo, running_demo

# The bot, without the `av` that the demo must not need.
WITHOUT_AV = "import sys; sys.modules['av'] = None; from bot.cli import main; sys.exit(main())"


@in_a_browser
@pytest.mark.long
def test_a_game_on_a_phone_with_a_second_tab_and_a_clock_that_runs_by_itself(tmp_path):
    with open_demo(tmp_path, width=390) as demo:
        second = demo.tab(demo.address)
        second.be("flo")
        demo.choose(1, "3-card bridge")
        demo.press("Deal")
        demo.shows("3 cards to go")
        second.shows("3 cards to go")
        second.press("1–2")
        demo.shows("1–2 (1)")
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
@pytest.mark.long
def test_every_player_has_the_language_and_the_free_channel_takes_a_command(tmp_path):
    command = sys.executable, "-c", WITHOUT_AV
    with open_demo(tmp_path, "--language", "DE", command=command) as demo:
        demo.shows("eli")
        demo.shows("Austeilen")
        free = demo.tab(demo.page.get_by_role("link", name="#free").get_attribute("href"))
        free.be("flo")
        free.type("/bridge start")
        free.shows("Mitspielen")
        free.shows("flo")


@in_a_browser
@pytest.mark.long
def test_the_readmes_commands_work_as_they_are_typed(tmp_path):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    with open_demo(tmp_path) as demo:
        free = demo.tab(demo.page.get_by_role("link", name="#free").get_attribute("href"))
        for command, words in {
            "/bridge me dry:True": "dry: on",
            "/bridge stats board:luck": "Hits dodged",
            "/bridge start variant:speed double_down:True": "Double Down · 30 s clock",
        }.items():
            assert f"`{command}`" in readme
            free.send(command)
            free.shows(words)
        free.send("/bridge start variant:poker")
        expect(free.page.get_by_role("article").get_by_text("That did not run")).to_be_visible()


@in_a_browser
@pytest.mark.long
def test_the_check_passes_in_the_demo(tmp_path):
    with open_demo(tmp_path, width=390) as demo:
        free = demo.tab(demo.page.get_by_role("link", name="#free").get_attribute("href"))
        free.send("/bridge check")
        free.press("Flip")
        free.shows("Did the picture change")
        free.press("Yes")
        free.shows("Ready to play")


def test_it_stops_on_sigterm_in_the_background(tmp_path):
    with running_demo(tmp_path) as (lobby, free):
        assert lobby != free


def test_an_unknown_language_is_refused_with_the_choices(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["demo", "--language", "klingon"]) == 1
    assert "no language 'klingon'. Choose one of: en" in capsys.readouterr().err
