"""The line game: the card just turned, and the rest of the bridge running out over the lake."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PIL.Image import Image

from bot.rules.cards import NUMBERS, Card, Cards, weight
from bot.ui.pictures import (
    bridge,
    cards,
    effects,
    gifts,
    hero,
    jpeg,
    palette,
    props,
    scenery,
    signs,
)

SIZE = 720, 360
WEATHER = {
    None: palette.SUNSET,
    "crossed": palette.NIGHT,
    "bridge_won": palette.STORM,
    "stopped": palette.MIST,
}

BANK_AT, BANK_SIZE = (70, 366), (440, 84)
HERO_AT, HERO_HEIGHT = (136, 150), 212
DECK_FAN = ((112, 254), 16), ((142, 246), 3), ((172, 250), -10)  # Each card's centre and tilt.
DECK_CARD_HEIGHT = 150
PINES_AT, PINES_HEIGHT = (52, 286), 200
TRAIL_AT, TRAIL_HEIGHT = (44, 316), 66
TRAIL_STEP, TRAIL_LENGTH = 54, 4
CALL_AT, CALL_HEIGHT, CALL_TILT = (326, 78), 120, -8
CALL_BADGE_AT = 387, 110
TO_GIVE_AT, TO_GIVE_WIDTH = (340, 116), 88
COUNT_AT, COUNT_SIZE = (658, 50), 76
COUNT_ICON_AT, COUNT_ICON_HEIGHT = (586, 50), 52
GAIN_AT = STOP_AT = 508, 50
SHUFFLE_AT = 432, 50
NEW_CARD_LIFT = 18
ISLAND_OFFSET = 84  # From the bridge's end to the island's middle, at scale 1.

CROSSED_SCALE, TROPHY_SCALE, TROPHY_HEIGHT = 0.66, 0.88, 160
FIREWORKS = ((452, 70), 66), ((654, 74), 58), ((318, 62), 48), ((556, 30), 30)
LIGHTNING_AT = 376, 0
CROWN_AT, CROWN_WIDTH = (316, 180), 74


@dataclass(frozen=True)
class LineScene:
    to_go: int  # Face-down cards left on the bridge.
    turned: Cards = ()  # The latest cards turned, oldest first. The last is the hero.
    added: int = 0  # How many cards the bridge has just gained.
    shuffled: bool = False  # The new cards could be anywhere, so none is marked.
    coming: int = 0  # How many cards will join once the open double-down call is made.
    drawn: Card | None = None  # The card drawn for a double-down call.
    call_won: bool = False
    stake: int = 0  # What the active player has built up in Give or Go.
    to_give: int = 0  # A gift that waits for its receiver.
    given: int = 0  # A gift that has just been made. It takes the hero's place.
    ending: Literal["crossed", "bridge_won", "stopped"] | None = None

    @property
    def length(self) -> int:
        return self.to_go + self.coming

    @property
    def hit(self) -> bool:
        return bool(self.turned and weight(self.turned[-1]))


@lru_cache(maxsize=32)  # Every deal looks alike, and many a redraw changes only the text.
def draw(scene: LineScene) -> bytes:
    unusual = scene.hit or scene.added or scene.coming or scene.given or scene.ending
    usual = scene.turned and not unusual
    picture = _after_a_safe_card(scene.to_go).copy() if usual else _setting(scene)
    if scene.given:
        gifts.put_given(picture, scene.given)
    else:
        _put_turned(picture, scene)
    _put_call(picture, scene)
    if scene.to_give:
        gifts.put_held(picture, scene.to_give, TO_GIVE_AT, TO_GIVE_WIDTH)
    elif scene.stake:
        gifts.put_stake(picture, scene.stake)
    return jpeg.encode(picture)


@lru_cache(maxsize=12)
def _after_a_safe_card(to_go: int) -> Image:
    """Its setting depends on the length alone. Each takes a megabyte."""
    return _setting(LineScene(to_go, turned=NUMBERS[:1]))


def _setting(scene: LineScene) -> Image:
    """All but the cards that have been turned."""
    picture = scenery.backdrop(SIZE, bridge.HORIZON, WEATHER[scene.ending])
    if scene.ending == "crossed":
        _put_celebration(picture)
    elif scene.ending == "bridge_won":
        _put_storm(picture)
    else:
        _put_bridge(picture, bridge.end_scale(scene.length))
    props.bank(*BANK_SIZE).put(picture, BANK_AT)
    if scene.ending != "crossed":
        _put_bridge_cards(picture, scene)
        _put_count(picture, scene)
    if scene.ending == "bridge_won":
        effects.crown(CROWN_WIDTH).put(picture, CROWN_AT)
    if scene.turned and not scene.given:
        crossed = scene.ending == "crossed"
        hero.put_behind(picture, HERO_AT, HERO_HEIGHT, hit=scene.hit, crossed=crossed)
    return picture


def _put_bridge(picture: Image, end_scale: float) -> None:
    """The stonework as far as the island, which comes nearer as the bridge gets shorter."""
    x, y = bridge.point(end_scale)
    scale = round(end_scale * 20) / 20  # A few sizes of island serve every length.
    bridge.stonework().cut_off(x + 20 * scale).put(picture)
    x += ISLAND_OFFSET * scale
    props.island(scale).put(picture, (x, y))
    lamp = x + props.LIGHTHOUSE_LAMP[0] * scale, y + props.LIGHTHOUSE_LAMP[1] * scale
    scenery.glow(palette.LAMPLIGHT, round(70 * scale)).put(picture, lamp)


def _put_celebration(picture: Image) -> None:
    effects.put_fireworks(picture, FIREWORKS)
    _put_bridge(picture, CROSSED_SCALE)
    effects.trophy(TROPHY_HEIGHT).put(picture, bridge.point(TROPHY_SCALE, bridge.DECK_HEIGHT - 4))
    effects.put_confetti(picture, (0, 0, *SIZE), 36)


def _put_storm(picture: Image) -> None:
    """The bridge has won, so it has no far side."""
    effects.put_lightning(picture, LIGHTNING_AT, bridge.HORIZON)
    bridge.stonework().put(picture)
    effects.put_rain(picture)


def _put_bridge_cards(picture: Image, scene: LineScene) -> None:
    for place, ((x, y), height) in reversed(list(enumerate(bridge.spots(scene.length)))):
        back = _back_at(place, scene)
        if back == "new":
            y -= NEW_CARD_LIFT
        if place == 0 and not scene.ending and not scene.coming:
            cards.halo(palette.LAMPLIGHT, height).put(picture, (x, y))
        cards.put_back(picture, (x, y), height, back)


def _back_at(place: int, scene: LineScene) -> cards.Back:
    if place >= scene.to_go:
        return "ghost"
    return "new" if place >= scene.to_go - scene.added and not scene.shuffled else "plain"


def _put_count(picture: Image, scene: LineScene) -> None:
    cards.put_back(picture, COUNT_ICON_AT, COUNT_ICON_HEIGHT)
    signs.number(scene.length, COUNT_SIZE).put(picture, COUNT_AT)
    if scene.ending == "stopped":
        signs.badge("stop", 30).put(picture, STOP_AT)
    elif gained := scene.coming or scene.added:
        signs.gain(gained).put(picture, GAIN_AT)
        if scene.shuffled:
            signs.badge("shuffle", 24).put(picture, SHUFFLE_AT)


def _put_turned(picture: Image, scene: LineScene) -> None:
    if not scene.turned:
        props.pines(PINES_HEIGHT).put(picture, PINES_AT)
        for at, tilt in DECK_FAN:
            cards.put_back(picture, at, DECK_CARD_HEIGHT, tilt=tilt)
        return
    *earlier, latest = scene.turned
    hero.put_card(picture, latest, HERO_AT, HERO_HEIGHT, crossed=scene.ending == "crossed")
    for index, card in enumerate(earlier[-TRAIL_LENGTH:]):
        cards.put_face(picture, card, (TRAIL_AT[0] + index * TRAIL_STEP, TRAIL_AT[1]), TRAIL_HEIGHT)


def _put_call(picture: Image, scene: LineScene) -> None:
    if scene.drawn:
        cards.put_face(picture, scene.drawn, CALL_AT, CALL_HEIGHT, CALL_TILT)
        signs.badge("tick" if scene.call_won else "cross", 24).put(picture, CALL_BADGE_AT)
    elif scene.coming:
        cards.halo(palette.GOLD, CALL_HEIGHT, CALL_TILT).put(picture, CALL_AT)
        cards.put_back(picture, CALL_AT, CALL_HEIGHT, "unknown", CALL_TILT)
