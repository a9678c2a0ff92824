"""What holds in every game, whatever is played."""

from contextlib import suppress
from dataclasses import asdict
from typing import get_args

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.cards import ALL_CARDS
from bot.rules.diamond import DiamondRules
from bot.rules.events import Flipped, Move, MoveKind
from bot.rules.line import LineRules
from bot.rules.refusals import Refused
from tests.support.decks import all_cards, face_down, seed, sips

any_rules = st.builds(
    LineRules,
    length=st.integers(3, 20),
    restart=st.sampled_from([None, "shuffle", "redeal"]),
    timer=st.sampled_from([None, 30]),
    double_down=st.booleans(),
) | st.builds(DiamondRules, crossings=st.integers(1, 5))


@st.composite
def games(draw):
    """The rules, and each state with the move that made it: mostly presses, some of anything."""
    rules, random = draw(any_rules), draw(st.randoms(use_true_random=True))
    game = rules.start(seed(random.getrandbits(256)), 2 if rules.duel else random.randint(1, 6))
    history = [(None, game)]
    while not game.ending and len(history) < 120:
        move = random.choice(rules.choices(game))
        if random.random() < 0.15:
            move = Move(
                random.choice(get_args(MoveKind)[:-2]), random.randint(0, len(game.tallies))
            )
        with suppress(Refused):
            game = rules.play(game, move)
            history.append((move, game))
    return rules, history


@given(games())
def test_all_52_cards_are_always_somewhere(played):
    assert all(all_cards(game) == sorted(ALL_CARDS) for _, game in played[1])


@given(games())
def test_a_replay_gives_the_same_states(played):
    rules, [(_, first), *rest] = played
    game = rules.start(first.deck.seed, len(first.tallies))
    assert game == first
    for move, expected in rest:
        game = rules.play(game, move)
        assert game == expected


@given(games())
def test_saving_and_loading_change_nothing(played):
    for _, game in played[1]:
        assert msgspec.json.decode(msgspec.json.encode(game), type=type(game)) == game


@given(games())
def test_the_view_holds_no_card_that_was_never_turned_and_no_seed_before_the_end(played):
    turned = set()
    for _, game in played[1]:
        turned |= {event.card for event in game.events if isinstance(event, Flipped)}
        view = repr(asdict(game.view()))
        assert not [card for card in set(face_down(game)) - turned if repr(card) in view]
        assert (game.deck.seed in view) == bool(game.ending)


@given(games())
def test_totals_are_the_sum_of_the_events(played):
    events = [event for _, game in played[1] for event in game.events]
    totals = sips(played[1][-1][1])
    assert totals == [sum(e.penalties.get(seat, 0) for e in events) for seat in range(len(totals))]
