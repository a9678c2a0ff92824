"""Photographs staged moments in the demo's page, at phone width.

`python -m scripts.screenshots` retakes the README's picture.
`python -m scripts.screenshots FOLDER [LANGUAGE]` saves sheets of every kind of screen, and of an
evening of ten.
"""

import asyncio
import sys
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.config import Config
from tests.support.camera import open_camera
from tests.support.evening import evening
from tests.support.party import open_party
from tests.support.tour import tour

README_PICTURE = Path(__file__).parents[1] / "docs" / "tables.png"
FOR_THE_README = ("guessed", "gamble", "duel", "recap")
EVERY_SO_MANY_TABLES = 12
GAP, PER_SHEET = 20, 6


async def photograph(scenes):
    """`scenes` takes the party, and yields as `tour` does."""
    shots = []
    with TemporaryDirectory() as folder:
        config = Config(database_path=Path(folder, "bridge.db"))
        async with open_party(config) as party, open_camera(party, scale=1.5) as look_at:
            async for _, viewer, screen in scenes(party):
                async with look_at(screen, viewer) as panel:
                    shots.append(Image.open(BytesIO(await panel.screenshot())))
    return shots


async def for_the_readme(party):
    async for scene in tour(party, "en"):
        if scene[0] in FOR_THE_README:
            yield scene


async def everything(party, language):
    async for scene in tour(party, language):
        yield scene
    await party.command(party.admin, "settings", pictures=True, unit="sips")
    party.channel, tables = party.guild.create_text_channel("ten"), count()
    async for scene in evening(party, language, 10, ("classic", "double_down", "speed", "diamond")):
        if scene[0] != "table" or next(tables) % EVERY_SO_MANY_TABLES == 0:
            yield scene


def side_by_side(shots):
    size = sum(s.width + GAP for s in shots) + GAP, max(s.height for s in shots) + 2 * GAP
    sheet, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        sheet.paste(shot, (left, GAP))
        left += shot.width + GAP
    return sheet


def main(folder=None, language="en"):
    if folder is None:
        side_by_side(asyncio.run(photograph(for_the_readme))).save(README_PICTURE, optimize=True)
        return
    shots = asyncio.run(photograph(partial(everything, language=language)))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for first in range(0, len(shots), PER_SHEET):
        sheet = side_by_side(shots[first : first + PER_SHEET])
        sheet.save(Path(folder, f"{language}-{first // PER_SHEET + 1}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
