"""The way to Discord: through a proxy if there is one, and with the cause when it is shut."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord
from yarl import URL

from bot.delivery.failures import reason
from bot.errors import SetupError
from bot.ops.config import Config, Proxy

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


def proxy_to(url: str, proxy: Proxy | None) -> str | None:
    """The address to give aiohttp, unless NO_PROXY exempts the host. No error quotes it."""
    host = f"{URL(url).host}:{URL(url).port}"
    if proxy is None or proxy_bypass_environment(host, {"no": proxy.exempt}):
        return None
    try:
        address = URL(proxy.url if "://" in proxy.url else f"http://{proxy.url}")
    except ValueError:
        raise unreachable("its address is malformed", proxy.url) from None
    if address.scheme not in ("http", "https"):
        raise unreachable("only http:// and https:// proxies work", proxy.url)
    return str(address)


def proxy_to_discord(config: Config) -> str | None:
    return proxy_to(discord.http.Route.BASE, config.proxy)


@asynccontextmanager
async def logged_in(token: str, config: Config) -> AsyncIterator[discord.Client]:
    """A client for a few requests. It does not connect to the gateway."""
    proxy = proxy_to_discord(config)
    async with discord.Client(intents=discord.Intents.none(), proxy=proxy) as client:
        with explaining_discord_errors(proxy):
            await client.login(token)
        yield client


@contextmanager
def explaining_discord_errors(proxy: str | None) -> Iterator[None]:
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
        raise unreachable(reason(error), proxy) from None
    except aiohttp.ClientHttpProxyError as error:
        raise unreachable(f"it answered HTTP {error.status}", proxy) from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound) as error:
        raise unreachable(reason(error), proxy) from None


def _is_ban(error: discord.HTTPException) -> bool:
    """Discord's own refusals are JSON, and discord.py waits out Discord's own 429."""
    is_page = "json" not in error.response.headers.get("Content-Type", "")
    return (
        error.status == 429
        or (error.status == 403 and is_page)
        or error.code == _BLOCKED_BY_CLOUDFLARE
    )


def unreachable(why: str, proxy: str | None) -> SetupError:
    if proxy:
        return SetupError(
            f"Cannot reach Discord through the proxy in HTTPS_PROXY ({why}). Check that it reads "
            "http://user:password@host:port and that the proxy is running, or unset it."
        )
    return SetupError(
        f"Cannot reach Discord ({why}). Check the network, or set HTTPS_PROXY if it needs a proxy."
    )
