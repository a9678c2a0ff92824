"""The way to Discord: through a proxy if there is one, and with the cause when it is shut."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord
from aiohttp.connector import Connection
from yarl import URL

from bot.config import Proxy
from bot.delivery.failures import reason
from bot.errors import SetupError

log = logging.getLogger(__name__)

_PATIENCE = aiohttp.ClientTimeout(total=10)
_BLOCKED_BY_CLOUDFLARE = 40333
_NO_ROOTS = (
    "Discord's certificate cannot be verified ({why}). If this Python has no root certificates: "
    "on macOS, run Install Certificates.command in its folder under Applications; on Linux, "
    "install ca-certificates. Behind a proxy that inspects traffic, set SSL_CERT_FILE to its "
    "certificate. A wrong date on this machine has the same effect."
)
_BANNED = (
    "Cloudflare, which guards Discord, has banned this machine's address (HTTP {status}). On a "
    "shared host another customer may be the cause. Leave the bot off for an hour, or move it to "
    "another address."
)


class TokenRejected(SetupError):
    pass


class _ProxyConnector(aiohttp.TCPConnector):
    """Every request passes here. discord.py's own `proxy` misses webhooks and NO_PROXY."""

    def __init__(self, proxy: Proxy) -> None:
        super().__init__(limit=0)
        self._address = URL(proxy.url if "://" in proxy.url else f"http://{proxy.url}")
        self._exempt = {"no": proxy.exempt}

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if not proxy_bypass_environment(f"{req.url.host}:{req.url.port}", self._exempt):
            req.update_proxy(self._address, None, None)
        return await super().connect(req, *args, **kwargs)


def connector(proxy: Proxy | None) -> aiohttp.TCPConnector:
    return _ProxyConnector(proxy) if proxy else aiohttp.TCPConnector(limit=0)


async def working_proxy(proxy: Proxy | None) -> Proxy | None:
    """It may be set for other programs' sake, so one that fails is passed over if it can be."""
    if proxy is None or (failure := await _try(proxy)) is None:
        return proxy
    if await _try(None) is None:
        log.warning(
            "The proxy in HTTPS_PROXY failed (%s), so Discord is reached directly.", failure
        )
        return None
    raise SetupError(
        f"Cannot reach Discord through the proxy in HTTPS_PROXY ({failure}), or without it. "
        "Check that it reads http://user:password@host:port, and that the proxy is running."
    )


async def _try(proxy: Proxy | None) -> str | None:
    """Why Discord does not answer this way. It never quotes the proxy's address."""
    if proxy and "://" in proxy.url and not proxy.url.lower().startswith(("http:", "https:")):
        return "only http:// and https:// proxies work"
    try:
        async with (
            aiohttp.ClientSession(connector=connector(proxy), timeout=_PATIENCE) as session,
            session.get(f"{discord.http.Route.BASE}/gateway") as response,
        ):
            return "it answered HTTP 407" if response.status == 407 else None
    except aiohttp.ClientHttpProxyError as error:
        return f"it answered HTTP {error.status}"
    except aiohttp.ClientConnectorCertificateError:
        return "its certificate is not trusted: set SSL_CERT_FILE"
    except ValueError:
        return "its address is malformed"
    except (aiohttp.ClientError, OSError):
        return "no connection"


@asynccontextmanager
async def logged_in(token: str, proxy: Proxy | None) -> AsyncIterator[discord.Client]:
    """A client for a few requests. It does not connect to the gateway."""
    async with discord.Client(intents=discord.Intents.none(), connector=connector(proxy)) as client:
        with explaining_discord_errors():
            await client.login(token)
        yield client


@contextmanager
def explaining_discord_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected(
            "Discord rejected DISCORD_TOKEN. Press Reset Token on the Bot page at "
            "https://discord.com/developers/applications and put the new one in .env."
        ) from None
    except discord.ConnectionClosed as closed:
        remedy = {4004: "Check DISCORD_TOKEN.", 4010: "Check SHARD_IDS.", 4011: "Set SHARD_COUNT."}
        raise SetupError(
            f"Discord closed the connection with code {closed.code}. "
            + remedy.get(closed.code, "Start the bot again.")
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", "not trusted")
        raise SetupError(_NO_ROOTS.format(why=why)) from None
    except discord.HTTPException as error:
        if _is_ban(error):
            raise SetupError(_BANNED.format(status=error.status)) from None
        raise unreachable(reason(error)) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound) as error:
        raise unreachable(reason(error)) from None


def _is_ban(error: discord.HTTPException) -> bool:
    """Discord's own refusals are JSON, and discord.py waits out Discord's own 429."""
    is_page = "json" not in error.response.headers.get("Content-Type", "")
    return (
        error.status == 429
        or (error.status == 403 and is_page)
        or error.code == _BLOCKED_BY_CLOUDFLARE
    )


def unreachable(why: str) -> SetupError:
    return SetupError(
        f"Cannot reach Discord ({why}). Check the network, or set HTTPS_PROXY if it needs a proxy."
    )
