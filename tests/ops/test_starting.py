import asyncio
import os
import pty
import runpy
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from tests.support.standin.payloads import TOKEN
from tests.support.standin.process import ROOT, SITE, Process, environment, until
from tests.support.standin.server import Fault
from tests.support.sweeps import quick_for
from tests.support.terminal import typed


async def refusal(stage, **settings):
    """The last line of a start that fails cleanly."""
    process = await stage.launch(**settings)
    assert await process.exit_status() == 1 and "Traceback" not in process.log
    return process.log.splitlines()[-1]


def test_the_stand_ins_guard_admits_only_loopback():
    require_loopback = runpy.run_path(SITE / "sitecustomize.py")["require_loopback"]
    require_loopback("127.0.0.1")
    with pytest.raises(OSError, match="only loopback"):
        require_loopback("elsewhere.invalid")


@pytest.mark.parametrize("stop", quick_for([signal.SIGTERM, signal.SIGINT], signal.SIGTERM))
async def test_it_connects_syncs_invites_and_stops_cleanly(stage, stop):
    bot = await stage.registered_bot(LOG_LEVEL="debug")
    [identified], [command] = stage.discord.gateway.identified, stage.discord.commands
    assert identified["intents"] == discord.Intents(guilds=True).value
    assert (command["name"], command["nsfw"], command["contexts"]) == ("bridge", False, [0, 1, 2])
    assert command["integration_types"] == [0, 1] and "integration_type=1" in bot.log
    link = next(word for word in bot.log.split() if "oauth2" in word)
    assert parse_qs(urlsplit(link).query)["permissions"] == [
        str(274877942784 + (1 << 20) + (1 << 35))
    ]

    table = await stage.deal()
    stage.discord.faults.append(Fault("POST /interactions/*", delay=100))
    await stage.answer(stage.flip(table))
    assert await bot.stop(stop) == 0


# The signal comes just before discord.py's `ready` is due, and closing the database outlasts that.
STOPPED_BEFORE_READY = """
import asyncio, signal, sys
from bot.cli import main
from bot.client import BridgeBot
from bot.store.sqlite import _Writer

async def on_connect(self):
    signal.raise_signal(signal.SIGTERM)

BridgeBot.on_connect, _Writer.close = on_connect, lambda self: asyncio.sleep(0.8)
sys.exit(main())
"""


@pytest.mark.long
async def test_a_stop_between_connecting_and_ready_is_clean(stage):
    process = await stage.launch((sys.executable, "-c", STOPPED_BEFORE_READY))
    assert await process.exit_status() == 0 and "Traceback" not in process.log


@pytest.mark.long
async def test_a_database_made_with_a_comment_in_its_name_stays_in_use(stage):
    written = "bridge.db # saved games"
    (stage.folder / written).touch()
    assert "comment or variable included" in (await stage.bot(DATABASE_PATH=written)).log
    assert (stage.folder / written).stat().st_size and not (stage.folder / "bridge.db").exists()


@pytest.mark.long
async def test_a_dev_server_and_an_age_restriction_reach_the_sync(stage):
    await stage.registered_bot(DEV_GUILD_ID="42", AGE_RESTRICTED="true")
    assert "PUT /applications/900/guilds/42/commands" in [r for _, r in stage.discord.requests]
    assert stage.discord.commands[0]["nsfw"] is True


@pytest.mark.long
async def test_main_py_starts_it_with_ordinary_lines_on_stdout(stage):
    """In CI, as on a game panel, only requirements.txt is installed."""
    venv = os.environ.get("TEST_PROCFILE_VENV")
    python, folder = (f"{venv}/bin/python", f"{venv}/app") if venv else (sys.executable, ROOT)
    run = "sh", "-c", f'exec "{python}" "{folder}/main.py" 2>stderr'
    bot = await (await stage.launch(run, DYNO="worker.1", PYTHONPATH=str(SITE))).ready()
    table = await stage.deal()
    assert "WARNING" in bot.log and not (stage.folder / "stderr").read_text()
    with closing(sqlite3.connect(stage.folder / "bridge.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await stage.flip(table)
        await until(lambda: " ERROR " in (stage.folder / "stderr").read_text())
    assert await bot.stop(signal.SIGTERM) == 0


@pytest.mark.parametrize(
    ("pretence", "said"),
    [
        ("sys.version_info = 3, 10, 0", "needs Python 3.11 to 3.15, and this is 3.10"),
        ("sys.version_info = 3, 16, 0", "needs Python 3.11 to 3.15, and this is 3.16"),
        ("sqlite3.sqlite_version_info = 3, 26, 0", "needs 3.27 or newer"),
    ],
)
@pytest.mark.long
async def test_a_python_or_sqlite_out_of_range_is_one_clear_line(stage, pretence, said):
    start = f"import runpy, sqlite3, sys; {pretence}; runpy.run_module('bot', run_name='__main__')"
    process = await stage.launch((sys.executable, "-c", start))
    assert await process.exit_status() == 1
    assert said in process.log and process.log.count("\n") == 1


async def test_without_a_token_it_says_where_to_get_one(stage):
    process = await stage.launch(DISCORD_TOKEN="")
    assert await process.exit_status() == 1 and "developers/applications" in process.log


@pytest.mark.parametrize(("name", "words"), [(".env.txt", ()), ("env", ("doctor",))])
@pytest.mark.long
async def test_a_token_in_a_file_of_another_name_is_pointed_out(stage, name, words):
    shutil.copy(ROOT / ".env.example", stage.folder)
    (stage.folder / name).write_text(f"DISCORD_TOKEN={TOKEN}\r\n", "utf-8-sig")
    code, output = await typed(stage, *words, DISCORD_TOKEN="")
    assert code == 1 and f"DISCORD_TOKEN is in {name}, but" in output


@pytest.mark.long
async def test_in_a_terminal_it_asks_until_a_token_works_and_saves_that_one(stage):
    (stage.folder / ".env").write_text("DISCORD_TOKEN=\nLOG_LEVEL=INFO\n")
    keyboard, terminal = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot"),
        cwd=stage.folder,
        env=environment(stage.discord.port, DISCORD_TOKEN=""),
        stdin=terminal,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    try:
        await asyncio.wait_for(process.stderr.readuntil(b"I will save it: "), 30)
        for wrong in (b"not.the.one\n", b"two words\n"):
            os.write(keyboard, wrong)
            await asyncio.wait_for(process.stderr.readuntil(b"give up: "), 30)
            assert (stage.folder / ".env").read_text().startswith("DISCORD_TOKEN=\n")
        os.write(keyboard, f" Bot {TOKEN}\n".encode())
        await until(lambda: stage.discord.gateway.identified)
    finally:
        process.kill()
        await process.communicate()
        os.close(keyboard)
        os.close(terminal)
    assert (stage.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\nLOG_LEVEL=INFO\n"
    assert (stage.folder / ".env").stat().st_mode & 0o077 == 0


async def test_a_rejected_token_is_one_clear_line(stage):
    assert "rejected DISCORD_TOKEN" in await refusal(stage, DISCORD_TOKEN="not.the.one")


async def test_no_network_is_one_clear_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        process = await Process(deaf.getsockname()[1], tmp_path).start()
        assert await process.exit_status() == 1
    assert process.log.startswith("Cannot reach Discord") and process.log.count("\n") == 1


@pytest.mark.long
async def test_a_gateway_that_never_answers_is_named(stage):
    stage.discord.gateway.refusing = True
    assert "the gateway does not answer" in await refusal(stage)


async def test_an_unwritable_database_is_one_clear_line(stage):
    (stage.folder / "file").touch()
    assert "Cannot use the database" in await refusal(stage, DATABASE_PATH="file/bridge.db")


@pytest.mark.long
async def test_a_second_bot_on_the_same_file_refuses_to_start(stage):
    first = await stage.bot(DYNO="worker.1")
    assert "Heroku wipes this disk" in first.log
    assert "already running" in await refusal(stage)


@pytest.mark.long
async def test_the_doctor_checks_everything_and_gives_remedies(stage):
    async def doctor(**settings):
        process = await stage.launch((sys.executable, "-m", "bot", "doctor"), **settings)
        return await process.exit_status(), process.log

    status, report = await doctor()
    assert status == 1 and "FAIL  Commands: /bridge is not registered yet. Start" in report
    assert "note  The bot is not running" in report and not list(stage.folder.iterdir())
    await stage.registered_bot()
    status, report = await doctor()
    assert status == 0 and report.count("ok  ") == 5 and "oauth2/authorize" in report, report
    assert "note" not in report
    assert "FAIL  Backups" in (await doctor(BACKUP_DIR="bridge.db"))[1]
    stage.discord.commands[0]["options"].pop()
    assert "older /bridge" in (await doctor())[1]
    (stage.folder / "junk.db").write_text("not a database, by a long way")
    status, report = await doctor(DISCORD_TOKEN="wrong", DATABASE_PATH="junk.db")
    assert status == 1 and "Restore a backup" in report and "Reset Token" in report


@pytest.mark.long
async def test_the_procfile_runs_from_a_clean_install(stage):
    """CI makes the install: only requirements.txt and honcho, beside a copy of the project."""
    if not (venv := os.environ.get("TEST_PROCFILE_VENV")):
        pytest.skip("no clean install: .ci/run makes one and sets TEST_PROCFILE_VENV")
    stage.folder = Path(venv, "app")
    honcho = await stage.launch(
        (f"{venv}/bin/honcho", "start"),
        PATH=f"{venv}/bin{os.pathsep}{os.defpath}",
        PYTHONPATH=str(SITE),
    )
    try:
        await honcho.ready()
        table = await stage.deal()
        await stage.flip(table)
        assert (await stage.changed(table)).has_picture
    finally:
        await honcho.stop(signal.SIGTERM)
    assert "worker.1 stopped" in honcho.log
