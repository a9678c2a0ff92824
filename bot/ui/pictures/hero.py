"""The card just turned, drawn large with its verdict."""

from PIL.Image import Image

from bot.rules.cards import Card, weight
from bot.ui.pictures import cards, palette, signs
from bot.ui.pictures.pen import Point

SAFE_TILT, HIT_TILT = 4, -6
# As shares of the card's height.
BURST_WIDTH, BURST_HEIGHT, RAYS_RADIUS = 1.44, 1.62, 0.92
BADGE_RADIUS, BADGE_RIGHT, BADGE_UP = 0.146, 0.33, 0.43


def put(picture: Image, card: Card, at: Point, height: int, *, crossed: bool) -> None:
    """A hit bursts, a safe card is ticked, and the card that crosses shines."""
    put_behind(picture, at, height, hit=weight(card) > 0, crossed=crossed)
    put_card(picture, card, at, height, crossed=crossed)


def put_behind(picture: Image, at: Point, height: int, *, hit: bool, crossed: bool) -> None:
    if hit:
        signs.burst(round(height * BURST_WIDTH), round(height * BURST_HEIGHT)).put(picture, at)
    elif crossed:
        signs.rays(round(height * RAYS_RADIUS)).put(picture, at)
    else:
        cards.halo(palette.SAFE_GLOW, height, SAFE_TILT).put(picture, at)


def put_card(picture: Image, card: Card, at: Point, height: int, *, crossed: bool) -> None:
    cards.put_face(picture, card, at, height, HIT_TILT if weight(card) else SAFE_TILT)
    if not weight(card):
        _put_badge(picture, "star" if crossed else "tick", at, height)


def put_called(picture: Image, card: Card, at: Point, height: int, *, right: bool) -> None:
    """Where the verdict is on a call, whatever the card."""
    put_behind(picture, at, height, hit=not right, crossed=False)
    cards.put_face(picture, card, at, height, SAFE_TILT if right else HIT_TILT)
    _put_badge(picture, "tick" if right else "cross", at, height)


def _put_badge(picture: Image, kind: signs.Badge, at: Point, height: int) -> None:
    corner = at[0] + height * BADGE_RIGHT, at[1] - height * BADGE_UP
    signs.badge(kind, round(height * BADGE_RADIUS)).put(picture, corner)
