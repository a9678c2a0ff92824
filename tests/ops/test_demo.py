import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.cli import main
from bot.tables.turns import DOUBLE_TAP_SECONDS
from tests.support.browser import PATIENCE_MS, in_a_browser, open_demo, running_demo

# The bot, without the `av` that the demo must not need.
WITHOUT_AV = "import sys; sys.modules['av'] = None; from bot.cli import main; sys.exit(main())"
# The bot, with the same decks in every run and a roll call that outlasts a busy machine.
STEADY = f"""
import random, secrets
from bot.cups import heat
decks = random.Random(1)
secrets.token_hex = lambda size: decks.randbytes(size).hex()
heat.HeatTable.wait_seconds = 900
{WITHOUT_AV}
"""


@in_a_browser
@pytest.mark.long
def test_a_game_on_a_phone_with_a_second_tab_and_a_clock_that_runs_by_itself(tmp_path):
    with open_demo(tmp_path, width=390, command=(sys.executable, "-c", STEADY)) as demo:
        demo.has_message("You play for everyone")
        second = demo.tab(demo.address)
        second.be("flo")
        demo.choose(1, "3-card bridge")
        demo.press("Deal")
        demo.shows("3 cards to go")
        second.shows("3 cards to go")
        second.press("🔮 ?1–2")
        demo.shows("1–2 flo")
        second.page.close()
        expect(demo.table.locator("img.gallery-image")).to_have_js_property("naturalWidth", 720)
        while demo.active:
            demo.play("Run")
        demo.shows("🏆")

        demo.be("ana")
        demo.page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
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
        free.has_message("That did not run")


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


@in_a_browser
@pytest.mark.long
@pytest.mark.parametrize("channel", ["#cup", "#no-threads"])
def test_a_cup_on_a_phone(tmp_path, channel):
    def play(heat):
        heat.shows("to be dealt in")
        for name in re.findall(r"@(\w+)", heat.table.inner_text()):
            heat.be(name)
            heat.press("Ready")
        while heat.active:
            heat.play("Run")

    with open_demo(tmp_path, width=390, command=(sys.executable, "-c", STEADY)) as demo:
        cup = demo.tab(demo.page.get_by_role("link", name=channel).get_attribute("href"))
        demo.page.close()
        cup.shows("7 of 64")
        cup.press("Start")
        if channel == "#cup":
            links = cup.page.get_by_role("link", name="#🏆 Cup table")
            expect(links).to_have_count(2, timeout=PATIENCE_MS)
            for link in links.all():
                play(heat := cup.tab(link.get_attribute("href")))
                heat.page.close()
        else:
            cup.has_message("I lack Create Public Threads")
            for number in (1, 2):
                cup.shows(f"Heat {number}")
                play(cup)
        cup.shows("Final")
        play(cup)
        cup.shows("7 players · 2 rounds")
        expect(cup.table.locator("img.gallery-image")).to_have_js_property("naturalWidth", 720)


@in_a_browser
@pytest.mark.long
def test_a_party_of_six_on_a_phone(tmp_path):
    def play():
        while party.active:
            party.play("Run", "Flip", "Left")

    with open_demo(tmp_path, width=390, command=(sys.executable, "-c", STEADY)) as demo:
        party = demo.tab(demo.page.get_by_role("link", name="#party").get_attribute("href"))
        demo.page.close()
        party.shows("6 of 20")
        party.press("Start")
        party.shows("Across the Bridge · Round 1")
        play()
        party.be("ana")
        party.shows("wins round 1")
        party.page.wait_for_timeout(1500)  # Or it is taken for an extra tap.
        party.press("Final now")
        party.shows("First to 1 crossing · Final")
        play()
        party.shows("wins the party!")
        expect(party.table.locator("img.gallery-image")).to_have_js_property("naturalWidth", 720)


def test_it_stops_on_sigterm_in_the_background(tmp_path):
    with running_demo(tmp_path) as (lobby, free):
        assert lobby != free


def test_an_unknown_language_is_refused_with_the_choices(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["demo", "--language", "klingon"]) == 1
    assert "no language 'klingon'. Choose one of: en" in capsys.readouterr().err
