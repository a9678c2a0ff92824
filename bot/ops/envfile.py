"""Reading and writing `.env`, through python-dotenv."""

import logging
import re
from contextlib import suppress
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values, set_key

from bot.errors import SetupError
from bot.ops.text_files import decode_text

ENV_FILE = Path(".env")
MOST_KILOBYTES = 32
# What pasting leaves around a name or a value.
WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"
_NO_VALUE = re.compile(r"""(?m)^(?:[^=#\n]+=(?:[^\S\n]|""|'')*(?:(?<!=)#.*|#[ \t].*)?|[ \t]*)$""")
_QUOTED_WINDOWS_PATH = re.compile(r'=[ \t]*"([A-Za-z]:\\[^"\'\n]*)"')


def read(env_file: Path) -> dict[str, str]:
    def malformed(number: object) -> SetupError:
        return SetupError(f"Line {number} of {env_file} should read NAME=value.")

    def refuse(complaint: logging.LogRecord) -> bool:
        raise malformed(*complaint.args or ())

    # The example's empty line must not undo a value above it, nor \n mangle "C:\bots\new.db".
    text = _QUOTED_WINDOWS_PATH.sub(r"='\1'", _NO_VALUE.sub("#", _text(env_file)))
    log = logging.getLogger("dotenv.main")
    log.addFilter(refuse)  # By itself, dotenv would only warn, and go on without that setting.
    try:
        found = dotenv_values(stream=StringIO(text), interpolate=False)
    finally:
        log.removeFilter(refuse)
    if stray := next((name for name, value in found.items() if value is None), None):
        raise malformed(text[: text.rindex(stray)].count("\n") + 1)
    return {name.strip(WRAPPING).upper(): value for name, value in found.items() if value}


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
    return re.sub(r"\r\n?", "\n", decode_text(data))
