"""Python runs this first in a process under test: Discord is the stand-in, and nothing else is."""

import datetime
import mmap
import os
import random
import secrets
import socket
import sys
import time
from pathlib import Path
from types import SimpleNamespace

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def require_loopback(host):
    if host not in LOOPBACK:
        raise OSError(f"only loopback may be reached under test, not {host!r}")


def _confine():
    connect, lookup = socket.socket.connect, socket.getaddrinfo

    def checked_connect(self, address):
        if isinstance(address, tuple):
            require_loopback(address[0])
        return connect(self, address)

    def checked_lookup(host, *args, **kwargs):
        require_loopback(host)
        return lookup(host, *args, **kwargs)

    socket.socket.connect, socket.getaddrinfo = checked_connect, checked_lookup


def _redirect(port):
    try:
        import discord
        import yarl
    except ModuleNotFoundError:  # A launcher such as honcho, which has no need of Discord.
        return
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def _offset_wall_clock(path):
    """Add the seconds held in a file, which the test changes while this process runs."""
    with Path(path).open("rb") as file:
        offset = memoryview(mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)).cast("d")
    true_time, true_time_ns = time.time, time.time_ns
    time.time = lambda: true_time() + offset[0]
    time.time_ns = lambda: true_time_ns() + int(offset[0] * 1e9)


class _AnyDatetime(type):
    def __instancecheck__(cls, instance):
        return isinstance(instance, datetime.datetime)


class _Datetime(datetime.datetime, metaclass=_AnyDatetime):
    """Reads `time.time`, and makes ordinary datetimes."""

    def __new__(cls, *args, **kwargs):
        return datetime.datetime(*args, **kwargs)

    @classmethod
    def now(cls, tz=None):
        return datetime.datetime.fromtimestamp(time.time(), tz)


def _offset_discords_datetime():
    """Only there, since compiled libraries rely on the real class."""
    module = SimpleNamespace(**vars(datetime) | {"datetime": _Datetime})
    for name in ("discord.utils", "discord.http"):
        if name in sys.modules:
            sys.modules[name].datetime = module


if "STANDIN_PORT" in os.environ:
    _confine()
    _redirect(int(os.environ["STANDIN_PORT"]))
    if "STANDIN_CLOCK" in os.environ:
        _offset_wall_clock(os.environ["STANDIN_CLOCK"])
        _offset_discords_datetime()
    _deals = random.Random(1)  # So that a test meets the same cards every time.
    secrets.token_hex = lambda size=32: _deals.randbytes(size).hex()
