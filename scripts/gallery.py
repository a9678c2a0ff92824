"""Every kind of picture on one sheet: `python -m scripts.gallery sheet.png [width of each]`."""

import sys
from collections.abc import Iterable
from io import BytesIO

from PIL import Image

from tests.support.scenes import pictures

PHONE_WIDTH, COLUMNS, GAP = 330, 4, 10
DISCORD_GREY = (49, 51, 56)


def contact_sheet(files: Iterable[bytes], width: int = PHONE_WIDTH) -> Image.Image:
    whole = [Image.open(BytesIO(file)) for file in files]
    tiles = [
        t.resize((width, t.height * width // t.width), Image.Resampling.LANCZOS) for t in whole
    ]
    rows = [tiles[start : start + COLUMNS] for start in range(0, len(tiles), COLUMNS)]
    heights = [max(tile.height for tile in row) + GAP for row in rows]
    sheet = Image.new("RGB", (COLUMNS * (width + GAP) + GAP, sum(heights) + GAP), DISCORD_GREY)
    for index, row in enumerate(rows):
        for column, tile in enumerate(row):
            sheet.paste(tile, (GAP + column * (width + GAP), GAP + sum(heights[:index])))
    return sheet


if __name__ == "__main__":
    contact_sheet(pictures(), *map(int, sys.argv[2:])).save(sys.argv[1])
