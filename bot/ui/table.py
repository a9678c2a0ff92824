"""The table during a game and after it."""

from discord import ButtonStyle
from msgspec.structs import replace

from bot.rules.events import Hit
from bot.rules.game import View
from bot.tables.table import Table, mention
from bot.ui import house_rules
from bot.ui.boards import SEAT_MARKS, Board, board
from bot.ui.parts import (
    GOLD,
    GREEN,
    GREY,
    PICTURE_NAME,
    ButtonId,
    Message,
    Part,
    button,
    divider,
    picture,
    row,
    text,
)
from bot.ui.story import tell
from bot.ui.words import count, duration, listing, penalty, plain, plural


def game_table(table: Table, view: View, *, pictures: bool) -> Message:
    shown = board(table, view)
    heading = f"### {house_rules.title(table.variant, table.options)}"
    news = _news(table, view)
    if view.ending:
        [verdict] = tell(table, view, [view.ending])
        body = [*news, f"### {verdict}", *_final_totals(table, view)]
        proof = f"-# Deck fingerprint {view.fingerprint}\n-# Seed {view.seed}"
        accent = GREY if view.ending.winner is None else GOLD
    else:
        body = [*news, *_turn(table, shown), _scores(table, view), *_queue(table)]
        proof = f"-# Deck fingerprint {view.fingerprint}"
        accent = GREY if table.clock.paused else GREEN

    below = [divider(), text(*body), *shown.rows, _table_buttons(table, view), text(proof)]
    if not (pictures and shown.draw):
        return Message([text(heading, shown.sketch, shown.status), *below], accent)
    alt = "The card table. " + shown.status.replace("`", "")
    above = [text(heading), picture(alt), text(shown.status)]
    return Message([*above, *below], accent, (PICTURE_NAME, shown.draw()))


def _news(table: Table, view: View) -> list[str]:
    """What just happened, under a briefer note of what came before, in case someone missed it."""
    earlier = [replace(e, added=0) if isinstance(e, Hit) else e for e in table.recent[:-1]]
    lines = tell(table, view, [*earlier, *table.recent[-1:]])
    return [f"-# {line}" for line in lines[:-1]] + lines[-1:]


def _turn(table: Table, shown: Board) -> list[str]:
    clock, name = table.clock, mention(table.active)
    if clock.paused:
        return [f"### ⏸️ Paused on {name}'s turn", f"Resumes by itself <t:{clock.due:.0f}:R>."]
    lines = [f"### 👉 {name}'s turn", shown.prompt]
    if table.rules.time_limit(table.game):
        lines.append(f"⏱️ {duration(clock.seconds)} · ends <t:{clock.deadline:.0f}:R>")
    return lines


def _seats(table: Table, view: View) -> list[int]:
    """Until the end, someone who left owing nothing takes up no room."""
    tallies = enumerate(view.tallies)
    return [seat for seat, tally in tallies if view.ending or tally.sips or table.at(seat).present]


def _total_line(table: Table, view: View, seat: int) -> str:
    player, tally = table.at(seat), view.tallies[seat]
    name = plain(player.name) + ("" if player.present else " (left)")
    total = penalty(table, seat, tally.sips, after=0)
    if table.rules.duel:
        return f"{SEAT_MARKS[seat]} {name} · {count(tally.crossings, 'crossings')} · **{total}**"
    return f"{name}: **{total}**"


def _scores(table: Table, view: View) -> str:
    seats, unit = _seats(table, view), table.settings.unit
    if table.rules.duel:
        return "\n".join(_total_line(table, view, seat) for seat in seats)
    scores = []
    for seat in seats:
        player, sips = table.at(seat), view.tallies[seat].sips
        total = penalty(table, seat, sips, after=0)
        score = f"{plain(player.name)} {sips if total == count(sips, unit) else total}"
        if seat == view.active:
            score = f"**▸ {score}**"
        scores.append(score if player.present else f"{score} (left)")
    return f"{plural(unit).capitalize()}: {' · '.join(scores)}"


def _queue(table: Table) -> list[str]:
    waiting = [plain(player.name) for player in table.present if player.seat is None]
    return [f"-# Waiting to play the winner: {listing(waiting)}"] if waiting else []


def _final_totals(table: Table, view: View) -> list[str]:
    lines = []
    for seat in _seats(table, view):
        line = _total_line(table, view, seat)
        if user_id := table.at(seat).user_id:
            tonight = table.earlier_tonight.get(user_id, 0) + view.tallies[seat].sips
            line += f" · {tonight:,} tonight"
        lines.append(line)
    return lines + _queue(table)


def _table_buttons(table: Table, view: View) -> Part:
    def control(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Part:
        return button(label, ButtonId(table.id, view.step, action), style)

    if view.ending:
        return row(control("Rematch", "rematch", ButtonStyle.success), control("Game log", "log"))
    if table.variant.solo:
        seats = [control("Give up", "leave")]
    else:
        seats = [control("Join", "join"), control("Leave", "leave")]
    if table.clock.paused:
        pause = control("Resume", "resume", ButtonStyle.success)
    else:
        pause = control("Pause", "pause")
    return row(*seats, pause, control("Move down", "down"))
