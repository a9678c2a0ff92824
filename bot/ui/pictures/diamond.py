"""The duel: five piers of cards between two shores, seat 0's at the top and seat 1's below."""

from dataclasses import dataclass
from functools import lru_cache

from PIL.Image import Image

from bot.rules.cards import Card, weight
from bot.rules.diamond import ROWS
from bot.ui.pictures import cards, effects, hero, jpeg, palette, props, scenery, signs
from bot.ui.pictures.palette import SEATS, Weather
from bot.ui.pictures.pen import Point

SIZE, HORIZON = (640, 450), 84
MIDDLE_X, TOP_Y, ACROSS, DOWN, CARD_HEIGHT = 436, 52, 74, 86, 68
HERO_AT, HERO_HEIGHT = (120, 208), 176
HERO_PAWN_AT, HERO_ROW_AT = (90, 356), (146, 328)
ISLAND_AT, ISLAND_SCALE = (96, 310), 0.75
TROPHY_AT, TROPHY_HEIGHT = (126, 306), 190
SMALL_TROPHY_AT, SMALL_TROPHY_HEIGHT = (172, 384), 116
WINNER_AT, WINNER_HEIGHT = (62, 384), 104
FIREWORKS = ((532, 46), 44), ((348, 44), 40)
TOKEN_RADIUS, LIT_TOKEN_RADIUS, TOKEN_BURST = 20, 27, 88
PAWN_HEIGHT, SCORE_X, SCORE_STEP = 62, 34, 44

# One value for each seat.
ROW_NUMBER_X = 278, 596
SCORE_Y = 32, 418
PAWN_AT = (368, 92), (506, 436)
SHORES = ((MIDDLE_X, 100), (250, 22)), ((MIDDLE_X, 454), (420, 38))  # Each one's foot and size.
PINES_AT, PINES_HEIGHT = ((506, 86), (358, 432)), 56


@dataclass(frozen=True)
class DiamondScene:
    active: int | None  # Whose turn it is. None once the duel is over.
    open_places: tuple[int, ...] = ()  # What may be flipped now.
    path: tuple[tuple[int, Card], ...] = ()  # Face up on the board in this turn.
    replaced: tuple[int, ...] = ()  # Turned last turn, and now holding fresh face-down cards.
    hero: Card | None = None  # The card just turned,
    hero_seat: int = 0  # by this player,
    hero_row: int = 1  # on this row, counted from their own side.
    crossed: bool = False  # That card completed a crossing.
    crossings: tuple[int, int] = (0, 0)
    needed: int = 3
    winner: int | None = None


@lru_cache(maxsize=32)
def draw(scene: DiamondScene) -> bytes:
    picture = _board(_weather(scene)).copy()
    if scene.winner is not None:
        effects.put_fireworks(picture, FIREWORKS)
    if scene.crossed or scene.winner is not None:
        effects.put_confetti(picture, (0, 0, *SIZE), 36)
    _put_hero(picture, scene)
    for place, at in PLACES.items():
        _put_card(picture, scene, place, at)
    for seat in (0, 1):
        _put_row_numbers(picture, scene, seat)
        _put_score(picture, scene, seat)
    if scene.active is not None:
        props.pawn(SEATS[scene.active], PAWN_HEIGHT).put(picture, PAWN_AT[scene.active])
    return jpeg.encode(picture)


def _weather(scene: DiamondScene) -> Weather:
    if scene.winner is not None:
        return palette.NIGHT
    return palette.MIST if scene.active is None else palette.SUNSET


def _row_y(index: int) -> int:
    return TOP_Y + index * DOWN


PLACES: dict[int, Point] = {
    place: (MIDDLE_X + (column - (len(row) - 1) / 2) * ACROSS, _row_y(index))
    for index, row in enumerate(ROWS)
    for column, place in enumerate(row.values())
}


@lru_cache(maxsize=2)
def _board(weather: Weather) -> Image:
    """The lake with its two shores and empty piers."""
    picture = scenery.backdrop(SIZE, HORIZON, weather)
    for pines_at, (shore_at, shore_size) in zip(PINES_AT, SHORES, strict=True):
        props.pines(PINES_HEIGHT).put(picture, pines_at)
        props.bank(*shore_size).put(picture, shore_at)
    for index, row in enumerate(ROWS[1:-1], start=1):
        at = MIDDLE_X, _row_y(index) + CARD_HEIGHT / 2
        props.pier(len(row) * ACROSS + 16, 2 * len(row)).put(picture, at)
    return picture


def _put_card(picture: Image, scene: DiamondScene, place: int, at: Point) -> None:
    if card := dict(scene.path).get(place):
        if weight(card):
            signs.burst(ACROSS + 20, DOWN + 24).put(picture, at)
        cards.put_face(picture, card, at, CARD_HEIGHT)
        return
    if place in scene.open_places and scene.active is not None:
        cards.halo(SEATS[scene.active], CARD_HEIGHT + 18).put(picture, at)
        cards.frame(SEATS[scene.active], CARD_HEIGHT).put(picture, at)
    cards.put_back(picture, at, CARD_HEIGHT, "new" if place in scene.replaced else "plain")


def _put_row_numbers(picture: Image, scene: DiamondScene, seat: int) -> None:
    """A player's own 1 to 5. The row to flip in is lit, and the row of a hit bursts."""
    hit = scene.hero is not None and weight(scene.hero) > 0 and seat == scene.hero_seat
    for index, row in enumerate(ROWS):
        number = index + 1 if seat == 0 else len(ROWS) - index
        at = ROW_NUMBER_X[seat], _row_y(index)
        to_flip = seat == scene.active and any(p in scene.open_places for p in row.values())
        if hit and number == scene.hero_row:
            signs.burst(TOKEN_BURST, TOKEN_BURST).put(picture, at)
        radius = LIT_TOKEN_RADIUS if to_flip else TOKEN_RADIUS
        signs.token(number, SEATS[seat], radius, lit=to_flip).put(picture, at)


def _put_score(picture: Image, scene: DiamondScene, seat: int) -> None:
    for crossing in range(scene.needed):
        star = signs.score_star(SEATS[seat], earned=crossing < scene.crossings[seat])
        star.put(picture, (SCORE_X + crossing * SCORE_STEP, SCORE_Y[seat]))


def _put_hero(picture: Image, scene: DiamondScene) -> None:
    if scene.hero:
        hero.put(picture, scene.hero, HERO_AT, HERO_HEIGHT, crossed=scene.crossed)
    if scene.winner is not None:
        _put_trophy(picture, scene.winner, beside_hero=scene.hero is not None)
    elif scene.hero:
        props.pawn(SEATS[scene.hero_seat], PAWN_HEIGHT).put(picture, HERO_PAWN_AT)
        row = signs.token(scene.hero_row, SEATS[scene.hero_seat], LIT_TOKEN_RADIUS, lit=True)
        row.put(picture, HERO_ROW_AT)
    else:
        props.island(ISLAND_SCALE).put(picture, ISLAND_AT)


def _put_trophy(picture: Image, winner: int, *, beside_hero: bool) -> None:
    if beside_hero:
        effects.trophy(SMALL_TROPHY_HEIGHT, SEATS[winner]).put(picture, SMALL_TROPHY_AT)
    else:
        signs.rays(round(HERO_HEIGHT * hero.RAYS_RADIUS)).put(picture, HERO_AT)
        effects.trophy(TROPHY_HEIGHT, SEATS[winner]).put(picture, TROPHY_AT)
    props.pawn(SEATS[winner], WINNER_HEIGHT).put(picture, WINNER_AT)
