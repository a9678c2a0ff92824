"""`python -m tests.screenshots` retakes the README's picture from the demo, at phone width."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser import open_demo

TARGET = Path(__file__).parents[1] / "docs" / "tables.png"
GAP = 24


def photograph(game, presses):
    with TemporaryDirectory() as folder, open_demo(folder, width=430, scale=1.5) as demo:
        if game:
            demo.choose(0, game)
        demo.press("Deal")
        for _ in range(presses):
            demo.play("Run", "Flip", "Right", "Red")
        demo.page.wait_for_timeout(1000)
        return Image.open(BytesIO(demo.table.locator(".component-container").screenshot()))


def main():
    shots = [photograph(None, 2), photograph("Double Down", 3), photograph("Cross the Bridge", 3)]
    size = sum(s.width + GAP for s in shots) + GAP, max(s.height for s in shots) + 2 * GAP
    sheet, left = Image.new("RGB", size, "#313338"), GAP
    for shot in shots:
        sheet.paste(shot, (left, GAP))
        left += shot.width + GAP
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
