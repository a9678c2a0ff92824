"""The line: the last cards turned above, and the rest of the bridge below."""

from functools import cache
from itertools import zip_longest

from bot.rules.cards import weight
from bot.rules.line import TRAIL, LineView
from bot.ui.pictures import canvas, sprites
from bot.ui.pictures.canvas import GOLD, NAVY, ORANGE, RED
from bot.ui.pictures.png import Band, band, png

# One size however long the bridge is, so that the buttons below it stay where they are.
WIDTH, HEIGHT = 600, 330
SPLIT = 138
FACE, BACK = (76, 106), (46, 66)
LEFT, PITCH, PER_ROW = 49, 52, 10


def draw(view: LineView) -> bytes:
    if view.ending and view.ending.outcome == "crossed":
        return png(_trail(view, crossed=True), _cheer())
    return png(_trail(view, crossed=False), _bridge(view.to_go, view.added, not view.ending))


def _trail(view: LineView, *, crossed: bool) -> Band:
    picture = canvas.table(WIDTH, HEIGHT, rows=(0, SPLIT))
    for place, card in zip_longest(range(TRAIL), view.trail):
        x, y = 64 + place * 84, 78
        just_hit = place == len(view.trail) - 1 and weight(card) > 0
        if just_hit:
            sprites.halo(FACE, RED).put(picture, x, y)
        sprite = sprites.face(card, FACE) if card else sprites.slot(FACE)
        sprite.put(picture, x, y, on_felt=not just_hit)
    if crossed:
        sprites.flag().put(picture, 516, 78)
    else:
        sprites.label(str(view.to_go), 72, GOLD).put(picture, 514, 62, on_felt=True)
        sprites.label("TO GO", 26).put(picture, 514, 116, on_felt=True)
    return band(picture)


@cache
def _bridge(to_go: int, added: int, marked: bool) -> Band:
    """Two rows at most. Past twenty cards they overlap, each under the one before."""
    picture = canvas.table(WIDTH, HEIGHT, rows=(SPLIT, HEIGHT))
    per_row = max(PER_ROW, (to_go + 1) // 2)
    pitch = PITCH * (PER_ROW - 1) / (per_row - 1)
    top = 84 if to_go <= per_row else 58
    spots = [(LEFT + n % per_row * pitch, top + n // per_row * 78) for n in range(to_go)]
    for place, (x, y) in reversed(list(enumerate(spots))):
        if place == 0 and marked:
            sprites.halo(BACK).put(picture, x, y)
            sprites.pointer().put(picture, x, y - 48)
        sprites.back(BACK, ORANGE if place >= to_go - added else NAVY).put(picture, x, y)
    x, y = spots[-1] if spots else (LEFT, top)  # A hit on the last card leaves none for a moment.
    sprites.flag().put(picture, x + 48, y)
    return band(picture)


@cache
def _cheer() -> Band:
    picture = canvas.table(WIDTH, HEIGHT, rows=(SPLIT, HEIGHT))
    sprites.label("CROSSED!", 76, GOLD).put(picture, WIDTH / 2, 88)
    return band(picture)
