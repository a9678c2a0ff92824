"""Photographs staged moments in the demo's page.

`python -m scripts.screenshots` retakes the README's picture.
`python -m scripts.screenshots FOLDER [LANGUAGE [WIDTH [PLAYERS]]]` saves sheets of every kind of
screen, or with PLAYERS of an evening of that many, and prints the tallest of each kind.
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from bot.ops.config import Config
from tests.support.camera import PHONE_PX, open_camera
from tests.support.evening import evening
from tests.support.party import Party, open_party
from tests.support.screen import Screen
from tests.support.tour import tour

README_PICTURE = Path(__file__).parents[1] / "docs" / "tables.png"
FOR_THE_README = ("guessed", "gamble", "duel", "recap")
VARIANTS = ("classic", "double_down", "speed", "diamond")
EVERY_SO_MANY_TABLES = 6
GAP, PER_SHEET, SCALE = 20, 6, 1.5
# A name for each screen, the member who looks at it, and the screen.
Scenes = AsyncIterator[tuple[str, Any, Screen]]


async def photograph(
    scenes: Callable[[Party], Scenes], width: int = PHONE_PX
) -> list[tuple[str, Image.Image]]:
    shots: list[tuple[str, Image.Image]] = []
    with TemporaryDirectory() as folder:
        config = Config(database_path=Path(folder, "bridge.db"))
        async with open_party(config) as party, open_camera(party, SCALE, width) as look_at:
            async for name, viewer, screen in scenes(party):
                async with look_at(screen, viewer) as panel:
                    shots.append((name, Image.open(BytesIO(await panel.screenshot()))))
    return shots


async def for_the_readme(party: Party) -> Scenes:
    async for scene in tour(party, "en"):
        if scene[0] in FOR_THE_README:
            yield scene


async def an_evening(party: Party, language: str, players: int) -> Scenes:
    tables, played = count(), iter(VARIANTS)
    async for kind, viewer, screen in evening(party, language, players, VARIANTS):
        if kind == "lobby":
            variant = next(played)
        if kind != "table" or next(tables) % EVERY_SO_MANY_TABLES == 0:
            yield f"{variant} {kind}", viewer, screen


def side_by_side(shots: Sequence[Image.Image]) -> Image.Image:
    size = sum(s.width + GAP for s in shots) + GAP, max(s.height for s in shots) + 2 * GAP
    sheet, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        sheet.paste(shot, (left, GAP))
        left += shot.width + GAP
    return sheet


def main(folder: str = "", language: str = "en", width: str = "", players: str = "") -> None:
    if not folder:
        _, shots = zip(*asyncio.run(photograph(for_the_readme)), strict=True)
        side_by_side(shots).save(README_PICTURE, optimize=True)
        return
    scenes = partial(an_evening, players=int(players)) if players else tour
    named = asyncio.run(photograph(partial(scenes, language=language), int(width or PHONE_PX)))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for first in range(0, len(named), PER_SHEET):
        sheet = side_by_side([shot for _, shot in named[first : first + PER_SHEET]])
        sheet.save(Path(folder, f"{language}-{first // PER_SHEET + 1}.png"))
    for name in dict(named):
        heights = sorted(round(shot.height / SCALE) for each, shot in named if each == name)
        print(f"{name}: {heights[-1]} px, and the median of {len(heights)} {median(heights):.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
