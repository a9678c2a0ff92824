"""Python runs this first in a process under test: Discord is the stand-in, and nothing else is."""

import os
import random
import secrets
import socket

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


if "STANDIN_PORT" in os.environ:
    _confine()
    _redirect(int(os.environ["STANDIN_PORT"]))
    _deals = random.Random(1)  # So that a test meets the same cards every time.
    secrets.token_hex = lambda size=32: _deals.randbytes(size).hex()
