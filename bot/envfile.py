"""Reading and writing `.env`, however it was saved."""

import io
import re
from pathlib import Path

from dotenv.parser import parse_stream

from bot.errors import SetupError
from bot.text.files import decode_text

ENV_FILE = Path(".env")
# What pasting leaves around a name or a value.
WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"


def save_token(token: str, env_file: Path = ENV_FILE) -> None:
    """Put the token in the file, keeping its other lines, readable by its owner alone."""
    if env_file.is_dir():
        raise SetupError(f"Cannot save {env_file}: it is a folder. Move that away.")
    kept = "".join(
        line.original.string
        for line in parse_stream(io.StringIO(_read_text(env_file)))
        if (line.key or "").upper() != "DISCORD_TOKEN"
    )
    draft = env_file.with_name(env_file.name + ".new")
    try:
        draft.touch(mode=0o600)
        draft.write_text(f"DISCORD_TOKEN={token}\n{kept}", encoding="utf-8")
        draft.replace(env_file)
    except OSError as error:
        raise SetupError(f"Cannot save {env_file}: {error.strerror}.") from None


def _read_text(env_file: Path) -> str:
    try:
        if env_file.is_dir():  # A virtual environment, or what Docker mounts for a missing file.
            return ""
        text = decode_text(env_file.read_bytes())
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SetupError(f"Cannot read {env_file}: {error.strerror}.") from None
    # The parser's time grows with the square of a run of spaces. No value holds so long a one.
    return re.sub(r"[^\S\n]{256,}", " ", re.sub(r"\r\n?", "\n", text))


def read(env_file: Path) -> dict[str, str]:
    values = {}
    # Inside double quotes a backslash is an escape, which would mangle "C:\bots\new.db".
    text = re.sub(r'(?m)=[ \t]*"([A-Za-z]:\\[^"\'\n]*)"', r"='\1'", _read_text(env_file))
    for line in parse_stream(io.StringIO(text)):
        if line.error or (line.key and line.value is None):
            source = line.original.string
            number = line.original.line + source[: -len(source.lstrip())].count("\n")
            raise SetupError(f"Line {number} of {env_file} should read NAME=value.")
        if line.key and line.value and not line.value.startswith("# "):
            values[line.key.strip(WRAPPING).upper()] = line.value
    return values
