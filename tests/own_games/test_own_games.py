"""A cog that owns its game is one file, and works everywhere that the shipped ones do."""

import json
import re
from itertools import count
from pathlib import Path

import pytest

from bot.cli import main
from bot.cog_loader import load_cogs
from bot.rules.deck import Deck
from tests.support.decks import seed, spell

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
async def installed(party, install_cog):
    for name in ("sevens", "pyramid"):
        install_cog(name, (HERE / f"{name}.py").read_text("utf-8"))
    await party.restart()


async def log_and_report(party, tmp_path, capsys):
    log, record = await party.verified(tmp_path)
    return log, capsys.readouterr().out, record


async def test_sevens_reverse_the_order_of_play_across_restarts(party, tmp_path, capsys):
    decks = ((s, Deck(s).gathered().cards) for s in map(seed, count()))
    party.next_seed = next(s for s, cards in decks if cards[0][0] == "7" and spell(cards)[1] == "J")
    await party.lobby(party.ana, party.ben, party.cy, variant="sevens")
    assert "Next: cy" in await party.press(party.ana, "Deal")
    table = await party.move("Flip")
    assert "The order of play reverses" in table and "Next: ana" in table

    await party.restart()
    assert party.table.text == table.text
    await party.move("Flip")
    assert party.active is party.ana
    await party.finish()
    await party.restart()
    log, report, record = await log_and_report(party, tmp_path, capsys)
    assert "\n🔄 The order of play reverses\n💥 ben hits" in log and "Verified: Sevens" in report

    record.write_text(record.read_text("utf-8").replace('"reversed"', '"skipped"'), "utf-8")
    assert main(["verify", str(record)]) == 1 and "move 1 differs" in capsys.readouterr().err
    page = await party.command(party.ana, "rules", variant="sevens")
    assert "A seven reverses" in page and "The bridge is 10 face-down cards" in page


async def test_a_pyramid_has_its_own_board_picture_and_rules(party, tmp_path, capsys):
    page = await party.command(party.ana, "rules", variant="pyramid")
    assert "Ten cards make a pyramid" in page and "bridge is" not in page
    assert "No house rules" in await party.press(party.ana, "House rules", on=page)

    table = await party.deal(party.ana, party.ben, variant="pyramid", cards="nnnnK")
    assert table.has_picture and table.labels[:2] == ["Flip", "Join"] and "costs 1 sip" in table
    table = await party.move("Flip", "Flip", "Flip", "Flip")
    assert "Up to row 2" in table
    await party.restart()
    assert party.table.text == table.text
    await party.command(party.admin, "settings", pictures=False)
    table = await party.move("Flip")
    assert table.headline == "💥 2 sips for ana" and "✅🟦🟦\n✅✅✅✅" in table
    assert (await party.finish()).headline == "🏆 ben wins!"

    log, report, _ = await log_and_report(party, tmp_path, capsys)
    assert "Up to row 4" in log and "on row 2: **2 sips**" in log and "Verified: Pyramid" in report
    assert re.search(r"ana flips `\S+`\nben flips `\S+`\nana flips", log.text)
    assert "ben · **1**" in await party.command(party.ana, "stats", variant="pyramid")


@pytest.mark.parametrize(
    ("key", "flips", "sips"), [("sevens", 32.4, 23.4), ("pyramid", 10, 20 * 16 / 52)]
)
def test_they_can_be_simulated(capsys, key, flips, sips):
    assert main(["simulate", "--variant", key, "--games", "400", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["mean_flips"], figures["mean_sips"]) == pytest.approx((flips, sips), rel=0.1)


def test_rules_of_its_own_with_no_layout_are_skipped_at_start(install_cog):
    source = (HERE / "pyramid.py").read_text("utf-8").replace('key="pyramid"', 'key="bare"')
    install_cog("bare", source.replace("layout = PyramidLayout", ""))
    [warning] = load_cogs().warnings
    assert re.search(r"bare\.py is skipped\. Line \d+: It has rules of its own", warning)
