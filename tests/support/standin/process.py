"""The real bot as a process of its own, confined to loopback."""

import asyncio
import os
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path
from signal import SIGCONT, SIGSTOP
from tempfile import NamedTemporaryFile

from bot.ops.config import NAMES
from tests.support.standin.payloads import TOKEN

ROOT = Path(__file__).parents[3]
SITE = Path(__file__).with_name("site")


def environment(port, **settings):
    inherited = {k: v for k, v in os.environ.items() if k not in NAMES and "proxy" not in k.lower()}
    return inherited | {
        "PYTHONPATH": f"{SITE}{os.pathsep}{ROOT}",
        "STANDIN_PORT": str(port),
        "DISCORD_TOKEN": TOKEN,
        **settings,
    }


async def until(condition, seconds=60):
    """Wait for something that must happen. The limit only keeps a failure from hanging."""
    deadline = time.perf_counter() + seconds
    while not (result := condition()):
        assert time.perf_counter() < deadline, f"never happened: {condition}"
        await asyncio.sleep(0.01)
    return result


async def eventually(question, seconds=60):
    """The same, for a condition that has to be awaited."""
    async with asyncio.timeout(seconds):
        while not (result := await question()):
            await asyncio.sleep(0.02)
    return result


class Process:
    def __init__(self, port, folder, command=(sys.executable, "-m", "bot"), **settings):
        self._command, self._folder, self._env = command, folder, environment(port, **settings)
        self.log = ""
        # The process maps this file, and adds the number in it to its wall clock.
        self._clock = NamedTemporaryFile(prefix="standin-clock-", buffering=0)  # noqa: SIM115
        self._env["STANDIN_CLOCK"] = self._clock.name
        self.clock_offset = 0
        self.step_clock(0)

    def step_clock(self, seconds):
        """Move its wall clock at once, back if negative. Its monotonic clock runs on."""
        self.clock_offset += seconds
        self._clock.seek(0)
        self._clock.write(struct.pack("d", self.clock_offset))

    async def start(self):
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.pid = self._process.pid
        self._reading = asyncio.create_task(self._read())
        return self

    async def ready(self):
        await until(lambda: "Ready as" in self.log or self._reading.done(), 60)
        assert "Ready as" in self.log, self.log
        return self

    async def exit_status(self):
        await asyncio.wait_for(asyncio.shield(self._reading), 60)
        return await self._process.wait()

    async def freeze(self, seconds):
        self._process.send_signal(SIGSTOP)
        await asyncio.sleep(seconds)
        self._process.send_signal(SIGCONT)

    async def stop(self, signal):
        with suppress(ProcessLookupError):
            self._process.send_signal(signal)
        return await self.exit_status()

    async def _read(self):
        async for line in self._process.stdout:
            self.log += line.decode()
        self._clock.close()
