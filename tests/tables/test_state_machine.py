"""Whatever people and time do to a table, it can move on and its totals add up."""

import asyncio
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from bot.rules.record import replay
from bot.rules.refusals import Refused
from bot.rules.variant import Options
from bot.storage.sqlite import open_sqlite
from bot.tables import lobby, saving, seating, turns
from bot.tables.table import User
from bot.ui.table import game_table
from tests.decks import VARIANTS, seed, sips
from tests.screen import Screen

USERS = [User(number, f"user{number}") for number in range(1, 6)]
users = st.sampled_from(USERS)


class Tables(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), TemporaryDirectory()
        self.opening = open_sqlite(Path(self.folder.name, "bridge.db"))
        self.db = self.runner.run(self.opening.__aenter__())
        self.now, self.owed, self.kicked = 1000.0, Counter(), set()

    def teardown(self):
        self.runner.run(self.opening.__aexit__(None, None, None))
        self.runner.close()
        self.folder.cleanup()

    def do(self, action, *args):
        with suppress(Refused):
            new = replace(action(self.table, self.now, *args), version=self.table.version + 1)
            self.runner.run(self.db.write(saving.change(self.table, new, None, self.now)))
            for event in (event for played in new.played for event in played.events):
                self.owed.update({new.at(s).user_id: n for s, n in event.penalties.items()})
            self.kicked |= {p.user_id for p in new.players if p.status == "kicked"}
            self.table = replace(new, played=())

    @initialize(
        variant=st.sampled_from(list(VARIANTS.values())),
        house=st.sampled_from([{}, {"double_down": True, "timer": 5}, {"restart": "redeal"}]),
        guests=st.integers(0, 4),
        number=st.integers(0, 999),
    )
    def open(self, variant, house, guests, number):
        options = Options(**{k: v for k, v in house.items() if k in variant.accepts})
        self.table = lobby.new_table(
            self.now,
            game_id=1,
            guild_id=1,
            channel_id=1,
            host=USERS[0],
            variant=variant,
            options=options,
        )
        self.runner.run(self.db.write(saving.creation(self.table)))
        self.seed = seed(number)
        for user in USERS[1 : 1 + guests]:
            self.do(seating.join, user)
        self.deal(USERS[0])

    @rule(user=users)
    def deal(self, user):
        self.do(lobby.deal, user, self.seed)
        self.do(lobby.play_the_bot, user, self.seed)

    @rule(user=users, action=st.sampled_from([seating.join, seating.join, seating.leave]))
    def come_or_go(self, user, action):
        self.do(action, user)

    @rule(user=users, target_user=users)
    def kick(self, user, target_user):
        self.do(seating.kick, user, target_user.id)

    @rule(user=users, action=st.sampled_from([turns.skip, turns.pause, turns.resume]))
    def interrupt(self, user, action):
        self.do(action, user)

    @rule(picks=st.lists(st.integers(0, 5), min_size=1, max_size=8))
    def press(self, picks):
        for pick in picks:
            table = self.table
            if table.game and table.live and table.active.user_id and not table.clock.paused:
                choices = table.rules.choices(table.game)
                move = choices[pick % len(choices)]
                user = User(table.active.user_id, "")
                self.do(turns.press, user, table.game.step, move.kind, move.pick)
                assert self.table.version == table.version + 1, "the active player was refused"

    @rule(seconds=st.sampled_from([1, 6, 31, 95, 1000]))
    def wait(self, seconds):
        until = self.now + seconds
        while self.table.live and self.table.clock.due <= until:
            self.now = self.table.clock.due
            self.do(turns.pass_time)
        self.now = until

    @rule(downtime=st.sampled_from([0, 10_000]))
    def restart(self, downtime):
        self.now += downtime
        assert self.runner.run(saving.load(self.db, VARIANTS, 1)) == self.table
        owed = self.owed.copy()
        self.do(turns.start_afresh)
        self.do(turns.pass_time)
        assert self.owed == owed or self.table.clock.left(self.now) == 0

    @invariant()
    def left_alone_it_ends(self):
        table = self.table
        for _ in range(100):
            table = turns.pass_time(table, table.clock.due)
        assert not table.live and table.clock.due < self.now + 2 * 3600

    @invariant()
    def someone_present_has_the_turn_and_someone_hosts(self):
        table = self.table
        here = {player.user_id for player in table.present}
        assert not here & self.kicked
        if table.live:
            assert table.host_id in here
        if table.live and table.game:
            assert table.active.present
            assert {p.seat for p in table.present} - {None} == set(table.game.present)

    @invariant()
    def totals_add_up(self):
        table, game = self.table, self.table.game
        if game is None:
            return
        totals = Counter({table.at(seat).user_id: n for seat, n in enumerate(sips(game))})
        assert totals == self.owed
        Screen(0, game_table(table, game.view(), pictures=False).parts).assert_fits_discord()
        results = self.runner.run(self.db.read("SELECT user_id, sips FROM results"))
        assert Counter(dict(results)) == (totals if game.ending else Counter())
        if game.ending:
            assert replay(self.runner.run(saving.record(self.db, table, game)), VARIANTS) == game


TestTables = Tables.TestCase
TestTables.settings = settings(max_examples=80, stateful_step_count=30)
