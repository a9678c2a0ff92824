"""Paths in settings, as people write them and as containers mount them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError

_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}|^\$(\w+)|^%(\w+)%")


def expand(name: str, written: str, variables: Mapping[str, str]) -> Path:
    """Fill in `~`, `${NAME}` and `${NAME:-default}`, and a leading `$NAME` or `%NAME%`."""

    def value_of(found: re.Match[str]) -> str:
        variable = found[1] or found[3] or found[4]
        value = variables.get(variable) or found[2] or ("~" if variable == "HOME" else None)
        if value is None:
            raise SetupError(f"{name} uses {found[0]}, which is not set. Write the path in full.")
        return value

    path = Path(_VARIABLE.sub(value_of, written))
    try:
        return path.expanduser()
    except RuntimeError:
        raise SetupError(
            f"{name} begins with {path.parts[0]}, but there is no such home folder. "
            "Write the path in full."
        ) from None


def existing_file(written: str) -> Path | None:
    """The file with this very name, comments and variables included."""
    with suppress(OSError, RuntimeError):
        if (path := Path(written).expanduser()).is_file():
            return path
    return None


def is_mount_point(path: Path) -> bool:
    """On Linux. `Path.is_mount` misses a file, and a folder mounted from the same disk."""
    try:
        mounts = Path("/proc/self/mountinfo").read_bytes().splitlines()
    except OSError:
        return False
    listed = re.sub(rb"[ \t\n\\]", lambda c: b"\\%03o" % c[0][0], bytes(path.resolve()))
    return any(mount.split(b" ")[4] == listed for mount in mounts)
