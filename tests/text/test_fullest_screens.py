"""The fullest of each screen that holds names fits Discord, in characters and in bytes."""

from itertools import starmap
from random import Random

import pytest
from msgspec.structs import replace

from bot.cups import bracket_screen, cup_screens
from bot.cups import cup as cups
from bot.cups.bracket import Heat, report
from bot.cups.cup_screens import cup_screen
from bot.cups.listing import public_cup
from bot.party import party_recap, party_screens
from bot.party.party import Party
from bot.party.programme import Programme, Score, on_offer
from bot.rules.house_rules import Options
from bot.stats import board_pages, recap
from bot.stats.boards import Career, Standing
from bot.stats.standings import Appearance, count_up
from bot.tables import lobby, seating
from bot.tables.forecast import Forecast
from bot.tables.place import Address, Place
from bot.tables.public import public
from bot.tables.seat import User
from bot.tables.settings import Settings, SettingsInForce
from bot.text import catalogues
from bot.ui import game_log, more, rulebook
from bot.ui.components import Extras
from tests.support.crowd import USERS, WIDE_USERS, crowded_table, play_one_move
from tests.support.decks import VARIANTS, seed
from tests.support.own_cards import FULLEST
from tests.support.tabletop import as_screen

pytestmark = [
    pytest.mark.parametrize("code", catalogues.codes()),
    pytest.mark.parametrize(
        ("users", "unit"), [(USERS, "w" * 16), (WIDE_USERS, "杯" * 16)], ids=["long", "wide"]
    ),
]


def night_of(users):
    """More than a recap has room for. Five share the title, and two each award."""
    feats = ("guess_points", "luck", "best_run", "gambles")

    def appearance(n, user):
        figures = dict.fromkeys(feats, 999 if n < 2 else 100)
        return Appearance(1, 0, user.name, "person", n, seat=n, won=n < 5, **figures)

    return count_up([*starmap(appearance, enumerate(users * 3))])


@pytest.mark.parametrize(
    ("key", "options"),
    [
        ("double_down", {"length": 20, "give": True}),
        ("royal_decree", {}),
        ("bus", {}),
        ("kings", {"cards": "ours", "double_down": True}),
    ],
)
async def test_a_table_from_lobby_to_log(code, users, unit, key, options):
    say, random = catalogues.language(code), Random(1)
    top = crowded_table(VARIANTS[key], Options(**options), users, unit)
    as_screen(top.message(say=say, night=night_of(users)._replace(ended_at=-1e6)))
    top.do(lobby.deal, users[0], seed(1), FULLEST)
    seen = public(top.table.with_messages(names_hidden_in=0), top.in_force)
    host = more.Reader(users[0].id, True, top.table.present[1:], False, False)
    as_screen(more.more(seen, top.layout(say), host))
    as_screen(rulebook.how_to_play(seen.variant, top.layout(say), unit, VARIANTS, None))
    while top.table.live:
        play_one_move(top, random)
        as_screen(top.message(say=say))
        if top.table.live and top.table.state.moves % 20 == 0:
            seen = public(top.table.with_messages(names_hidden_in=0), top.in_force)
            as_screen(more.more(seen, top.layout(say), host))
    top.table = top.table.with_messages(names_hidden_in=top.table.game.turn)
    assert "AutoMod" in as_screen(top.message(say=say, night=night_of(users)))

    seen = public(top.table, top.in_force)
    pages = game_log.pages(seen, top.layout(say), top.entries)
    for number in range(len(pages)):
        as_screen(game_log.game_log(top.table.id, seen.view, say, pages, number + 1, b"{}"))


async def test_a_recap_a_board_and_a_card(code, users, unit):
    say, taken = catalogues.language(code), {unit[1:] + str(n): 99_999 for n in range(40)}
    assert len(night_of(users).awards) == 3
    as_screen(recap.recap(night_of(users), say, pictures=True))
    standings = [Standing(n + 1, user.id, 99_999) for n, user in enumerate(users)]
    names, amounts = {user.id: user.name for user in users}, {user.id: taken for user in users}
    query, caller = board_pages.Query("sips", page=2), board_pages.Caller(*users[0][:2], 9)
    as_screen(board_pages.leaderboard(say, query, standings, names, amounts, caller, VARIANTS))
    rivalry, career = (users[1].name, 999, 999), Career(*[99_999] * 14)
    heading = board_pages.card_heading(say, users[0].name)
    card = board_pages.PlayerCard(heading, career, taken, False, 999, rivalry)
    as_screen(board_pages.player_card(say, query._replace(player_id=users[0].id), card, VARIANTS))


@pytest.mark.parametrize("key", ["double_down", "royal_decree"])
async def test_a_cup_from_sign_ups_to_champion(code, users, unit, key):
    """With the longest ids, and every heat listed."""
    say, big = catalogues.language(code), 9 * 10**18
    in_force, address = SettingsInForce(Settings(unit)), Address(Place(big), big, big)
    people = [User(big + n, f"{n}{users[n % len(users)].name}"[:32]) for n in range(64)]
    where = {"game_id": big, "address": address, "host": people[0], "variant": VARIANTS[key]}
    cup = cups.from_lobby(
        lobby.new_table(0, **where, options=Options()), 0, people[0], "permission"
    )
    for person in people[1:]:
        cup = seating.join(cup, 0, person)

    def show(cup, thread):
        seen = public(cup, in_force)
        ids = (cup.table_id(round_, number) for round_ in range(6) for number in range(32))
        drawn = public_cup(cup, dict.fromkeys(ids, address._replace(channel_id=big + thread)))
        screen = as_screen(
            cup_screen(seen, drawn, say, Forecast(999, 999), Extras(), pictures=True)
        )
        for number in range(1, 12) if cup.bracket and not (cup.live and thread) else ():
            if (
                say("Next")
                not in as_screen(bracket_screen.page(seen, drawn, say, big, number)).labels
            ):
                break
        assert not (cup.bracket and cup.live) or screen.text.count("\n") > len(cup.bracket.heats)

    def called(cup):
        heats = enumerate(cup.bracket.heats)
        return cup.with_results(0, {n: Heat(heat.players, "called") for n, heat in heats})

    show(cup, 0)
    host = more.Reader(big, True, cup.present[1:], False, False)
    as_screen(cup_screens.more(public(cup, in_force), say, host))
    cup = cups.start(cup, 0, people[0], seed(1), "permission")
    thinned = called(cup)
    for person in people[1:]:
        thinned = seating.kick(thinned, 0, people[0], person)
    show(thinned, 1)
    while cup.live:
        show(called(cup), 0)
        show(called(cup), 1)
        heats = enumerate(cup.bracket.heats)
        news = {n: Heat(heat.players, "walkover", heat.players[0]) for n, heat in heats}
        cup = cup.with_state(bracket=report(cup.bracket, news))
    show(cup, 1)


async def test_a_party_from_its_lobby_to_its_recap(code, users, unit):
    """Twenty are tied and at their limit, and as many again have come and gone."""
    say, big = catalogues.language(code), 9 * 10**18
    in_force, address = SettingsInForce(Settings(unit)), Address(Place(big), big, big)
    where = {"game_id": big, "address": address, "host": users[0], "variant": VARIANTS["classic"]}
    party = Party.from_lobby(
        lobby.new_table(0, **where, options=Options()), programme=Programme(120, 999), seed=seed(1)
    )
    for person in users[20:]:
        party = seating.leave(seating.join(party, 0, person), 0, person)
    for person in users[1:20]:
        party = seating.join(party, 0, person)
    games = on_offer(VARIANTS.values())
    as_screen(party_screens.lobby(public(party, in_force), party.programme, games, say, Extras()))

    for seat in party.seats:
        party = party.with_seat(seat._replace(number=seat.id))
    programme = replace(
        party.programme,
        stage="break",
        rounds=999,
        scores={s.id: Score(10 - s.present, 999, dealt=999, best_run=s.id) for s in party.seats},
        winner=0,
        owed={seat.id: {unit: seat.id % 2 + 1} for seat in party.present[1:]},
        water=True,
    )
    party = party.with_state(programme=programme)
    seen = public(party, in_force)
    for coming in (games[0], party.finalists):
        as_screen(party_screens.between_rounds(seen, programme, coming, say))
    as_screen(party_screens.during_a_round(seen, programme, say))
    as_screen(
        party_screens.more(seen, programme, say, more.Reader(big, True, seen.waiting, False, False))
    )
    won = replace(programme, stage="won", runner_up=39)
    assert "👑" in as_screen(party_recap.ending(seen, won, say, pictures=True))
