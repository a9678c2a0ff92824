"""A game of calls: the card just dealt, and a hand of up to four in the windows of a bus."""

from dataclasses import dataclass
from functools import lru_cache

from PIL.Image import Image

from bot.rules.cards import Card
from bot.ui.pictures import cards, gifts, hero, jpeg, palette, props, scenery, shapes, signs
from bot.ui.pictures.palette import INK, PAPER, ROCK, faded
from bot.ui.pictures.pen import Pen, Sprite, around

SIZE, HORIZON = (720, 360), 172
ROAD_AT, ROAD_SIZE = (360, 334), (760, 9)  # Its width and its arches.
BUS_AT = 486, 330
HERO_AT, HERO_HEIGHT = (130, 156), 204
WINDOWS_X, WINDOW_Y, CARD_HEIGHT, VERDICT_Y = (320, 410, 500, 590), 206, 106, 274
SIGNS_AT, SIGN_STEP = (482, 68), 96
GIFT_AT, GIFT_WIDTH = (482, 116), 88
SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}

# A card, and whether its call was right.
Verdict = tuple[Card, bool]


@dataclass(frozen=True)
class HandScene:
    held: tuple[Verdict, ...] = ()  # By whoever is on turn.
    last: Verdict | None = None  # The card just dealt, to anyone.
    # What may be called: red, black, higher, lower, inside, outside, or one of `SUITS`.
    asked: tuple[str, ...] = ()
    to_give: int = 0  # A gift that waits for its receiver, in place of the question.
    given: int = 0  # A gift that has just been made, in place of the last card.
    stopped: bool = False


@lru_cache(maxsize=32)
def draw(scene: HandScene) -> bytes:
    picture = scenery.backdrop(SIZE, HORIZON, palette.MIST if scene.stopped else palette.SUNSET)
    props.pier(*ROAD_SIZE).put(picture, ROAD_AT)
    _bus().put(picture, BUS_AT)
    for x, (card, right) in zip(WINDOWS_X, scene.held, strict=False):
        cards.put_face(picture, card, (x, WINDOW_Y), CARD_HEIGHT)
        signs.badge("tick" if right else "cross", 16).put(picture, (x, VERDICT_Y))
    if scene.stopped:
        signs.badge("stop", 30).put(picture, SIGNS_AT)
    elif scene.to_give:
        gifts.put_held(picture, scene.to_give, GIFT_AT, GIFT_WIDTH)
    else:
        _put_question(picture, scene)
    if scene.given:
        gifts.put_given(picture, scene.given)
    elif scene.last:
        hero.put_called(picture, scene.last[0], HERO_AT, HERO_HEIGHT, right=scene.last[1])
    else:
        cards.put_back(picture, HERO_AT, HERO_HEIGHT, tilt=hero.SAFE_TILT)
    return jpeg.encode(picture)


def _put_question(picture: Image, scene: HandScene) -> None:
    for x in WINDOWS_X[len(scene.held) :][:1]:
        cards.halo(palette.WHITE, CARD_HEIGHT).put(picture, (x, WINDOW_Y))
        cards.put_back(picture, (x, WINDOW_Y), CARD_HEIGHT, "unknown")
    for place, call in enumerate(scene.asked):
        across = (place - (len(scene.asked) - 1) / 2) * SIGN_STEP
        _sign(call).put(picture, (SIGNS_AT[0] + across, SIGNS_AT[1]))


@lru_cache
def _bus() -> Sprite:
    """With (0, 0) on the road, under its middle."""
    pen = Pen((-230, -206, 236, 6), oversample=2)
    pen.box((-224, -200, 226, -18), INK, 30)
    pen.box((-220, -196, 222, -22), palette.GOLD, 27)
    pen.box((-220, -84, 222, -22), palette.DEEP_GOLD, 27)
    pen.box((-220, -90, 222, -62), palette.GOLD)
    pen.box((-220, -62, 222, -50), palette.CARD_BACK)
    for x in WINDOWS_X:
        pen.box((x - BUS_AT[0] - 42, -182, x - BUS_AT[0] + 42, -68), ROCK, 10)
    pen.box((154, -184, 214, -94), ROCK, 16)
    pen.box((157, -181, 211, -97), palette.CARD_PATTERN, 14)
    pen.stroke([(170, -130), (194, -166)], 5, PAPER)
    pen.disc((206, -78), 11, INK)
    pen.disc((206, -78), 8, PAPER)
    pen.box((196, -38, 232, -22), palette.MEDALS[1], 6)
    for x in (-121, 149):
        for radius, fill in ((27, INK), (14, palette.MEDALS[1]), (5, ROCK)):
            pen.disc((x, -24), radius, fill)
    return pen.sprite()


@lru_cache
def _sign(call: str) -> Sprite:
    """Each has a shape of its own, so none depends on its colour."""
    pen = Pen(around(70, 70), 1.3)
    pen.disc((0, 0), 33, faded(INK, 0.6))
    pen.disc((0, 0), 30, PAPER)
    if suit := SUITS.get(call):
        _paint_suit(pen, suit, 0, 19, palette.SUITS["red" if suit in "♥♦" else "black"])
    elif call in palette.SUITS:
        pen.disc((0, 0), 26, palette.SUITS[call])
        for x, each in zip((-11, 11), "♥♦" if call == "red" else "♠♣", strict=True):
            _paint_suit(pen, each, x, 11, PAPER)
    elif call in ("higher", "lower"):
        arrow = shapes.mirrored([(0, -22), (18, 0), (7, 0), (7, 20)])
        pen.shape(shapes.placed(arrow, (0, 0), 1 if call == "higher" else -1), palette.CARD_BACK)
    else:  # Two arrows, which point at each other or apart.
        tip, base, tail = (2, 16, 26) if call == "inside" else (27, 13, 3)
        arrow = [(tip, 0), (base, -14), (base, -5), (tail, -5), (tail, 5), (base, 5), (base, 14)]
        for side in (-1, 1):
            pen.shape(shapes.placed(arrow, (0, 0), side), palette.CARD_BACK)
    return pen.sprite()


def _paint_suit(pen: Pen, suit: str, x: float, size: float, fill: palette.Colour) -> None:
    for outline in shapes.SUITS[suit]:
        pen.shape(shapes.placed(outline, (x, 0), size), fill)
