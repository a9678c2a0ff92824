"""A party up to its end: the lobby, the breaks, its message during a round, and More."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.holders import panels
from bot.party import party_recap
from bot.party.programme import Finalists, Programme
from bot.rules.variant import Variant
from bot.stats.recap import standing_lines
from bot.tables.names import BOT_NAMES
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.marks import N_
from bot.text.units import POINTS, counted
from bot.ui import lobby_screen, story
from bot.ui.components import (
    GOLD,
    GREY,
    ButtonId,
    Choice,
    Extras,
    Message,
    Part,
    button,
    divider,
    menu,
    row,
    text,
)
from bot.ui.game_screen import time_left
from bot.ui.markup import bold, cards, dotted, name, names, small, within
from bot.ui.more import Reader, offer

LIMITS = (10, 15, 20, 30, 45, 60, 0)
_BLUE = 0x48A8F8


def lobby(
    table: PublicTable,
    programme: Programme,
    games: Sequence[Variant],
    say: Language,
    extras: Extras,
) -> Message:
    unit = table.in_force.settings.unit
    length = say.plural(
        "About {count} minute of games, one after another, and then a final.",
        "About {count} minutes of games, one after another, and then a final.",
        programme.minutes,
    )
    playing = [say(game.name) for game in games if game.key not in programme.left_out]
    top = [
        "## 🎉 " + say("Party! Who's in?"),
        length,
        _limit(say, programme.limit_in(unit), unit),
        small(within(say, 1000, playing, " · ")),
        small(extras.top),
    ]
    # Marked, since a menu shows what is ticked in place of its own name.
    offered = (Choice(f"🚫 {say(game.name)}", game.key, say(game.summary)) for game in games)
    limits = (Choice(counted(say, n, unit) if n else say("No limit"), str(n)) for n in LIMITS)
    leave_out, limit = (ButtonId(table.id, action) for action in ("leave_out", "party_limit"))
    start = button(say("Start"), ButtonId(table.id, "start_party"), ButtonStyle.primary)
    parts = [
        text(*top),
        divider(),
        text(*panels.signed_up(table, say), *lobby_screen.so_far(table, say, extras)),
        menu(leave_out, say("Leave games out"), offered, ticked=programme.left_out),
        *([menu(limit, say("Change the limit"), limits)] if unit != POINTS else []),
        row(start, lobby_screen.join_button(table, say), offer(table, say("More"), "more")),
        row(offer(table, say("How to play"), "help"), lobby_screen.points_button(table, say)),
    ]
    return Message(parts, GOLD)


def _limit(say: Language, limit: int, unit: str) -> str:
    if unit == POINTS:
        return ""
    if not limit:
        return say("There is no limit to what anyone is dealt.")
    most = bold(counted(say, limit, unit))
    return say("Nobody is dealt more than {amount}. Past that, it's points.", amount=most)


def between_rounds(
    table: PublicTable, programme: Programme, coming: Variant | Finalists, say: Language
) -> Message:
    def for_the_host(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Part:
        return button(label, ButtonId(table.id, action, str(programme.step)), style)

    top = ["## " + _who_won(table, programme, say)]
    if programme.water:
        water = say("Two minutes, for a glass of water.")
        top = ["## 💧 " + say("Water break"), water, bold(_who_won(table, programme, say))]
    # The round's own ending says this too, but the break has pushed it off a phone.
    owing = {*programme.owed} >= {seat.id for seat in table.waiting} - {programme.winner}
    others = owing and programme.winner not in programme.owed
    top.append(dotted(*story.shares(table, say, programme.owed, all_the_others=others)))
    pause = (say("Resume"), "resume_party") if table.paused_until else (say("Pause"), "pause_party")
    clock = small(time_left(table, say, N_("Starts {when}")))
    if isinstance(coming, Finalists):
        next_up, final_now = _the_final(coming, say), None
    else:
        next_up = ["### " + say("Next: {game}", game=say(coming.name)), say(coming.summary)]
        final_now = for_the_host(say("Final now"), "final_now")
    leave = offer(table, say("Leave"), "leave")
    parts = [
        text(_title(programme, say), *top, *_standings(table, programme, say)),
        divider(),
        text(*next_up, clock),
        row(for_the_host(say("Go on"), "go_on", ButtonStyle.primary), for_the_host(*pause)),
        row(lobby_screen.join_button(table, say), leave, offer(table, say("More"), "more")),
    ]
    if any(last := [lobby_screen.points_button(table, say), final_now]):
        parts.append(row(*last))
    return Message(parts, GREY if table.paused_until else _BLUE if programme.water else GOLD)


def _who_won(table: PublicTable, programme: Programme, say: Language) -> str:
    if programme.finals:
        return "🔁 " + say("The final is dealt again")
    if programme.winner is None:
        return "🏁 " + say("Round {number} has no winner", number=programme.rounds)
    winner = name(say, table.seat(programme.winner))
    return "🏆 " + say("{name} wins round {number}", name=winner, number=programme.rounds)


def _the_final(finalists: Finalists, say: Language) -> list[str]:
    one, other = (name(say, seat) for seat in finalists.pair)
    cut = ", ".join(f"{name(say, seat)} {cards(card)}" for seat, card in finalists.cut.items())
    giving_way = names(say, finalists.giving_way, most=3)
    return [
        "### ⚔️ " + say("The final: {one} against {other}", one=one, other=other),
        say("The first across the diamond is champion. Everyone else guesses."),
        small(cut and "✂️ " + say("A tie, cut by the cards: {cut}", cut=cut)),
        small(giving_way and say("Absent players and bots give way: {names}", names=giving_way)),
    ]


def during_a_round(table: PublicTable, programme: Programme, say: Language) -> Message:
    which = panels.round_name(say, programme.rounds, final=programme.final)
    standings = _standings(table, programme, say) if programme.rounds else []
    words = text(_title(programme, say), f"### ▶️ {which}", *standings)
    return Message([words, row(offer(table, say("More"), "more"))], GREY)


def _title(programme: Programme, say: Language) -> str:
    left = say.plural(
        "about {count} minute to the final",
        "about {count} minutes to the final",
        programme.minutes_left,
    )
    return small(dotted("🎉 " + say("Party"), None if programme.final else left))


def _standings(table: PublicTable, programme: Programme, say: Language) -> list[str]:
    unit = table.in_force.settings.unit
    limit = unit != POINTS and programme.limit_in(unit)
    spent = names(say, (s for s in table.waiting if limit and programme.score(s).dealt >= limit), 4)
    phones = {seat.person_id for seat in table.seats if seat.present or seat.left_out}
    out = (s for s in table.seats if s.left_out and s.user_id in phones)
    away = names(say, (seat for seat in out if seat.id not in programme.gave_way), 4)
    listed = [seat for seat in table.seats if seat.present or programme.score(seat).wins]
    sitting_out = say(
        "Out until they press **{join}**: {names}", join=say.label("Join"), names=away
    )
    return [
        *standing_lines(say, party_recap.standings(programme, listed)),
        small(spent and say("At the limit, and now on points: {names}", names=spent)),
        small(away and f"💤 {sitting_out}"),
    ]


def more(table: PublicTable, programme: Programme, say: Language, reader: Reader) -> Message:
    seated = any(seat.user_id == reader.user_id for seat in table.waiting)
    bots = sum(seat.controller == "bot" for seat in table.waiting)
    may_add = seated and table.has_room and not table.mode.begun and bots < len(BOT_NAMES)
    add_bot = offer(table, say("Add a bot"), "add_party_bot", may_add)
    how = say("The two with the most wins, and then the most right guesses, play the final.")
    return panels.more(table, say, reader, _title(programme, say), how, [add_bot])


def in_a_round(table: PublicTable, round_: int, say: Language, *, final: bool) -> Extras:
    """It looks like any game, but for these."""
    return Extras(
        subtitle=panels.round_name(say, round_, final=final),
        opening="" if final else say(table.variant.summary),
        control=None if final else offer(table, say("Join"), "join"),
    )
