"""The operator's settings, read once from the environment and from `.env`."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.errors import SetupError
from bot.ops import envfile
from bot.ops.envfile import ENV_FILE, WRAPPING
from bot.tables.place import Audience

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_PATH",
    "DATABASE_URL",
    "DEV_GUILD_ID",
    "AGE_RESTRICTED",
    "SHARD_COUNT",
    "SHARD_IDS",
    "LOG_LEVEL",
    "BACKUP_DIR",
    "BACKUP_KEEP",
    "HEARTBEAT_URL",
    "COGS_DIR",
)
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
# Docker and systemd pass on what follows a value. In "Bot #2/bridge.db" it is no comment.
_COMMENT = re.compile(r"(?:^|\s)#(?:\s|[^/\\.@#]*$)")
_VARIABLE = re.compile(r"\$\{([^}]*)\}|^\$(\w+)|^%(\w+)%")


@dataclass(frozen=True)
class Proxy:
    url: str = field(repr=False)
    # The hosts to reach without it, as NO_PROXY lists them.
    exempt: str = ""


@dataclass(frozen=True)
class Config(Audience):
    token: str | None = field(default=None, repr=False)
    database_path: Path = Path("bridge.db")
    database_url: str | None = field(default=None, repr=False)
    log_level: str = "INFO"
    on_heroku: bool = False
    backup_dir: Path | None = None
    backup_keep: int = 7
    heartbeat_url: str | None = field(default=None, repr=False)
    cogs_dir: Path | None = None
    proxy: Proxy | None = None
    # The database's name holds a comment or a variable, because it was made with that name.
    path_taken_literally: bool = False

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.database_path.parent / "backups"


def load_config(environ: Mapping[str, str] = os.environ, env_file: Path = ENV_FILE) -> Config:
    """A real environment variable wins over the file, and an empty value counts as unset."""
    in_file = envfile.read(env_file)
    values, written = {}, {}
    for source in (in_file, environ):
        for name in NAMES:
            if value := source.get(name, "").strip(WRAPPING):
                written[name] = value
            if value := value if source is in_file else _without_comment(name, value):
                values[name] = value
    variables = {**in_file, **environ}

    url = values.get("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://")):
        raise SetupError(
            "DATABASE_URL must begin with postgres:// or postgresql://. For SQLite, leave it empty."
        )
    level = values.get("LOG_LEVEL", Config.log_level).upper()
    if level not in _LOG_LEVELS:
        raise _bad(values, "LOG_LEVEL", f"one of {', '.join(_LOG_LEVELS)}")
    age_restricted = values.get("AGE_RESTRICTED", "false").lower()
    if age_restricted not in _YES + _NO:
        raise _bad(values, "AGE_RESTRICTED", "true or false")
    shard_count = _number(values, "SHARD_COUNT", "a whole number, 1 or more")
    keep = _number(values, "BACKUP_KEEP", "a whole number, or 0 for no automatic backups", least=0)
    heartbeat_url = values.get("HEARTBEAT_URL")
    if heartbeat_url and not re.fullmatch(r"(?i)https?://[^\s/?#]\S*", heartbeat_url):
        raise SetupError("HEARTBEAT_URL must begin with https:// or http://, and have no spaces.")
    database_path, literally = _database_path(values, written, variables)
    backup_dir, cogs_dir = values.get("BACKUP_DIR"), values.get("COGS_DIR")
    return Config(
        token=clean_token(values["DISCORD_TOKEN"]) if "DISCORD_TOKEN" in values else None,
        database_path=database_path,
        database_url=url,
        dev_guild_id=_number(values, "DEV_GUILD_ID", "a server's id, digits only"),
        age_restricted=age_restricted in _YES,
        shard_count=shard_count,
        shard_ids=_shard_ids(values, shard_count),
        log_level=level,
        on_heroku="DYNO" in environ,
        backup_dir=_path("BACKUP_DIR", backup_dir, variables) if backup_dir else None,
        backup_keep=Config.backup_keep if keep is None else keep,
        heartbeat_url=heartbeat_url,
        cogs_dir=_path("COGS_DIR", cogs_dir, variables) if cogs_dir else None,
        proxy=_proxy(environ, in_file),
        path_taken_literally=literally,
    )


def clean_token(pasted: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", pasted.strip(WRAPPING)).strip(WRAPPING)
    if not re.fullmatch(r"[A-Za-z0-9._-]+", token):
        raise SetupError(
            "DISCORD_TOKEN has spaces or characters that no token has. "
            "Copy it again from the Bot page of Discord's Developer Portal."
        )
    return token


def _without_comment(name: str, value: str) -> str:
    # A database password may hold anything.
    comment = _COMMENT.search(value, value.rfind("@") + 1 if name == "DATABASE_URL" else 0)
    return value[: comment.start()].strip(WRAPPING) if comment else value


def _database_path(
    values: Mapping[str, str], written: Mapping[str, str], variables: Mapping[str, str]
) -> tuple[Path, bool]:
    """A database that already has the literal name holds the data, so it stays in use."""
    # Unlike pathlib, os.path does not raise for an unknown home or a folder that cannot be read.
    as_written = os.path.expanduser(written.get("DATABASE_PATH", ""))  # noqa: PTH111
    literal = Path(as_written) if os.path.isfile(as_written) else None  # noqa: PTH113
    try:
        meant = _path(
            "DATABASE_PATH", values.get("DATABASE_PATH", str(Config.database_path)), variables
        )
    except SetupError:
        if literal is None and "DATABASE_URL" not in values:
            raise
        meant = Config.database_path
    return literal or meant, literal not in (None, meant)


def _path(name: str, written: str, variables: Mapping[str, str]) -> Path:
    """dotenv's own filling-in would turn a variable that is unset or empty into another path."""

    def value_of(found: re.Match[str]) -> str:
        variable = found[1] or found[2] or found[3]
        value = variables.get(variable) or ("~" if variable == "HOME" else None)
        if value is None:
            raise SetupError(f"{name} uses {found[0]}, which is not set. Write the path in full.")
        return value

    path = Path(_VARIABLE.sub(value_of, written))
    try:
        os.fsencode(path)
        return path.expanduser()
    except UnicodeEncodeError:
        raise SetupError(
            f"{name} has a character that this system's locale cannot put in a file name. "
            "Choose another name, or start the bot with PYTHONUTF8=1."
        ) from None
    except RuntimeError:
        raise SetupError(
            f"{name} begins with {path.parts[0]}, but there is no such home folder. "
            "Write the path in full."
        ) from None


def _proxy(environ: Mapping[str, str], in_file: Mapping[str, str]) -> Proxy | None:
    def setting(name: str) -> str:
        value = environ.get(name.lower()) or environ.get(name) or in_file.get(name, "")
        return value.strip(WRAPPING)

    url = setting("HTTPS_PROXY")
    return Proxy(url, setting("NO_PROXY")) if url else None


def _bad(values: Mapping[str, str], name: str, expected: str) -> SetupError:
    # A long value may be a token pasted on the wrong line, so it is not repeated.
    shown = f", not {values[name]!r}" if len(values[name]) <= 24 else ""
    return SetupError(f"{name} must be {expected}{shown}.")


def _number(values: Mapping[str, str], name: str, expected: str, least: int = 1) -> int | None:
    if name not in values:
        return None
    with suppress(ValueError):
        if least <= (number := int(values[name])) < 2**63:
            return number
    raise _bad(values, name, expected)


def _shard_ids(values: Mapping[str, str], count: int | None) -> tuple[int, ...] | None:
    if "SHARD_IDS" not in values:
        return None
    if count is None:
        raise SetupError("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes.")
    words = values["SHARD_IDS"].replace(",", " ").split()
    if not words or not all(word.isdecimal() and int(word) < count for word in words):
        raise _bad(values, "SHARD_IDS", f"numbers from 0 to {count - 1} with commas between")
    ids = tuple(sorted({int(word) for word in words}))
    if len(ids) < count and "DATABASE_URL" not in values:
        raise SetupError(
            "SHARD_IDS splits the bot over several processes, which needs PostgreSQL. "
            "Set DATABASE_URL, or leave SHARD_IDS empty."
        )
    return ids
