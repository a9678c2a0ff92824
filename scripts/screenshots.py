"""Photographs staged moments in the demo's page, at phone width.

`python -m scripts.screenshots` retakes the README's picture.
`python -m scripts.screenshots FOLDER [LANGUAGE]` saves sheets of every kind of screen.
"""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import async_playwright

from bot.config import Config
from tests.support.browser import CHROMIUM, QUIET
from tests.support.party import open_party
from tests.support.tour import tour

README_PICTURE = Path(__file__).parents[1] / "docs" / "tables.png"
FOR_THE_README = ("hit", "gamble", "duel", "recap")
PHONE = {"width": 390, "height": 1500}
GAP, PER_SHEET = 20, 5


async def photograph(language, wanted=None):
    shots = {}
    with TemporaryDirectory() as folder:
        config = Config(database_path=Path(folder, "bridge.db"))
        async with async_playwright() as playwright, open_party(config) as party:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            async for name, viewer, screen in tour(party, language):
                if wanted and name not in wanted:
                    continue
                async with party.env.preview(
                    party.channel, viewers=[viewer], layout="channel"
                ) as preview:
                    page = await browser.new_page(viewport=PHONE, device_scale_factor=1.5)
                    await page.goto(preview.url)
                    await page.wait_for_function("() => window.simcordPreview?.ready")
                    message = page.locator(f"article[data-message-id='{screen.id}']")
                    await page.wait_for_timeout(200)
                    panel = message.locator(".component-container") if screen.is_panel else message
                    shots[name] = Image.open(BytesIO(await panel.screenshot()))
                    await page.close()
    return shots


def side_by_side(shots):
    size = sum(s.width + GAP for s in shots) + GAP, max(s.height for s in shots) + 2 * GAP
    sheet, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        sheet.paste(shot, (left, GAP))
        left += shot.width + GAP
    return sheet


def main(folder=None, language="en"):
    shots = asyncio.run(photograph(language, None if folder else FOR_THE_README))
    if folder is None:
        side_by_side([shots[name] for name in FOR_THE_README]).save(README_PICTURE, optimize=True)
        return
    Path(folder).mkdir(parents=True, exist_ok=True)
    shots = list(shots.values())
    for first in range(0, len(shots), PER_SHEET):
        sheet = side_by_side(shots[first : first + PER_SHEET])
        sheet.save(Path(folder, f"{language}-{first // PER_SHEET + 1}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
