"""Reaching Discord over TLS: through a proxy, without root certificates, and when banned."""

import asyncio
import base64
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace

import pytest
from aiohttp import web

from tests.support.standin.process import until
from tests.support.terminal import typed

pytestmark = pytest.mark.long

DOCTOR = ("doctor",)
OVER_TLS = """
import sys, discord, yarl
from bot.cli import main
discord.http.Route.BASE = "https://127.0.0.1:{port}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("wss://127.0.0.1:{port}/gateway")
sys.exit(main())
"""


def over_tls(port, *words):
    return sys.executable, "-c", OVER_TLS.format(port=port), *words


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("no openssl on the PATH")
    path = tmp_path_factory.mktemp("tls") / "both.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
    command += "-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1 -keyout - -out -"
    path.write_bytes(subprocess.run(command.split(), check=True, capture_output=True).stdout)
    return str(path)


@pytest.fixture
async def net(stage, certificate):
    """`front` is the stand-in over TLS. Nothing answers at `shut`, but `proxy` leads to `front`."""
    net, writers, relays = SimpleNamespace(tunnels=0), [], []

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer, port):
        from_far, to_far = await asyncio.open_connection("127.0.0.1", port)
        relays.append(asyncio.current_task())
        writers.extend((writer, to_far))
        await asyncio.gather(copy(reader, to_far), copy(from_far, writer))

    async def proxy(reader, writer):
        head = await reader.read(65536)
        if head.startswith(b"CONNECT ") and base64.b64encode(b"me:hunter@2") in head:
            net.tunnels += 1
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await relay(reader, writer, net.front)
        else:
            writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
            writer.close()

    async def listen(handler, **options):
        server = await asyncio.start_server(handler, "127.0.0.1", 0, **options)
        stack.callback(server.close)
        return server.sockets[0].getsockname()[1]

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    async with AsyncExitStack() as stack:
        shut = stack.enter_context(socket.socket())
        shut.bind(("127.0.0.1", 0))
        net.shut = shut.getsockname()[1]
        net.front = await listen(lambda *ends: relay(*ends, stage.discord.port), ssl=context)
        net.proxy = f"http://me:hunter%402@127.0.0.1:{await listen(proxy)}"
        yield net
        for writer in writers:
            writer.transport.abort()
        await asyncio.gather(*relays)
    assert not any("hunter" in process.log for process in stage.processes)


async def test_everything_goes_through_the_proxy_even_a_timers_redraw(stage, net, certificate):
    settings = {"HTTPS_PROXY": net.proxy, "SSL_CERT_FILE": certificate, "LOG_LEVEL": "DEBUG"}
    heartbeat = f"https://127.0.0.1:{net.shut}/api/v10/heartbeat?hunter"
    await (await stage.launch(over_tls(net.shut), HEARTBEAT_URL=heartbeat, **settings)).ready()
    stage.discord.declare(1, "group_dm")  # Where a reminder is a follow-up.
    table = await stage.deal(guild_id=None, timer=5)
    await until(lambda: "GET /heartbeat" in [route for _, route in stage.discord.requests])
    stage.discord.requests.clear()
    doctor = await stage.launch(over_tls(net.shut, "doctor"), **settings)
    await until(lambda: "⏰" in stage.discord.screen(table.id))
    edits = [route for _, route in stage.discord.requests if route.startswith("PATCH")]
    assert edits and all(route.startswith("PATCH /webhooks/") for route in edits)
    assert stage.discord.pinged(1)
    assert await doctor.exit_status() == 0


async def test_no_proxy_exempts_a_host(stage, net, certificate):
    settings = {"https_proxy": net.proxy, "NO_PROXY": "other.invalid, 127.0.0.1"}
    await (await stage.launch(over_tls(net.front), SSL_CERT_FILE=certificate, **settings)).ready()
    assert net.tunnels == 0


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("%402", "3", "HTTP 407"),
        (r":\d+$", ":{shut}", "ClientProxyConnectionError"),
        ("http:", "socks5:", "only http://"),
        ("0.1:", "0.1:x", "malformed"),
    ],
)
async def test_a_bad_proxy_is_named_and_never_passed_over(stage, net, certificate, old, new, why):
    proxy = re.sub(old, new.format(shut=net.shut), net.proxy)
    settings = {"HTTPS_PROXY": proxy, "SSL_CERT_FILE": certificate}
    for process in [await stage.launch(over_tls(net.front, *w), **settings) for w in ((), DOCTOR)]:
        assert await process.exit_status() == 1
        assert why in process.log and "through the proxy in HTTPS_PROXY" in process.log
    assert not stage.discord.requests


@pytest.mark.parametrize("words", [(), DOCTOR])
async def test_missing_root_certificates_are_named(stage, net, words):
    nowhere = str(stage.folder / "nowhere")
    process = await stage.launch(
        over_tls(net.front, *words), SSL_CERT_FILE=nowhere, SSL_CERT_DIR=nowhere
    )
    assert await process.exit_status() == 1 and "Install Certificates.command" in process.log


@pytest.mark.parametrize(("status", "words"), [(429, ()), (403, ("doctor",))])
async def test_a_ban_by_cloudflare_is_named(stage, status, words):
    async def banned(request):
        return web.Response(status=status, text="<h1>Error 1015</h1>", content_type="text/html")

    runner = web.ServerRunner(web.Server(banned))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    code, output = await typed(stage, *words, STANDIN_PORT=str(runner.addresses[0][1]))
    await runner.cleanup()
    assert code == 1 and "has banned this machine's address" in output and "<h1>" not in output
