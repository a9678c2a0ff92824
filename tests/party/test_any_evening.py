"""Parties of any size and length, played by their pure actions while people come and go."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.party import party as parties
from bot.party import rounds
from bot.party.party import Party
from bot.party.programme import Programme
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.store import saving
from bot.tables import deadlines, guests_and_bots, lobby, seating, timeouts, turns
from bot.tables.outcome import winning_seat
from bot.tables.place import Address, Place
from bot.tables.seat import User
from bot.tables.settings import Preferences, SettingsInForce
from bot.text.units import SIPS, apart_from_points
from tests.support.decks import VARIANTS, seed

MOD = User(99, "mod", moderator=True)
OWN_LIMIT = 7


class Evening:
    def __init__(self, size, minutes, limit, number):
        self.random, self.now = Random(number), 1000.0
        self.users = [User(n, f"p{n}") for n in range(1, 26)]
        self.in_force = SettingsInForce(preferences={2: Preferences(limit=OWN_LIMIT)})
        where = {"game_id": 2**60, "address": Address(Place(1), 1), "variant": VARIANTS["classic"]}
        opened = lobby.new_table(self.now, **where, host=self.users[0], options=Options())
        self.party = Party.from_lobby(
            opened, programme=Programme(minutes, limit), seed=seed(number)
        )
        self.round, self.pressed, self.asleep = None, False, set()
        self.over, self.dealt = [], Counter()
        for user in self.users[1:size]:
            self.at_the_party(seating.join, user)
        if self.random.random() < 0.3:
            self.at_the_party(parties.add_bot, self.users[0])
        self.at_the_party(parties.start, MOD, VARIANTS.values())

    def applied(self, table, action, *args, **kwargs):
        with suppress(Refused):
            new = action(table, self.now, *args, **kwargs)
            table, entries, self.in_force = saving.change_of(table, new, self.in_force)
            for number, amount in (each for entry in entries for each in entry.owed.items()):
                self.dealt[table.at(number).id] += apart_from_points(amount)
        return table

    def at_the_party(self, action, *args):
        self.party = self.applied(self.party, action, *args)
        self.follow()

    def at_the_round(self, action, *args):
        if self.round:
            self.pressed |= action not in (timeouts.time_up, deadlines.afresh)
            self.round = self.applied(self.round, action, *args)
            self.follow()

    def follow(self):
        """What the runner does."""
        if self.round:
            self.round = self.applied(self.round, rounds.keep_to_the_party, self.party)
        if self.round and not self.round.live:
            for _ in range(2):
                result = rounds.take_result, self.round, SIPS
                self.party = self.applied(self.party, *result, pressed=self.pressed)
            self.over.append(self.round)
            self.round, self.pressed = None, False
        if self.party.live and self.party.programme.stage == "round" and not self.round:
            dealt_with = VARIANTS, self.in_force.settings, seed(self.random.getrandbits(64))
            self.round = rounds.new_round(self.party, self.now, *dealt_with)

    def play(self):
        table = self.round or self.party
        if not self.round or table.active.user_id in (None, *self.asleep):
            self.now = max(self.now, deadlines.due(table))
            (self.at_the_round if self.round else self.at_the_party)(timeouts.time_up)
            return
        self.now += self.random.uniform(2, 25)
        move, user = self.random.choice(table.rules.choices(table.game)), table.active.user_id
        self.at_the_round(turns.play, User(user, ""), move.kind, move.pick, move.target)

    def restart(self):
        self.now += 3600
        for name in ("party", "round"):
            if table := getattr(self, name):
                columns = msgspec.structs.asdict(table)
                state = msgspec.json.decode(msgspec.json.encode(columns.pop("state")))
                del columns["variant"]
                setattr(
                    self, name, deadlines.afresh(table.read(state, VARIANTS, **columns), self.now)
                )

    def come_and_go(self):
        user, step = self.random.choice(self.users), str(self.party.programme.step)
        self.random.choice(
            [
                lambda: self.at_the_party(seating.join, user),
                lambda: self.at_the_round(seating.join, user),
                lambda: self.at_the_party(seating.leave, user),
                lambda: self.at_the_party(seating.kick, MOD, user),
                lambda: self.at_the_party(guests_and_bots.add_guest, user, f"Sam {user.id % 3}"),
                lambda: self.at_the_party(parties.go_on, MOD, step),
                lambda: self.random.random() < 0.3 and self.at_the_round(seating.stop, MOD),
                lambda: self.asleep.symmetric_difference_update({user.id}),
                self.restart,
            ]
        )()


@settings(max_examples=60)
@given(
    size=st.integers(2, 20),
    minutes=st.integers(15, 120),
    limit=st.sampled_from([None, None, 0, 1, 12]),
    unrest=st.sampled_from([0, 0.03, 0.3]),
    number=st.integers(0, 2**32),
)
def test_it_ends_with_at_most_one_champion_and_nobody_past_the_limit(
    size, minutes, limit, unrest, number
):
    evening = Evening(size, minutes, limit, number)
    for _ in range(20_000):
        if not evening.party.live:
            break
        (evening.come_and_go if evening.random.random() < unrest else evening.play)()
    party, programme, tables = evening.party, evening.party.programme, evening.over
    assert not party.live and evening.round is None
    assert len({table.id for table in tables}) == len(tables) == programme.step

    most = min(minutes, 60) if limit is None else limit
    assert not most or max(evening.dealt.values(), default=0) <= most
    assert evening.in_force.tonight.get(2, 0) <= OWN_LIMIT
    winners = [winning_seat(table) for table in tables]
    wins = {id_: score.wins for id_, score in programme.scores.items() if score.wins}
    assert wins == Counter(winner for winner in winners if winner is not None)
    crowned = [w for t, w in zip(tables, winners, strict=True) if t.state.final and w is not None]
    assert crowned == ([] if programme.champion is None else [programme.champion])

    played = [table for table in tables if not table.state.final]
    assert sum(table.state.seconds for table in played[:-1]) < minutes * 60
    if not unrest:
        assert crowned and programme.seconds >= minutes * 60
        keys = [table.variant.key for table in played]
        turn = 6 if len(party.present) <= 10 else 5
        assert keys[0] == "classic" and len({*keys[:turn]}) == len(keys[:turn])
        assert keys[turn:] == keys[: max(0, len(keys) - turn)]


@given(size=st.integers(2, 20), moves=st.integers(0, 150), number=st.integers(0, 2**32))
@settings(max_examples=40)
def test_once_everyone_has_gone_to_bed_it_deals_no_further_round_after_a_silent_one(
    size, moves, number
):
    evening = Evening(size, 120, None, number)
    for _ in range(moves):
        evening.play()
    evening.asleep, before = {user.id for user in evening.users}, len(evening.over)
    while evening.party.live:
        evening.play()
    assert len(evening.over) - before <= 3 and evening.party.programme.champion is None
