"""What holds in every game, whatever is played."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from typing import get_args

import msgspec
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.rules.card_rules import KINGS
from bot.rules.cards import ALL_CARDS
from bot.rules.diamond import DiamondRules
from bot.rules.events import Crossed, Gave, Move, MoveKind, Picked
from bot.rules.line import LineRules
from bot.rules.refusals import Refused
from tests.support.decks import VARIANTS, all_cards, face_down, seed, sips
from tests.support.tabletop import LuckyRules

usual = {
    "length": st.integers(3, 20),
    "timer": st.sampled_from([None, 30]),
    "double_down": st.booleans(),
}
any_rules = st.one_of(
    st.builds(LineRules, restart=st.sampled_from([None, "shuffle", "redeal"]), **usual),
    st.builds(LineRules, give=st.just(True), **usual),
    st.builds(LuckyRules, give=st.booleans(), **usual),
    st.builds(LuckyRules, card_rules=st.just(KINGS), double_down=st.booleans()),
    st.builds(DiamondRules, crossings=st.integers(1, 5)),
    st.builds(VARIANTS["bus"].rules),
)


@st.composite
def games(draw):
    """The rules, and each state with the move that made it: mostly presses, some of anything."""
    rules, random = draw(any_rules), draw(st.randoms(use_true_random=True))
    players = 2 if rules.duel else random.randint(1 if rules.seats_latecomers else 2, 6)
    game = rules.start(seed(random.getrandbits(256)), players)
    history = [(None, game)]
    while not game.ending and len(history) < 120:
        move = random.choice(rules.choices(game))
        if random.random() < 0.15:
            kind, seats = random.choice(get_args(MoveKind)[:-2]), range(len(game.tallies) + 1)
            target = random.choice(seats) if kind in ("give", "pick-player") else None
            move = Move(kind, random.choice(seats), target=target)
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
        variant = VARIANTS[
            "diamond" if played[0].duel else "bus" if played[0].actions else "classic"
        ]
        assert variant.read_game(msgspec.json.decode(msgspec.json.encode(game))) == game


@given(games())
def test_the_view_holds_no_card_that_was_never_turned_and_no_seed_before_the_end(played):
    turned = set()
    for _, game in played[1]:
        turned |= {event.card for event in game.events if hasattr(event, "card")}
        view = repr(asdict(game.view()))
        assert not [card for card in set(face_down(game)) - turned if repr(card) in view]
        assert (game.deck.seed in view) == bool(game.ending)


@given(games())
def test_totals_are_the_sum_of_the_events(played):
    events = [event for _, game in played[1] for event in game.events]
    totals = sips(played[1][-1][1])
    assert totals == [sum(e.penalties.get(seat, 0) for e in events) for seat in range(len(totals))]


@given(games())
def test_what_is_handed_out_is_what_others_take_and_nobody_gives_to_themselves(played):
    dealt = Counter()
    for move, game in played[1]:
        for event in (e for e in game.events if isinstance(e, Gave | Crossed)):
            assert move.seat == event.seat and {*event.penalties} <= {*game.present} - {move.seat}
            dealt[event.seat] += sum(event.penalties.values())
        for event in (e for e in game.events if isinstance(e, Picked)):
            assert event.target in (*game.present, None)
            dealt[event.seat] += event.target in game.others
        assert [t.handed_out for t in game.tallies] == [dealt[n] for n in range(len(game.tallies))]


@given(games(), st.randoms(use_true_random=True))
def test_from_any_state_any_choices_end_a_game_that_is_no_duel_and_has_no_restarts(played, random):
    rules, history = played
    game = random.choice(history)[1]
    assume(not rules.duel and not rules.restart)
    for _ in range(3000):
        if game.ending:
            return
        assert game.active in game.present
        game = rules.play(game, random.choice(rules.choices(game)))
    raise AssertionError("it goes on for ever")
