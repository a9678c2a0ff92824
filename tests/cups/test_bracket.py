"""The bracket by itself, at every size, with no-shows and withdrawals."""

from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cups.bracket import Bracket, Heat, draw, full_course, next_heat, report, withdraw

SIZES = range(4, 65)


def call_all(bracket):
    while (number := next_heat(bracket)) is not None:
        bracket = report(bracket, {number: Heat(bracket.heats[number].players, "called")})
    return bracket


def end(bracket, number, stage="won"):
    players = bracket.heats[number].players
    winner = players[0] if stage in ("won", "walkover") else None
    return report(bracket, {number: Heat(players, stage, winner)})


def check(bracket, entrants):
    """Each round has those who came through the one before, once each."""
    through = set(entrants)
    for heats in bracket.rounds:
        players = [player for heat in heats for player in heat.players]
        assert len(players) == len(set(players))
        assert through - bracket.withdrawn <= set(players) <= through
        through = {heat.winner for heat in heats} - {None}
    running = [heat for heat in bracket.heats if heat.running]
    phones = Counter(
        phone
        for heat in running
        for phone in {bracket.sponsors.get(p, p) for p in set(heat.players) - bracket.withdrawn}
    )
    assert set(phones.values()) <= {1}


@pytest.mark.parametrize("size", SIZES)
@settings(max_examples=12)
@given(
    largest=st.sampled_from([2, 6]),
    absence=st.sampled_from([0, 0.2, 0.6, 1]),
    random=st.randoms(use_true_random=True),
)
def test_it_ends_with_at_most_one_champion_and_nobody_in_two_heats(size, largest, absence, random):
    entrants = range(size)
    guests = random.sample(entrants[2:], random.randrange(size // 2))
    people = [each for each in entrants if each not in guests]
    bracket = draw(
        entrants, largest, str(random.random()), {g: random.choice(people) for g in guests}
    )
    for _ in range(2 * size):
        check(bracket := call_all(bracket), entrants)
        if bracket.over:
            break
        if random.random() < absence / 4:
            bracket = withdraw(bracket, [random.choice(entrants)])
        number = random.choice([n for n, heat in enumerate(bracket.heats) if heat.running])
        players = bracket.heats[number].players
        there = [p for p in players if p not in bracket.withdrawn and random.random() >= absence]
        stage = ["empty", "walkover", "won"][min(2, len(there))]
        result = Heat(players, stage, random.choice(there) if there else None)
        if random.random() < absence / 4:
            result = Heat(players, "undecided")
        bracket = report(bracket, {number: result})
        assert msgspec.json.decode(msgspec.json.encode(bracket), type=Bracket) == bracket
    assert bracket.over and next_heat(bracket) is None
    assert bracket.still_in == ([] if bracket.champion is None else [bracket.champion])
    assert absence or bracket.champion is not None


@pytest.mark.parametrize("size", SIZES)
def test_heats_are_even(size):
    *rounds, [final] = full_course(size, 6)
    assert 2 <= final <= 6 and (rounds or final == size)
    for sizes in rounds:
        assert 3 <= min(sizes) >= max(sizes) - 1 and max(sizes) <= 6
    duels = full_course(size, 2)
    assert len(duels) == (size - 1).bit_length()
    assert all(set(sizes[:-1]) <= {2} and sizes[-1] in (1, 2) for sizes in duels)


def test_the_draw_is_at_random():
    opponents = Counter(
        sum(heat.players)
        for seed in range(600)
        for heat in draw(range(4), 2, str(seed), {}).heats
        if 0 in heat.players
    )
    assert set(opponents) == {1, 2, 3} and min(opponents.values()) > 160


@pytest.mark.parametrize("seed", range(20))
def test_nobody_has_a_second_bye_before_others_have_had_one(seed):
    bracket = draw(range(17), 2, str(seed), {})
    while not bracket.over:
        bracket = end(bracket, next_heat(bracket))
    byes = Counter()
    for *games, bye in bracket.rounds[:-1]:
        assert bye.stage == "bye"
        assert byes[bye.winner] <= min(byes[player] for heat in games for player in heat.players)
        byes[bye.winner] += 1
    assert byes.total() == 4


def test_two_empty_heats_close_it_up_and_leave_a_bye_in_a_later_round():
    bracket = draw(range(10), 2, "seed", {})
    for number, stage in enumerate(("empty", "empty", "won", "walkover", "won")):
        bracket = end(bracket, number, stage)
    assert [heat.stage for heat in bracket.heats] == ["waiting", "bye"]
    bye = bracket.heats[1].winner
    bracket = end(bracket, 0, "undecided")
    assert bracket.heats == (Heat((bye,), "walkover", bye),) and bracket.champion == bye


def test_a_result_stands_and_a_winner_who_withdraws_goes_no_further():
    bracket = end(draw(range(6), 2, "seed", {}), 0)
    winner = bracket.heats[0].winner
    assert end(bracket, 0, "empty") == bracket
    bracket = end(end(withdraw(bracket, [winner]), 1), 2)
    assert bracket.at_the_final and winner not in bracket.heats[0].players


def test_a_final_that_is_won_by_someone_who_has_withdrawn_makes_no_champion():
    bracket = call_all(draw(range(4), 6, "seed", {}))
    bracket = end(withdraw(bracket, bracket.heats[0].players[:1]), 0)
    assert bracket.over and bracket.heats[0].stage == "won" and bracket.champion is None


def test_a_heat_that_is_yet_to_be_called_is_a_walkover_once_the_others_withdraw():
    bracket = draw(range(4), 2, "seed", {})
    leaver, other = bracket.heats[1].players
    assert report(withdraw(bracket, [leaver]), {}).heats[1].winner == other
