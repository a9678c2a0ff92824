import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.rules.line import LineRules
from bot.ui.pictures import line
from bot.ui.pictures.canvas import GOLD, NAVY, ORANGE
from bot.ui.pictures.png import band, png
from tests.decks import play, stack


def pixels(game, colour):
    """How much of the bridge's half of the picture has about this colour."""
    picture = Image.open(BytesIO(line.draw(game.view()))).convert("RGB")
    assert picture.size == (line.WIDTH, line.HEIGHT)
    counts = picture.crop((0, 140, *picture.size)).getcolors()
    return sum(n for n, found in counts if max(map(abs, map(int.__sub__, found, colour))) < 9)


@pytest.mark.parametrize("length", [3, 11, 20, 48])
def test_the_next_card_and_the_new_ones_are_marked_however_long_the_bridge(length):
    rules = LineRules(length=length)
    dealt = rules.deal(stack("A♠"), 2)
    assert pixels(dealt, GOLD) > 500 and pixels(dealt, NAVY) > 3000 and not pixels(dealt, ORANGE)
    assert pixels(play(rules, dealt, "flip"), ORANGE) > 1000


def test_a_hit_on_the_last_card_is_not_drawn_as_a_crossing():
    rules = LineRules(length=3, double_down=True)
    assert pixels(play(rules, rules.deal(stack("2♥ 3♥ 4♥"), 2), "run"), GOLD) > 3000
    assert pixels(play(rules, rules.deal(stack("2♥ 3♥ A♥"), 2), "run"), GOLD) == 0


def test_bands_join_into_a_png_that_a_strict_decoder_reads():
    random = Random(1)
    whole = Image.frombytes("P", (200, 90), bytes(random.choices(range(100), k=18_000)))
    data = png(*(band(whole.crop((0, top, 200, top + 30))) for top in (0, 30, 60)))
    assert Image.open(BytesIO(data)).tobytes() == whole.tobytes()
    assert len(zlib.decompress(data[data.index(b"IDAT") + 4 : -16])) == 201 * 90
