"""The operator's own folder of cogs, and what becomes of one that does not load."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cog_loader import OUR_FOLDER, load_cogs
from bot.ops.config import NAMES
from tests.support.cups import Cup
from tests.support.decks import VARIANTS
from tests.support.party import open_party

LUCKY = Path(__file__).with_name("lucky_seven.py").read_text("utf-8")
CLASS_LINE = LUCKY[: LUCKY.index("class LuckySeven")].count("\n") + 1


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my cogs").mkdir()
    return tmp_path / "my cogs"


def run_in(folder, settings, *words):
    """With no token, so that it reaches out to nothing."""
    (folder / ".env").write_text(settings)
    environ = {name: value for name, value in os.environ.items() if name not in NAMES}
    command = [sys.executable, "-m", "bot", *words]
    done = subprocess.run(command, cwd=folder, env=environ, capture_output=True, text=True)
    return done.stdout + done.stderr


def line_of(words):
    return LUCKY[: LUCKY.index(words)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "line", "why"),
    [
        ("def steps(self, unit, alone):", "def steps(self", line_of("def steps"), "SyntaxError"),
        ("accepts=LINE_OPTIONS", "accepts=LINE_OPTION", line_of("accepts="), "NameError"),
        ("Moment, Variant", "Momnet, Variant", line_of("from bot.cog"), "ImportError"),
        ("    menu =", "    raise SystemExit('no')\n    menu =", line_of("    menu"), "SystemExit"),
        ('help="For', 'hlep="For', line_of("variant = "), "TypeError"),
        ("if view.to_give", "if veiw.to_give", line_of("if view.to_give"), "NameError"),
        (" if rank(card) == 7 else game", " if rank(crad) else game", line_of("rank(c"), "crad"),
        ("wait_for_gift(1)", 'wait_for("pay")', CLASS_LINE, "waits for 'pay', which is not in"),
        ('key="lucky"', 'key="bus"', CLASS_LINE, "The key 'bus' is taken"),
        ('name="Lucky Seven"', 'name=""', CLASS_LINE, "its name 1 to 100"),
        ("accepts=LINE_OPTIONS", 'accepts=("lenght",)', CLASS_LINE, "'lenght'"),
        ("    variant = ", "    varient = ", CLASS_LINE, "AttributeError"),
        (
            "    layout =",
            "    subcommands = lambda self: [print]\n    layout =",
            CLASS_LINE,
            "Error",
        ),
    ],
)
def test_a_cog_that_fails_is_skipped_with_its_file_and_line(folder, old, new, line, why):
    (folder / "lucky.py").write_text(LUCKY.replace(old, new), "utf-8")
    (folder / "other.py").write_text(LUCKY.replace('"lucky"', '"other"'), "utf-8")
    cogs = load_cogs(folder)
    [warning] = cogs.warnings
    assert warning.startswith(f"{folder / 'lucky.py'} is skipped. Line {line}: ") and why in warning
    assert [*cogs.variants] == [*VARIANTS, "other"] and {*cogs.layouts} == {*cogs.variants}


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("own_events = (Called,)", "", "`own_events` lacks Called"),
        ('MoveButton("Lower", "lower")', 'MoveButton("Lower", "Lower")', "board has 'Lower'"),
        ("event.right", "event.rihgt", "rihgt"),
    ],
)
def test_a_slip_that_would_end_a_game_is_found_at_the_start(folder, old, new, why):
    source = Path(__file__).with_name("higher_or_lower.py").read_text("utf-8")
    (folder / "good.py").write_text(source.replace('"higher", "H', '"good", "H'), "utf-8")
    (folder / "slip.py").write_text(source.replace(old, new), "utf-8")
    cogs = load_cogs(folder)
    assert [*cogs.variants] == [*VARIANTS, "good"] and why in cogs.warnings[0]


def test_the_cogs_of_earlier_releases_pass_their_trial(folder):
    for path in Path(__file__).parents[1].glob("released/**/[fhps]*.py"):
        shutil.copy(path, folder)
    cogs = load_cogs(folder)
    assert not cogs.warnings and len(cogs.variants) == len(VARIANTS) + 5


@pytest.mark.parametrize(
    ("name", "encoding", "why"),
    [
        ("lucky seven-2.py", "utf-8-sig", None),
        ("lucky.py", "utf-16", "Save it as UTF-8"),
        ("lucky.py", "cp1252", "Save it as UTF-8"),
        ("lucky.py.txt", "utf-8", "ends in .py"),
        ("lucky.v2.py", "utf-8", "no other dot"),
    ],
)
def test_a_file_as_people_save_it_loads_or_says_why_not(folder, name, encoding, why):
    source = LUCKY.replace("🍀", "Olé!").replace("\n", "\r\n")
    (folder / name).write_bytes(source.encode(encoding))
    cogs = load_cogs(folder)
    assert ("lucky" in cogs.variants) == (why is None)
    assert [name in each and why in each for each in cogs.warnings] == ([True] if why else [])


def test_a_missing_folder_or_one_cog_too_many_costs_only_a_warning(folder):
    cogs = load_cogs(folder / "typo")
    assert cogs.variants == VARIANTS and "COGS_DIR" in cogs.warnings[0]
    for number in range(25 - len(VARIANTS)):
        (folder / f"c{number}.py").write_text(LUCKY.replace('"lucky"', f'"c{number}"'), "utf-8")
    cogs = load_cogs(folder)
    assert len(cogs.variants) == 24 and "room for only 24" in cogs.warnings[0]


def test_copies_of_our_cogs_are_passed_over_and_a_cog_may_have_a_helper(folder):
    shutil.copytree(OUR_FOLDER, folder, dirs_exist_ok=True)
    (folder / "_helper.py").write_text("KEY = 'helped'")
    source = "from ._helper import KEY\n" + LUCKY.replace('"lucky"', "KEY")
    (folder / "solo.py").write_text(source, "utf-8")
    cogs = load_cogs(folder)
    assert [*cogs.variants] == [*VARIANTS, "helped"] and not cogs.warnings


@pytest.mark.parametrize("named", [True, False])
def test_a_cogs_folder_in_the_working_directory_never_takes_the_place_of_ours(tmp_path, named):
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs/__init__.py").touch()
    (tmp_path / "cogs/lucky.py").write_text(LUCKY, "utf-8")
    said = run_in(tmp_path, "COGS_DIR=cogs" if named else "", "simulate", "--variant", "none")
    assert f"Try: {', '.join([*VARIANTS, 'lucky'] if named else VARIANTS)}." in said
    assert ("Set COGS_DIR=cogs" in said) != named


def test_the_doctor_lists_the_games_and_what_was_skipped(folder):
    (folder / "lucky.py").write_text(LUCKY, "utf-8")
    (folder / "typo.py").write_text("\nimprot this")
    said = run_in(folder.parent, f"COGS_DIR={folder.name}", "doctor")
    assert re.search(r"ok    Games: classic.* lucky\nnote  .*typo.py is skipped. Line 2: Syn", said)


async def test_the_games_of_a_cog_that_fails_are_kept_whole_until_it_is_back(
    config, folder, caplog
):
    async with open_party(config) as party:

        async def restart_with(source):
            (folder / "lucky.py").write_text(source, "utf-8")
            await party.restart(3600)

        party.cogs_dir = folder
        await restart_with(LUCKY)
        quiet, busy, cups = (party.guild.create_text_channel(name) for name in "abc")
        tables = {}
        for party.channel in (quiet, busy):
            await party.deal(party.ana, party.ben, variant="lucky", cards="K")
            tables[party.channel] = await party.move("Flip")
        party.channel = cups
        cup = Cup(party, 7)
        await cup.begin(variant="lucky", length=3)
        await cup.ready(cup.heats[0])
        thread = cups.threads[0]

        await restart_with(LUCKY + "oops")
        await party.wait(3600)
        assert "lucky.py is skipped" in caplog.text
        party.channel = thread
        await party.lobby(party.mod)
        party.channel = busy
        assert "it is kept" in await party.press(party.ana, "Flip")
        await party.deal(party.cy, party.dee, length=3)

        await restart_with(LUCKY)
        await party.wait(31)
        assert "it's your turn" in party.messages_in(quiet)[-1]
        assert "once the newer one" in await party.press(party.ana, "Flip", tables[busy])
        await party.finish()
        for party.channel, table in tables.items():
            assert party.screen(table).headline == table.headline
            await party.press(party.ana, "Flip", table)
            assert party.screen(table).headline != table.headline
            await party.command(party.ana, "table")
            assert "🏆" in (await party.finish()).headline
            assert "ben hits `K" in await party.press(party.ana, "Game log")
        party.channel = thread
        await party.command(party.mod, "stop")
        party.channel = cups
        assert "no winner" not in cup.bracket
        await party.restart()
        assert "wins the cup" in await cup.finish()


async def test_a_cog_load_that_fails_does_not_stop_the_bot(party, folder):
    (folder / "lucky.py").write_text(
        f"{LUCKY}\n    async def cog_load(self):\n        oops", "utf-8"
    )
    party.cogs_dir = folder
    await party.restart()
    assert "Flip" in (await party.deal(party.ana, party.ben)).labels
