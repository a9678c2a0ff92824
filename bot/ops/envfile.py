"""Reading and writing `.env`, through python-dotenv."""

import re
from contextlib import suppress
from io import StringIO
from pathlib import Path

from bs4 import UnicodeDammit
from dotenv import set_key
from dotenv.parser import parse_stream

from bot.errors import SetupError

ENV_FILE = Path(".env")
MOST_KILOBYTES = 32
# What pasting leaves around a name or a value.
WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"
# As Windows copies a path. Between double quotes, the \n of "C:\new" would be a line break.
_QUOTED_WINDOWS_PATH = re.compile(r'=[ \t]*"([A-Za-z]:\\[^"\'\n]*)"')


def read(env_file: Path) -> dict[str, str]:
    """A line with no value, as the example has them, leaves an earlier one standing."""
    text, found = _QUOTED_WINDOWS_PATH.sub(r"='\1'", _text(env_file)), {}
    for name, value, (line, number), malformed in parse_stream(StringIO(text, newline=None)):
        if malformed or (name and value is None):
            number += line.count("\n") - line.lstrip().count("\n")
            raise SetupError(f"Line {number} of {env_file} should read NAME=value.")
        if name and value and value.strip(WRAPPING) and not re.match(r"[^=]*=#\s", line):
            found[name.strip(WRAPPING).upper()] = value
    return found


def misnamed() -> Path | None:
    """A file such as `.env.txt`, as Notepad saves it, that has a token."""
    for path in sorted(filter(Path.is_file, (*Path().glob(".env?*"), *Path().glob("env*")))):
        with suppress(SetupError):
            if "DISCORD_TOKEN" in read(path):
                return path
    return None


def save_token(token: str, env_file: Path = ENV_FILE) -> None:
    """Put the token in the file, keeping its other lines, readable by its owner alone."""
    if env_file.is_dir():
        raise SetupError(f"Cannot save {env_file}: it is a folder. Move that away.")
    draft = env_file.with_name(env_file.name + ".new")
    try:
        draft.touch(mode=0o600)
        draft.write_text(_text(env_file), encoding="utf-8")
        set_key(draft, "DISCORD_TOKEN", token, quote_mode="never")
        draft.replace(env_file)
    except OSError as error:
        raise SetupError(f"Cannot save {env_file}: {error.strerror}.") from None


def _text(env_file: Path) -> str:
    try:
        if env_file.is_dir():  # A virtual environment, or what Docker mounts for a missing file.
            return ""
        with env_file.open("rb") as file:
            data = file.read(MOST_KILOBYTES * 1000 + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SetupError(f"Cannot read {env_file}: {error.strerror}.") from None
    if len(data) > MOST_KILOBYTES * 1000:
        raise SetupError(
            f"{env_file} is over {MOST_KILOBYTES} kB, where a few lines of NAME=value are "
            "expected. Move it away, and start again from a copy of .env.example."
        )
    if len(data) <= 3:  # Too short for a setting. The library takes an empty text for a failure.
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    # PowerShell's `>>` appends UTF-16 with no mark. That reads right only as letters between zeros.
    if any("\0" in line and re.search(r"[^\0]{2}", line) for line in text.split("\n")):
        raise SetupError(f"{env_file} has letters in UTF-16 that cannot be read. Save it as UTF-8.")
    return text.replace("\0", "")
