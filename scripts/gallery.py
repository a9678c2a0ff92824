"""Every kind of picture on one sheet: `python -m scripts.gallery sheet.png [width of each]`."""

import sys
from io import BytesIO

from PIL import Image

from tests.support.scenes import pictures

PHONE_WIDTH, COLUMNS, GAP = 330, 4, 10
DISCORD_GREY = (49, 51, 56)


def contact_sheet(files, width=PHONE_WIDTH, columns=COLUMNS):
    tiles = [Image.open(BytesIO(file)) for file in files]
    tiles = [t.resize((width, t.height * width // t.width), Image.LANCZOS) for t in tiles]
    rows = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
    heights = [max(tile.height for tile in row) + GAP for row in rows]
    sheet = Image.new("RGB", (columns * (width + GAP) + GAP, sum(heights) + GAP), DISCORD_GREY)
    for index, row in enumerate(rows):
        for column, tile in enumerate(row):
            sheet.paste(tile, (GAP + column * (width + GAP), GAP + sum(heights[:index])))
    return sheet


if __name__ == "__main__":
    contact_sheet(pictures(), *map(int, sys.argv[2:])).save(sys.argv[1])
