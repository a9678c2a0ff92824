"""The line: the last cards turned above, and the rest of the bridge below."""

from itertools import zip_longest

from PIL.Image import Image

from bot.rules.cards import weight
from bot.rules.line import TRAIL, LineView
from bot.ui.pictures import canvas, sprites
from bot.ui.pictures.canvas import GOLD, NAVY, ORANGE, RED

# One size however long the bridge is, so that the buttons below it stay where they are.
WIDTH, HEIGHT = 600, 330
FACE, BACK = (76, 106), (46, 66)
LEFT, PITCH, PER_ROW = 49, 52, 10


def draw(view: LineView) -> bytes:
    picture = canvas.table(WIDTH, HEIGHT)
    _draw_trail(picture, view)
    if view.ending and view.ending.outcome == "crossed":
        sprites.flag().put(picture, 516, 78)
        sprites.label("CROSSED!", 76, GOLD).put(picture, WIDTH / 2, 226)
    else:
        sprites.label(str(view.to_go), 72, GOLD).put(picture, 514, 62)
        sprites.label("TO GO", 26).put(picture, 514, 116, on_felt=True)
        _draw_bridge(picture, view)
    return canvas.png(picture)


def _draw_trail(picture: Image, view: LineView) -> None:
    for place, card in zip_longest(range(TRAIL), view.trail):
        x, y = 64 + place * 84, 78
        just_hit = place == len(view.trail) - 1 and weight(card) > 0
        if just_hit:
            sprites.halo(FACE, RED).put(picture, x, y)
        sprite = sprites.face(card, FACE) if card else sprites.slot(FACE)
        sprite.put(picture, x, y, on_felt=not just_hit)


def _draw_bridge(picture: Image, view: LineView) -> None:
    """Two rows at most. Past twenty cards they overlap, each under the one before."""
    per_row = max(PER_ROW, (view.to_go + 1) // 2)
    pitch = PITCH * (PER_ROW - 1) / (per_row - 1)
    top = 222 if view.to_go <= per_row else 196
    spots = [(LEFT + n % per_row * pitch, top + n // per_row * 78) for n in range(view.to_go)]
    for place, (x, y) in reversed(list(enumerate(spots))):
        if place == 0 and not view.ending:
            sprites.halo(BACK).put(picture, x, y)
            sprites.pointer().put(picture, x, y - 48)
        ground = ORANGE if place >= view.to_go - view.added else NAVY
        sprites.back(BACK, ground).put(picture, x, y, on_felt=place > 0 and per_row == PER_ROW)
    x, y = spots[-1] if spots else (LEFT, top)  # A hit on the last card leaves none for a moment.
    sprites.flag().put(picture, x + 48, y)
