"""One of every kind of picture."""

from itertools import starmap

from bot.stats import podium
from bot.ui.pictures import diamond, hand, line
from bot.ui.pictures.diamond import DiamondScene
from bot.ui.pictures.hand import HandScene
from bot.ui.pictures.line import LineScene

RUN = ("9♣", "J♦", "7♦", "10♠")
CROSSING = ((0, "8♥"), (2, "3♣"), (4, "10♦"), (6, "5♠"), (8, "7♥"))
LINES = [
    LineScene(10),
    LineScene(6, (*RUN, "4♠")),
    LineScene(16, (*RUN, "K♥"), added=3),
    LineScene(1, (*RUN, "10♦")),
    LineScene(0, (*RUN, "Q♣"), coming=2),
    LineScene(7, ("5♥", "A♠"), coming=4),
    LineScene(4, (*RUN, "A♦"), added=4, drawn="8♥", call_won=True),
    LineScene(22, ("J♠",), added=1, shuffled=True, drawn="Q♦"),
    LineScene(52, (*RUN, "A♣"), added=4),
    LineScene(9, ("5♥",), stake=1),
    LineScene(8, ("5♥", "8♠"), stake=2),
    LineScene(14, (*RUN, "2♦"), stake=4),
    LineScene(7, (*RUN, "2♦"), given=4),
    LineScene(5, (*RUN, "7♣"), to_give=1),
    LineScene(0, (*RUN, "3♦"), ending="crossed"),
    LineScene(38, (*RUN, "K♠"), added=3, shuffled=True, ending="bridge_won"),
    LineScene(3, ("6♣",), ending="stopped"),
]
DUELS = [
    DiamondScene(0, (0,)),
    DiamondScene(0, (3, 4, 5), CROSSING[:2], hero="3♣", hero_row=2, crossings=(2, 1)),
    DiamondScene(1, (8,), replaced=(0, 2, 4, 6), hero="K♦", hero_row=4, crossings=(2, 1)),
    DiamondScene(0, (0,), replaced=(8, 7), hero="A♠", hero_seat=1, hero_row=2, needed=5),
    DiamondScene(1, (8,), (), (0, 2, 4, 6, 8), "7♥", 0, 5, crossed=True, crossings=(1, 0)),
    DiamondScene(None, (), CROSSING, (), "8♥", 1, 5, crossed=True, crossings=(2, 3), winner=1),
    DiamondScene(None, crossings=(1, 1), winner=0),
    DiamondScene(None, (), ((8, "10♥"),), hero="10♥", hero_seat=1, needed=1),
]
HAND = (("7♥", True), ("K♠", False), ("10♦", True), ("A♣", True))
HANDS = [
    HandScene(asked=("red", "black")),
    HandScene(HAND[:1], ("Q♦", True), ("higher", "lower")),
    HandScene(HAND[:2], ("4♣", False), ("inside", "outside")),
    HandScene(HAND[:3], ("J♠", False), tuple(hand.SUITS)),
    HandScene(HAND, HAND[3], to_give=3),
    HandScene(HAND[:3], HAND[3], tuple(hand.SUITS), given=3),
    HandScene(HAND[:1], HAND[1], stopped=True),
]
# The place on each step, and its medal.
PODIUMS = [
    ((1, 2, 3), (1, 2, 3)),
    ((1, 1, 3), (1, 1, 3)),
    ((1,), (1,)),
    ((1, 1, 1), (None, None, None)),
]


def pictures():
    tables = *map(line.draw, LINES), *map(hand.draw, HANDS), *map(diamond.draw, DUELS)
    return [*tables, *starmap(podium.draw, PODIUMS)]
