import gc
import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image

from bot.cups import trophy
from bot.rules.cards import ALL_CARDS, weight
from bot.stats import podium
from bot.ui.pictures import bridge, cards, diamond, gifts, hand, hero, line
from bot.ui.pictures.diamond import DiamondScene
from bot.ui.pictures.line import LineScene
from tests.support import reading, scenes
from tests.support.reading import grey_difference, is_blue, is_gold, is_white, opened, patch, share

PLAINLY = 20  # A grey difference that nobody could miss.


def line_picture(*args, **fields):
    return opened(line.draw(LineScene(*args, **fields)))


def duel_picture(*args, **fields):
    return opened(diamond.draw(DiamondScene(*args, **fields)))


def hero_in(picture, layout, *, hit):
    tilt = hero.HIT_TILT if hit else hero.SAFE_TILT
    return reading.card(picture, layout.HERO_AT, layout.HERO_HEIGHT, tilt)


def count_in(picture):
    return reading.text(reading.light(patch(picture, line.COUNT_AT, 96, 62)), range(53))


def gain_in(picture):
    tag = patch(picture, line.GAIN_AT, 70, 38)
    if share(tag, is_gold) < 0.3:
        return None
    return reading.text(reading.dark(tag), [f"+{count}" for count in range(1, 10)])


def blue_cards_in(picture):
    """Counts the blue backs that end in a white edge, along a line through the bridge."""
    row = [picture.getpixel((x, bridge.HORIZON + 12)) for x in range(270, picture.width)]
    marks = "".join("B" if is_blue(*pixel) else "W" if min(pixel) > 165 else "." for pixel in row)
    return len(re.findall(r"B\.{0,2}W", marks))


def is_green(red, green, blue):
    return green > red + 80 and green > blue + 30


def is_red(red, green, blue):
    return red > 200 and green < 80 and blue < 90


def row_number_at(picture, seat, index):
    digit = patch(picture, token_at(seat, index), 24, 26)
    lit = share(digit, is_white) == 0  # A lit number is dark, and the others are white.
    ink = digit.convert("L").point(lambda grey: 255 * (grey < 90 if lit else grey > 170))
    return reading.text(ink, range(1, 6))


def token_at(seat, index):
    return diamond.ROW_NUMBER_X[seat], diamond.TOP_Y + index * diamond.DOWN


def on_board(picture):
    """What lies on each of the nine places: a card, "back", "new" or None."""

    def read(at):
        middle = patch(picture, at, 36, 54)
        if share(middle, is_blue) > 0.5:
            return "back"
        if share(middle, is_gold) > 0.5:
            return "new"
        return reading.card(picture, at, diamond.CARD_HEIGHT)

    return [read(diamond.PLACES[place]) for place in range(9)]


def test_all_52_heroes_can_be_read():
    read = [hero_in(line_picture(5, (card,)), line, hit=weight(card)) for card in ALL_CARDS]
    assert read == list(ALL_CARDS)


def test_the_cards_before_the_hero_are_shown_in_order():
    picture = line_picture(5, ("9♣", "Q♦", "7♥", "10♠", "4♠"))
    x, y = line.TRAIL_AT
    spots = [(x + index * line.TRAIL_STEP, y) for index in range(4)]
    read = [reading.card(picture, at, line.TRAIL_HEIGHT) for at in spots]
    assert read == ["9♣", "Q♦", "7♥", "10♠"]
    assert hero_in(picture, line, hit=False) == "4♠"


def test_a_safe_card_is_ticked_and_a_hit_bursts_even_in_grey():
    safe, hit = line_picture(5, ("9♠",)), line_picture(5, ("K♠",))
    x, y = line.HERO_AT
    corner, beside = ((x + 70, y - 91), 40, 40), ((x - 108, y), 40, 160)
    assert share(patch(safe, *corner), is_green) > 0.4 > 10 * share(patch(hit, *corner), is_green)
    assert share(patch(hit, *beside), is_red) > 0.2 > 10 * share(patch(safe, *beside), is_red)
    assert share(patch(safe, corner[0], 30, 30), is_white) > 0.15
    for part in (corner, beside):
        assert grey_difference(patch(safe, *part), patch(hit, *part)) > PLAINLY


def test_the_count_is_the_number_of_cards_to_go():
    assert [count_in(line_picture(to_go)) for to_go in range(53)] == list(range(53))


def test_the_cards_on_the_bridge_can_be_counted():
    assert [blue_cards_in(line_picture(to_go)) for to_go in range(17)] == list(range(17))


def test_the_longest_bridge_has_every_card_in_view(monkeypatch):
    put = []
    monkeypatch.setattr(cards, "put_back", lambda _, *args, **kwargs: put.append(args))
    line.draw(LineScene(52, ("A♠",), added=4))
    on_bridge = sorted(args for args in put if args[0] != line.COUNT_ICON_AT)
    assert [back for _, _, back in on_bridge] == ["plain"] * 48 + ["new"] * 4
    assert all(near[0][0] + 2 < far[0][0] < line.SIZE[0] - 40 for near, far in pairwise(on_bridge))
    assert on_bridge[-1][1] < on_bridge[0][1] / 2


@pytest.mark.parametrize(("to_go", "added"), [(1, 1), (6, 2), (14, 3), (52, 4)])
def test_new_cards_are_marked_even_in_grey(to_go, added):
    marked, plain = line_picture(to_go, ("K♠",), added), line_picture(to_go, ("K♠",))
    (x, y), height = bridge.spots(to_go)[-1]
    above_last = (x, y - height / 2 - 8), height / 2, 12
    assert grey_difference(patch(marked, *above_last), patch(plain, *above_last)) > PLAINLY
    assert (gain_in(marked), gain_in(plain)) == (f"+{added}", None)
    if to_go < 17:
        assert blue_cards_in(marked) == to_go - added


def test_a_shuffled_bridge_gives_the_gain_but_marks_no_card():
    picture = line_picture(9, ("Q♠",), added=2, shuffled=True)
    assert (gain_in(picture), blue_cards_in(picture)) == ("+2", 9)


@pytest.mark.parametrize("to_go", [0, 6])
def test_an_open_call_counts_the_coming_cards_and_is_no_crossing(to_go):
    picture = line_picture(to_go, ("K♥",), coming=3)
    assert (count_in(picture), gain_in(picture)) == (to_go + 3, "+3")
    assert blue_cards_in(picture) == to_go
    at, height = bridge.spots(to_go + 3)[-1]
    assert share(patch(picture, at, height * 0.7, height), is_gold) > 0.05
    far_side = (640, 220), 160, 240
    grown = line_picture(to_go + 3, ("K♥",))
    assert grey_difference(patch(picture, *far_side), patch(grown, *far_side)) < 1
    mark = patch(picture, line.CALL_AT, 60, 90, line.CALL_TILT)
    assert reading.text(reading.light(mark), ["?", *reading.RANKS]) == "?"


@pytest.mark.parametrize(("drawn", "won"), [("8♥", True), ("J♣", False)])
def test_a_call_shows_the_drawn_card_and_how_it_went(drawn, won):
    picture = line_picture(8, ("A♠",), added=4, drawn=drawn, call_won=won)
    assert reading.card(picture, line.CALL_AT, line.CALL_HEIGHT, line.CALL_TILT) == drawn
    assert share(patch(picture, line.CALL_BADGE_AT, 32, 32), is_green if won else is_red) > 0.3


@pytest.mark.parametrize("stake", [1, 2, 4])
def test_the_stake_is_the_largest_present_that_is_wrapped(stake):
    picture = line_picture(9, ("5♥",), stake=stake)
    lids = [picture.getpixel((x - width // 4, y - width * 0.82)) for (x, y), width in gifts.LADDER]
    assert [red > 200 > green for red, green, _ in lids] == [value <= stake for value in (1, 2, 4)]


def test_the_bus_shows_the_hand_and_each_question_even_in_grey():
    pictures = [opened(hand.draw(scene)) for scene in scenes.HANDS[:4]]
    windows = [(x, hand.WINDOW_Y) for x in hand.WINDOWS_X[:3]]
    held = [reading.card(pictures[3], at, hand.CARD_HEIGHT, 0) for at in windows]
    assert held == [card for card, _ in scenes.HAND[:3]]
    signs = [patch(picture, hand.SIGNS_AT, 170, 70) for picture in pictures]
    assert all(grey_difference(*two) > PLAINLY for two in combinations(signs, 2))


def test_each_ending_has_a_look_of_its_own():
    endings = None, "crossed", "bridge_won", "stopped"
    pictures = {ending: line_picture(0, ("3♦",), ending=ending) for ending in endings}
    assert all(grey_difference(*pair) > 15 for pair in combinations(pictures.values(), 2))
    cup = (376, 160), 70, 70
    assert [e for e in endings if share(patch(pictures[e], *cup), is_gold) > 0.3] == ["crossed"]


def test_the_diamond_shows_what_lies_on_each_place():
    assert on_board(duel_picture(0, (0,))) == ["back"] * 9
    picture = duel_picture(0, (6, 7), ((0, "8♥"), (2, "3♣"), (3, "10♦")), hero="10♦", hero_row=3)
    assert on_board(picture) == ["8♥", "back", "3♣", "10♦", *["back"] * 5]
    assert hero_in(picture, diamond, hit=False) == "10♦"


def test_the_diamond_runs_from_top_to_bottom_and_left_to_right():
    assert sorted(range(9), key=lambda place: diamond.PLACES[place][::-1]) == list(range(9))


def test_replaced_cards_are_face_down_and_marked_even_in_grey():
    picture = duel_picture(1, (8,), replaced=(0, 1), hero="K♦", hero_row=2)
    assert on_board(picture) == ["new", "new", *["back"] * 7]
    new, old = (patch(picture, diamond.PLACES[place], 40, 60) for place in (1, 2))
    assert grey_difference(new, old) > PLAINLY


def test_only_the_open_places_are_framed():
    framed, bare = duel_picture(1, (6, 7)), duel_picture(1)

    def has_frame(place):
        x, y = diamond.PLACES[place]
        edge = (x - 29, y), 6, 40
        return grey_difference(patch(framed, *edge), patch(bare, *edge)) > PLAINLY

    assert list(filter(has_frame, range(9))) == [6, 7]


@pytest.mark.parametrize(("active", "open_places"), [(0, (1, 2)), (1, (8,)), (None, ())])
def test_row_numbers_stay_on_each_players_side(active, open_places):
    picture = duel_picture(active, open_places)
    assert [row_number_at(picture, 0, index) for index in range(5)] == [1, 2, 3, 4, 5]
    assert [row_number_at(picture, 1, index) for index in range(5)] == [5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("card", "seat", "bursts"), [("K♠", 0, [(0, 3)]), ("K♠", 1, [(1, 1)]), ("9♠", 0, [])]
)
def test_a_hit_bursts_at_that_players_own_row_number(card, seat, bursts):
    picture = duel_picture(1 - seat, hero=card, hero_seat=seat, hero_row=4)
    tokens = [(side, index) for side in (0, 1) for index in range(5)]
    red = [t for t in tokens if share(patch(picture, token_at(*t), 56, 56), is_red) > 0.15]
    assert red == bursts


@pytest.mark.parametrize(("crossings", "needed"), [((0, 0), 1), ((2, 1), 3), ((0, 4), 5)])
def test_each_crossing_earns_a_star(crossings, needed):
    picture = duel_picture(0, crossings=crossings, needed=needed)
    empty = duel_picture(0, needed=0)
    for seat, y in enumerate(diamond.SCORE_Y):
        spots = [(diamond.SCORE_X + index * diamond.SCORE_STEP, y) for index in range(5)]
        stars = [(patch(picture, at, 24, 24), patch(empty, at, 24, 24)) for at in spots]
        assert sum(grey_difference(*star) > 8 for star in stars) == needed
        solid = [max(picture.getpixel(at)) > 220 for at in spots[:needed]]
        assert sum(solid) == crossings[seat]


def test_a_crossing_shines_and_the_winner_stands_by_the_cup():
    plain, crossed = (duel_picture(1, hero="7♥", crossed=flag) for flag in (False, True))
    above = (120, 100), 160, 30
    assert grey_difference(patch(plain, *above), patch(crossed, *above)) > 10
    x, y = diamond.WINNER_AT
    for card in (None, "7♥"):
        blue, orange = (duel_picture(None, hero=card, winner=seat) for seat in (0, 1))
        assert is_blue(*blue.getpixel((x, y - 20)))
        assert is_blue(*reversed(orange.getpixel((x, y - 20))))


@pytest.mark.parametrize(
    ("ranks", "medals"),
    [*scenes.PODIUMS, ((1, 2), (1, None)), ((1, 2, 2), (1, None, None))],
)
def test_the_podium_gives_the_places_and_a_cup_to_each_leader(ranks, medals):
    picture, places = opened(podium.draw(ranks, medals)), [(medal or 4) - 1 for medal in medals]
    for x, rank, place in zip(podium.STEP_X[len(ranks) - 1], ranks, places, strict=True):
        top = podium.FLOOR_Y - podium.STEP_HEIGHTS[place]
        digits = patch(picture, (x, (top + podium.FLOOR_Y) / 2 + 7), 84, 54)
        assert reading.text(reading.light(digits), range(20)) == rank
        assert (share(patch(picture, (x - 24, top - 112), 16, 24), is_gold) > 0.4) == (place == 0)


@pytest.mark.parametrize("entrants", [4, 9, 10, 33, 64])
def test_the_champions_picture_counts_the_entrants(entrants):
    check_file(file := trophy.draw(entrants), trophy.SIZE)
    on_the_plinth = trophy.MIDDLE, trophy.FLOOR_Y - trophy.PLINTH_HEIGHT / 2 + 8
    digits = patch(opened(file), on_the_plinth, 96, 58)
    assert reading.text(reading.light(digits), range(4, 65)) == entrants


def test_any_scene_is_a_small_jpeg_of_one_size_and_memory_stays_bounded():
    random = Random(1)
    for to_go in range(53):
        scene = replace(
            random.choice(scenes.LINES), to_go=to_go, turned=tuple(random.sample(ALL_CARDS, 5))
        )
        check_file(line.draw(scene), line.SIZE)
    for scene in scenes.HANDS:
        check_file(hand.draw(scene), hand.SIZE)
    for scene in scenes.DUELS:
        check_file(diamond.draw(scene), diamond.SIZE)
    for scene in scenes.PODIUMS:
        check_file(podium.draw(*scene), podium.SIZE)
    kept = [each for each in gc.get_objects() if type(each) is Image.Image]
    assert sum(4 * image.width * image.height for image in kept) < 40_000_000


def check_file(file, size):
    picture = Image.open(BytesIO(file))
    assert (picture.format, picture.size) == ("JPEG", size)
    assert len(file) < 40_000


def test_drawing_leaves_no_trace_on_the_next_picture():
    def drawn_afresh():
        line.draw.cache_clear()
        diamond.draw.cache_clear()
        return scenes.pictures()

    assert drawn_afresh() == drawn_afresh()
