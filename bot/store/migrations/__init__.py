"""The schema, as numbered scripts. Having run the first n is version n."""

from importlib.resources import files

from bot.errors import SetupError
from bot.store.database import Upgrade
from bot.store.migrations import one_format

# What SQL cannot do. Each runs after the script of its number.
REWRITES = {4: one_format.rewrite}


def scripts() -> list[str]:
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return [f"{file.read_text('utf-8')}\n" for file in found if file.name.endswith(".sql")]


def pending(version: int) -> dict[int, str]:
    """The scripts that a database of this version lacks, by their numbers."""
    known = scripts()
    if version > len(known):
        raise SetupError(
            f"The database is from a newer release (schema {version}; this release knows "
            f"{len(known)}). Upgrade the bot, or restore a backup from before the upgrade."
        )
    return dict(enumerate(known[version:], version + 1))


async def migrate(db: Upgrade, version: int) -> None:
    for number, script in pending(version).items():
        await db.script(script)
        if version and number in REWRITES:
            await REWRITES[number](db)
