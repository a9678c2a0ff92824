"""What the line and the diamond each put on the table."""

from collections.abc import Callable
from typing import NamedTuple

from discord import ButtonStyle

from bot.rules.cards import HITS, weight
from bot.rules.diamond import ROWS, DiamondRules, DiamondView
from bot.rules.game import View
from bot.rules.line import LineRules, LineView
from bot.tables.table import Table
from bot.ui.parts import ButtonId, Part, button, row
from bot.ui.pictures import diamond as diamond_picture
from bot.ui.pictures import line as line_picture
from bot.ui.words import cards, count, penalty

SEAT_MARKS = ("🔵", "🟠")
# As many as fit on one line of a phone.
TRAIL_IN_TEXT = 3


class Board(NamedTuple):
    # Draws the picture; None for a game that is played in text.
    draw: Callable[[], bytes] | None
    # Stands in for the picture.
    sketch: str
    status: str
    # What the active player is asked, when that is more than to flip.
    prompt: str
    # Every button keeps its place all game, so that a fast finger never lands on another.
    rows: list[Part]


def board(table: Table, view: View) -> Board:
    rules = table.rules
    if isinstance(view, LineView) and isinstance(rules, LineRules):
        return _line(table, rules, view)
    assert isinstance(view, DiamondView) and isinstance(rules, DiamondRules)
    return _diamond(table, rules, view)


def _button(
    table: Table, view: View, label: str, action: str, style: ButtonStyle, applies: bool
) -> Part:
    playable = applies and not view.ending and not table.clock.paused
    return button(label, ButtonId(table.id, view.step, action), style, playable)


def _cost(table: Table, view: View, sips: int) -> str:
    return penalty(table, view.active, sips, after=view.tallies[view.active].sips)


def _line(table: Table, rules: LineRules, view: LineView) -> Board:
    hit = view.pending
    facts = [cards(*view.trail[-TRAIL_IN_TEXT:])] if view.trail else []
    if view.to_go:
        facts.append(f"{count(view.to_go, 'cards')} to go")
    status = " · ".join(facts)
    if not view.ending and not hit:
        status += f"\nNext card is safe: {1 - view.risk:.0%}"
    if rules.restart:
        status += f"\nAttempt {view.attempt} · bridge length {view.length}"

    flips = [_button(table, view, "Flip", "flip", ButtonStyle.primary, not hit)]
    if not rules.timer:
        flips.append(_button(table, view, "Run", "run", ButtonStyle.secondary, not hit))
    rows, prompt, take, gamble = [row(*flips)], "", "", ""
    if hit:
        plain = rules.cost(hit)
        right, wrong = rules.gamble_cost(hit, won=True), rules.gamble_cost(hit, won=False)
        take, gamble = f" {plain}", f" {right}/{wrong}"
        prompt = (
            f"💥 Hit {cards(hit)}! Take **{_cost(table, view, plain)}**, or call a colour: "
            f"{_cost(table, view, right)} if right, {_cost(table, view, wrong)} if wrong."
        )
    if rules.double_down:
        calls = (
            (f"Take{take}", "take", ButtonStyle.success),
            (f"Red{gamble}", "red", ButtonStyle.danger),
            (f"Black{gamble}", "black", ButtonStyle.secondary),
        )
        rows.append(row(*(_button(table, view, *call, bool(hit)) for call in calls)))

    crossed = "✅" * (view.length - view.to_go)
    ahead = "🟦" * (view.to_go - view.added) + "🟧" * view.added
    sketch = f"{crossed}{'' if view.ending else '👉'}{ahead}🏁"
    draw = None if rules.timer else lambda: line_picture.draw(view)
    return Board(draw, sketch, status, prompt, rows)


def _diamond(table: Table, rules: DiamondRules, view: DiamondView) -> Board:
    path = cards(*view.trail.values())
    if not path:
        status = f"First to {count(rules.crossings, 'crossings')} wins."
    elif view.trail_is_old:
        status = f"Last path: {path}"
    else:
        status = f"Path: {path}"

    costs = [rules.cost(view.row, card) for card in HITS]
    cost = _cost(table, view, max(costs))
    if min(costs) < max(costs):
        cost = f"{min(costs)} to {cost}"
    prompt = f"Row {view.row} of {len(ROWS)} · a hit costs **{cost}**"

    places, style = view.open_places, ButtonStyle.primary
    picks = [
        _button(table, view, pick.title(), pick, style, pick in places)
        for pick in ("left", "middle", "right")
    ]
    rows = [row(_button(table, view, "Flip", "flip", style, None in places)), row(*picks)]
    sketch = _diamond_sketch(view)
    return Board(lambda: diamond_picture.draw(view, rules.crossings), sketch, status, prompt, rows)


def _diamond_sketch(view: DiamondView) -> str:
    def cell(place: int) -> str:
        if place in view.open_places.values() and not view.ending:
            return "🟨"
        if card := view.trail.get(place):
            return "💥" if weight(card) else "✅"
        return "🟦"

    # Spaced out on five columns, so that the rows are centred in any font.
    lines = []
    for index, places in enumerate(ROWS):
        end = {0: SEAT_MARKS[0], len(ROWS) - 1: SEAT_MARKS[1]}.get(index, "")
        margin = "⬛" * (3 - len(places))
        lines.append(margin + "⬛".join(map(cell, places.values())) + margin + end)
    return "\n".join(lines)
