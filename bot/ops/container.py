"""The image's entry point: `python -m bot.ops.container COMMAND...` runs it, but not as root.

Hosts mount a volume as root's, so root is needed for long enough to hand the data over.
"""

import glob
import os
import sys
from contextlib import suppress
from pathlib import Path

from bot.errors import SetupError
from bot.ops.config import Config, load_config
from bot.store.sqlite_file import is_mount_point

# The Dockerfile's user.
USER_ID = 10001


def main(command: list[str]) -> None:
    if os.getuid() == 0:
        try:
            config = load_config()
        except SetupError:  # The command will say what is wrong.
            user, group = USER_ID, USER_ID
        else:
            user, group = _owner(config.database_path)
            _hand_over(config, user, group)
            _warn_without_volume(config)
        os.setgroups([])
        os.setgid(group)
        os.setuid(user)
        os.environ["HOME"] = "/home/bridge"
    try:
        os.execvp(command[0], command)
    except FileNotFoundError:
        os.execvp("bridge-bot", ["bridge-bot", *command])


def _owner(database: Path) -> tuple[int, int]:
    """Data that is mounted from someone's own folder stays theirs."""
    for path in (database, database.parent):
        with suppress(OSError):
            if (found := path.stat()).st_uid:
                return found.st_uid, found.st_gid
    return USER_ID, USER_ID


def _hand_over(config: Config, user: int, group: int) -> None:
    database = config.database_path
    for folder in (database.parent, config.backup_folder):
        with suppress(OSError):  # The bot explains a folder that it cannot use.
            folder.mkdir(parents=True, exist_ok=True)
            for path in (folder.resolve(), *folder.glob(f"{glob.escape(database.stem)}*")):
                os.chown(path, user, group, follow_symlinks=False)


def _warn_without_volume(config: Config) -> None:
    database = config.database_path.absolute()
    if not (config.database_url or any(map(is_mount_point, (database, *database.parents[:-1])))):
        print(
            f"No volume is mounted at {database.parent}, so all games and stats will go with this "
            "container. Mount one there.",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["bridge-bot"])
