"""From a DATABASE_URL as hosts hand it out to one that asyncpg takes."""

import os
import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, urlencode

from bot.errors import SetupError

# Few, because the cheapest hosted databases allow 20 and a deploy doubles them.
MOST_CONNECTIONS = 5
# Meant for other clients. asyncpg would send them to the server, which would refuse them.
_NOT_OURS = (
    *("channel_binding", "connect_timeout", "gssencmode", "sslcompression", "sslsni"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("pgbouncer", "pool_timeout", "socket_timeout", "statement_cache_size"),
    *("supa", "uselibpqcompat", "workaround"),
)
_HOST = r"(?:\[[^\]]*\]|[^@/?#:,\[\]]*)(?::\d*)?"
_AFTER_LOGIN = re.compile(rf"{_HOST}(?:,{_HOST})*(?:/[^/?#]*)?(?:\?(?:[\w.]+=[^#]*)?)?(?:#[^@]*)?")


@dataclass(frozen=True)
class Server:
    url: str = field(repr=False)
    most_connections: int
    # None leaves TLS to the URL.
    tls: ssl.SSLContext | None


def parse(url: str) -> Server:
    address, _, query = _with_login_escaped(url).partition("#")[0].partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _NOT_OURS}
    if (schema := options.pop("schema", "public")) != "public":
        options.setdefault("search_path", schema)
    if options.pop("ssl", "false") not in ("false", "0"):
        options.setdefault("sslmode", "require")
    if options.get("sslmode") == "no-verify":
        options["sslmode"] = "require"
    limit = options.pop("connection_limit", str(MOST_CONNECTIONS))
    if not re.fullmatch(r"[1-9][0-9]{0,8}", limit):
        raise SetupError("connection_limit in DATABASE_URL must be a whole number, 1 or more.")
    try:
        tls = _system_trust(options)
    except OSError:
        raise SetupError("Cannot read the sslcert or sslkey that DATABASE_URL names.") from None
    return Server(f"{address}?{urlencode(options)}", min(int(limit), MOST_CONNECTIONS), tls)


def _with_login_escaped(url: str) -> str:
    """A password may hold @, /, ? or #. It ends at the first @ that an address follows."""
    scheme, _, rest = url.partition("://")
    if not _AFTER_LOGIN.fullmatch(rest):
        for at in re.finditer("@", rest):
            if _AFTER_LOGIN.fullmatch(rest, at.end()):
                return f"{scheme}://{quote(rest[: at.start()], safe='%:')}{rest[at.start() :]}"
    return url


def _system_trust(options: dict[str, str]) -> ssl.SSLContext | None:
    """The system's root certificates, if the server is to be verified and no others are given."""
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    mode = options.get("sslmode") or os.environ.get("PGSSLMODE", "")
    own_roots = os.path.exists(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH110, PTH111
    unnamed = mode.startswith("verify") and not roots and not own_roots
    if mode == "disable" or not (roots == "system" or unnamed):
        return None
    context = ssl.create_default_context()
    if "sslcert" in options:
        context.load_cert_chain(
            options["sslcert"], options.get("sslkey"), options.get("sslpassword", "")
        )
    return context
