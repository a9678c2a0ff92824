"""Whatever people and time do to a table, it can move on and its totals add up."""

import asyncio
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bot.rules.house_rules import Options
from bot.rules.record import replay
from bot.rules.refusals import Refused
from bot.store import saving
from bot.store.sqlite import open_sqlite
from bot.tables import deadlines, guests_and_bots, lobby, seating, timeouts, turns
from bot.tables.seat import User
from bot.tables.settings import Preferences, SettingsInForce
from bot.tables.table import Table
from tests.support.decks import VARIANTS, seed, sips
from tests.support.guess_points import Recount
from tests.support.tabletop import Tabletop, as_screen

USERS = [User(number, f"user{number}") for number in range(1, 21)]
users = st.sampled_from(USERS[:5])


class Tables(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), TemporaryDirectory()
        self.opening = open_sqlite(Path(self.folder.name, "bridge.db"))
        self.db = self.runner.run(self.opening.__aenter__())
        self.kicked = set()

    def teardown(self):
        self.runner.run(self.opening.__aexit__(None, None, None))
        self.runner.close()
        self.folder.cleanup()

    @property
    def table(self):
        return self.top.table

    def do(self, action, *args):
        """Whether it was allowed."""
        with suppress(Refused):
            self.recount.do(action, *args)
            self.kicked |= {s.person_id for s in self.table.seats if s.status == "kicked"} - {None}
            return True
        return False

    def owed(self):
        totals = Counter()
        for entry in self.top.entries:
            for event in entry.events:
                totals.update(event.penalties)
        return +totals

    @initialize(
        variant=st.sampled_from(list(VARIANTS.values())),
        house=st.sampled_from([{}, {"double_down": True, "timer": 5}, {"restart": "redeal"}]),
        friends=st.sampled_from([0, 1, 2, 4, 17]),
        extras=st.booleans(),
        number=st.integers(0, 999),
    )
    def open(self, variant, house, friends, extras, number):
        options = Options(**{k: v for k, v in house.items() if k in variant.accepts})
        self.top, self.seed = Tabletop(variant, options, USERS[0]), seed(number)
        self.recount = Recount(self.top)
        self.top.in_force = SettingsInForce(
            preferences={1: Preferences(limit=3), 2: Preferences(dry=True)}
        )
        if extras:
            self.do(guests_and_bots.add_guest, USERS[0], "Sam")
            self.do(guests_and_bots.add_bot, USERS[0])
            self.do(lobby.choose_guesses, USERS[0], True)
        for user in USERS[1 : 1 + friends]:
            self.do(seating.join, user)
        self.deal(USERS[0])

    @rule(user=users)
    def deal(self, user):
        self.do(lobby.deal, user, self.seed)

    @rule(
        user=users, action=st.sampled_from([seating.join, seating.leave, guests_and_bots.add_bot])
    )
    def come_or_go(self, user, action):
        self.do(action, user)

    @rule(user=users, name=st.sampled_from(["Sam", "Kim"]))
    def bring_a_guest(self, user, name):
        self.do(guests_and_bots.add_guest, user, name)

    @rule(user=users, target_user=users, seat_id=st.integers(0, 6))
    def remove(self, user, target_user, seat_id):
        self.do(seating.kick, user, target_user) or self.do(guests_and_bots.remove, user, seat_id)

    @rule(user=users, action=st.sampled_from([timeouts.skip, timeouts.pause, timeouts.resume]))
    def interrupt(self, user, action):
        self.do(action, user)

    @rule(user=users, answer=st.integers(0, 2))
    def guess(self, user, answer):
        before = self.table
        with suppress(Refused):
            self.recount.guess(user, answer)
        assert (self.table.game, self.table.state.clock) == (before.game, before.state.clock)

    @rule(user=users)
    def flip_for_an_idler(self, user):
        self.do(turns.play, user, "flip")

    @rule(picks=st.lists(st.integers(0, 5), min_size=1, max_size=8))
    def press(self, picks):
        for pick in picks:
            self.top.now += turns.DOUBLE_TAP_SECONDS + 0.01
            table = self.table
            if table.game and table.live and table.active.user_id and not table.state.clock.paused:
                choices = table.rules.choices(table.game)
                assert self.do(*self.top.pressing(choices[pick % len(choices)]))

    @rule(seconds=st.sampled_from([1, 6, 31, 95, 1000]))
    def wait(self, seconds):
        until = self.top.now + seconds
        while self.table.live and deadlines.due(self.table) <= until:
            self.top.now = deadlines.due(self.table)
            assert self.do(timeouts.time_up)
        self.top.now = until

    @rule(downtime=st.sampled_from([0, 10_000]))
    def restart(self, downtime):
        self.runner.run(self.top.save(self.db))
        assert self.runner.run(saving.load(self.db, VARIANTS, [Table], 1)) == self.table
        self.top.now += downtime
        game = self.table.game
        self.do(deadlines.afresh)
        self.do(timeouts.time_up)
        assert self.table.game == game

    @invariant()
    def left_alone_it_ends(self):
        table = self.table
        for _ in range(2000):
            if table.live:
                table = timeouts.time_up(table, deadlines.due(table))
        assert not table.live and deadlines.due(table) < self.top.now + 3 * 3600

    @invariant()
    def someone_present_has_the_turn_and_someone_hosts(self):
        table = self.table
        here = {seat.person_id for seat in table.present} - {None}
        assert not here & self.kicked and len(table.present) <= table.variant.room
        assert {seat.user_id for seat in table.present} - {None} == here, "a guest is alone"
        assert len({seat.id for seat in table.seats}) == len(table.seats)
        if table.live:
            assert table.host_id in here
        if table.live and table.game:
            assert table.active.present
            assert {seat.number for seat in table.present} - {None} == set(table.game.present)
            assert any(table.at(number).user_id for number in table.game.present), "only bots"

    @invariant()
    def totals_add_up(self):
        table, game = self.table, self.table.game
        as_screen(self.top.message())
        if game is None:
            return
        totals = +Counter(dict(enumerate(sips(game))))
        assert totals == self.owed() == {n: sum(a.values()) for n, a in table.state.taken.items()}
        points = {seat.person_id: seat.guess_points for seat in table.seats if seat.guess_points}
        assert points == {user.id: number for user, number in self.recount.points.items()}

        self.runner.run(self.top.save(self.db))
        stored = "SELECT seat, SUM(amount) FROM penalties GROUP BY seat"
        assert dict(self.runner.run(self.db.read(stored))) == totals
        sipped = "SELECT user_id, amount FROM penalties WHERE unit = 'sips' AND user_id <= 2"
        assert all(user == 1 and n <= 3 for user, n in self.runner.run(self.db.read(sipped)))
        results = self.runner.run(self.db.read("SELECT seat, sips FROM results"))
        latecomers = range(table.state.dealt, len(game.tallies))
        idle = {number for number in latecomers if not game.tallies[number].has_played}
        counted = {n: total for n, total in totals.items() if game.ending and n not in idle}
        assert +Counter(dict(results)) == counted
        if game.ending:
            assert replay(self.top.record(), VARIANTS) == game


@pytest.mark.parametrize("examples", [20, pytest.param(100, marks=pytest.mark.long)])
def test_a_table_always_moves_on_and_adds_up(examples):
    run_state_machine_as_test(
        Tables, settings=settings(max_examples=examples, stateful_step_count=30)
    )
