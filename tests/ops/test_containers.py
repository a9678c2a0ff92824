"""What containers do to the database's file and folder."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.store.sqlite_file import is_mount_point
from tests.support.standin.process import until
from tests.support.stored import moves
from tests.support.terminal import BOT, status_once, typed

pytestmark = pytest.mark.long


def require(*command):
    if not shutil.which(command[0]) or subprocess.run([*command, "true"]).returncode:
        pytest.skip(f"this machine does not allow `{' '.join(command)}`")
    return command


async def test_status_names_a_disk_that_is_too_full_for_the_bots_own_report(stage):
    fill = 'mount -t tmpfs -o size=1m none data && (cat /dev/zero >data/x 2>/dev/null; exec "$@")'
    container = *require("unshare", "--map-root-user", "--mount"), "sh", "-c", fill, "sh"
    (stage.folder / "data").mkdir()
    code, output = await typed(stage, "status", before=container, DATABASE_PATH="data/bridge.db")
    assert code == 1 and "/data is full" in output


async def test_a_killed_container_with_only_the_file_mounted_loses_nothing(stage):
    mount = 'mount --bind bridge.db "a box/bridge.db" && cd "a box" && exec "$@"'
    container = *require("unshare", "--map-root-user", "--mount"), "sh", "-c", mount, "sh"
    box = stage.folder / "a box"

    def renew_container():
        shutil.rmtree(box, ignore_errors=True)
        box.mkdir()
        (box / "bridge.db").touch()

    await (await stage.bot()).stop(signal.SIGTERM)
    await typed(stage, "backup", "e.db")
    renew_container()
    bot = await (await stage.launch((*container, *BOT))).ready()
    assert "Mount its folder instead" in bot.log
    await stage.shown(stage.flip(await stage.deal()))
    (box / "bridge.db.lock").unlink()  # A second container would not have it.
    for where in (container, ()):
        code, output = await typed(stage, "restore", f"{stage.folder}/e.db", before=where)
        assert code == 1 and "already running" in output
    await bot.stop(signal.SIGKILL)
    renew_container()
    assert await moves(stage.folder) == ["flip"]

    assert "note  Only the file" in (await typed(stage, "doctor", before=container))[1]
    assert (await typed(stage, "restore", "../e.db", before=container))[0] == 0
    assert await moves(stage.folder) == []


async def test_a_file_that_is_replaced_outside_the_container_stops_the_saving(stage):
    mount = 'mount --bind bridge.db box/bridge.db && cd box && exec "$@"'
    container = *require("unshare", "--map-root-user", "--mount"), "sh", "-c", mount, "sh"
    (stage.folder / "box").mkdir()
    for folder in (stage.folder, stage.folder / "box"):
        (folder / "bridge.db").touch()
    bot = await (await stage.launch((*container, *BOT), BACKUP_KEEP="0")).ready()
    await stage.shown(stage.flip(await stage.deal()))
    (stage.folder / "bridge.db").unlink()
    await until(lambda: "copy that elsewhere now" in bot.log)
    bot.expected_errors = 1
    assert (await status_once(stage, "replaced or deleted", DATABASE_PATH="box/bridge.db"))[0] == 1
    next(stage.folder.glob("box/*-rescued.db")).rename(stage.folder / "bridge.db")
    assert await moves(stage.folder) == ["flip"]


async def test_the_doctor_and_the_bot_both_refuse_a_folder_that_cannot_be_written(stage):
    like_any_user = require("setpriv", "--bounding-set=-dac_override") if os.getuid() == 0 else ()
    (stage.folder / "data").mkdir()
    (stage.folder / "data/bridge.db").touch()
    (stage.folder / "data").chmod(0o555)
    for words in ((), ("doctor",)):
        code, output = await typed(
            stage, *words, before=like_any_user, DATABASE_PATH="data/bridge.db"
        )
        assert code == 1 and "in a folder it can write to" in output


@pytest.mark.parametrize(("owner", "user"), [(0, 10001), (1234, 1234)])
async def test_the_entry_point_hands_over_the_volume_and_gives_up_root(stage, owner, user):
    if os.getuid():
        pytest.skip("only root can start as the image does")
    with TemporaryDirectory() as volume:
        Path(volume, "bridge.db").touch()
        Path(volume, "unrelated").touch()
        os.chown(volume, owner, owner)
        script = f"cd {volume} && echo >> bridge.db && touch new backups/new && id -u && id -G"
        command = sys.executable, "-m", "bot.ops.container", "/bin/sh", "-c", script
        process = await stage.launch(command, DATABASE_PATH=f"{volume}/bridge.db")
        assert await process.exit_status() == 0 and process.log.endswith(f"{user}\n{user}\n")
        assert Path(volume, "unrelated").stat().st_uid == 0


@pytest.mark.parametrize(
    ("mounting", "warned"), [("true", True), ("mount --bind data data", False)]
)
async def test_the_entry_point_warns_if_there_is_no_volume(stage, mounting, warned):
    if os.getuid() or any(map(is_mount_point, stage.folder.parents[:-1])):
        pytest.skip("needs root, and a temporary folder that is not on a mount of its own")
    (stage.folder / "data").mkdir()
    container = *require("unshare", "--mount"), "sh", "-c", f'{mounting} && exec "$@"', "sh"
    command = *container, sys.executable, "-m", "bot.ops.container", "/bin/true"
    process = await stage.launch(command, DATABASE_PATH="data/bridge.db")
    assert await process.exit_status() == 0 and ("No volume is mounted" in process.log) == warned
