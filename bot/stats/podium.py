"""An evening's recap: the best players' places on a podium, under fireworks."""

from PIL.Image import Image

from bot.ui.pictures import effects, jpeg, palette, props, scenery, signs

SIZE, HORIZON = (720, 360), 172
FLOOR_Y, STEP_WIDTH = 338, 148
# The middle of each player's step, best first, for one, two and three players.
STEP_X = (360,), (436, 284), (360, 208, 512)
# For first, second and third place, and for no medal.
STEP_HEIGHTS = 138, 106, 80, 80
COLOURS = (*palette.MEDALS, palette.CARD_PATTERN)
TROPHY_HEIGHT, PAWN_HEIGHT = 142, 92
FIREWORKS = ((104, 84), 74), ((620, 78), 68), ((228, 44), 38), ((506, 46), 36), ((682, 160), 26)


def draw(places: tuple[int, ...], medals: tuple[int | None, ...]) -> bytes:
    """Of the top one to three players, best first. One with no medal has a plain, low step."""
    picture = scenery.backdrop(SIZE, HORIZON, palette.NIGHT)
    effects.put_fireworks(picture, FIREWORKS)
    steps = list(zip(STEP_X[len(places) - 1], places, medals, strict=True))
    if leaders := [x for x, _, medal in steps if medal == 1]:
        behind_cups = sum(leaders) / len(leaders), FLOOR_Y - STEP_HEIGHTS[0] - TROPHY_HEIGHT / 2
        signs.rays(196).put(picture, behind_cups)
    props.bank(700, 54).put(picture, (SIZE[0] / 2, SIZE[1] + 6))
    for x in (86, 634):
        props.pines(104).put(picture, (x, 352))
    effects.put_confetti(picture, (0, 0, SIZE[0], FLOOR_Y), 36)
    for x, place, medal in steps:
        _put_player(picture, x, (medal or len(STEP_HEIGHTS)) - 1, place)
    return jpeg.encode(picture)


def _put_player(picture: Image, x: int, step: int, place: int) -> None:
    height = STEP_HEIGHTS[step]
    props.plinth(STEP_WIDTH, height, COLOURS[step]).put(picture, (x, FLOOR_Y))
    signs.number(place, 64).put(picture, (x, FLOOR_Y - height / 2 + 7))
    figure = effects.trophy(TROPHY_HEIGHT) if step == 0 else props.pawn(COLOURS[step], PAWN_HEIGHT)
    figure.put(picture, (x, FLOOR_Y - height))
