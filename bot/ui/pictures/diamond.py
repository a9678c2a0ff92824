"""The diamond, with seat 0's end at the top and seat 1's at the bottom."""

from PIL.Image import Image

from bot.rules.cards import weight
from bot.rules.diamond import ROWS, DiamondView
from bot.ui.pictures import canvas, sprites
from bot.ui.pictures.canvas import BLUE, GOLD, ORANGE, PAPER, RED
from bot.ui.pictures.png import band, png

WIDTH, HEIGHT = 520, 500
CARD = (62, 84)
ACROSS, DOWN, ASIDE = 92, 93, 22
SEAT_COLOURS = (BLUE, ORANGE)


def draw(view: DiamondView, crossings: int) -> bytes:
    picture = canvas.table(WIDTH, HEIGHT)
    open_places = () if view.ending else view.open_places.values()
    for index, row in enumerate(ROWS):
        y = HEIGHT / 2 + (index - 2) * DOWN
        for column, place in enumerate(row.values()):
            x = WIDTH / 2 + (column - (len(row) - 1) / 2) * ACROSS
            if place in open_places:
                sprites.halo(CARD).put(picture, x, y)
            sprites.back(CARD).put(picture, x, y)
            if card := view.trail.get(place):
                # The last turn's cards lie half off the new ones that have replaced them.
                x += ASIDE if view.trail_is_old else 0
                if weight(card):
                    sprites.halo(CARD, RED).put(picture, x, y)
                sprites.face(card, CARD).put(picture, x, y)
        if not view.ending:
            number = index + 1 if view.active == 0 else len(ROWS) - index
            ink = GOLD if number == view.row else PAPER
            sprites.label(f"ROW {number}", 24, ink).put(picture, 66, y)
    for seat in (0, 1):
        _draw_end(picture, view, seat, crossings)
    return png(band(picture))


def _draw_end(picture: Image, view: DiamondView, seat: int, crossings: int) -> None:
    """A chip for each crossing needed, and an arrow the way that this player goes."""
    colour, inward = SEAT_COLOURS[seat], 1 - 2 * seat
    x, y = 414, HEIGHT / 2 - inward * 202
    for number in range(crossings):
        chip = sprites.chip(colour, number < view.tallies[seat].crossings)
        chip.put(picture, x + (number - (crossings - 1) / 2) * 34, y)
    for step in range(3 if seat == view.active and not view.ending else 0):
        sprites.pointer(seat == 0, colour).put(picture, x, y + inward * (34 + step * 20))
