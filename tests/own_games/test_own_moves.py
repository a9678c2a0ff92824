"""A cog with moves of its own, in which a jack is a card like any other."""

import json
import re
from itertools import count
from pathlib import Path

import pytest

from bot.cli import main
from bot.cog_loader import load_cogs
from bot.rules.cards import rank
from bot.rules.deck import Deck
from tests.support.decks import seed

SOURCE = Path(__file__).with_name("higher_or_lower.py").read_text("utf-8")
OF_HITS = re.compile(r"\bhits?\b|safe|guess|cross|bridge\b|tidies", re.IGNORECASE)


@pytest.fixture
def install(party, install_cog):
    async def install(*changes):
        source = SOURCE
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        install_cog("higher_or_lower", source)
        await party.restart()

    return install


async def deal(party, *players, **options):
    """A 5 is face up, and a jack and then a lower card come next."""
    decks = ((s, [*map(rank, Deck(s).gathered().cards[:3])]) for s in map(seed, count()))
    party.next_seed = next(s for s, (a, b, c) in decks if (a, b) == (5, 11) and c < b)
    return await party.deal(*players, variant="higher", **options)


async def play_out(party):
    while not party.table.over:
        await party.move("Higher")
        assert not OF_HITS.search(party.table.text)


def test_it_is_under_80_lines():
    assert len(SOURCE.splitlines()) < 80


async def test_a_whole_game_its_rules_log_record_and_stats(party, install, tmp_path, capsys):
    await install()
    page = await party.command(party.ana, "rules", variant="higher")
    rulings = await party.press(party.ana, "House rules", on=page)
    assert "Aces are high" in page and "2 sips" in page and not OF_HITS.search(rulings.text)

    table = await deal(party, party.ana, party.ben, party.cy, party.dee, party.mod)
    assert table.rows == [["Higher", "Lower"], ["Join", "More"]]
    assert "ana" in await party.press(party.ben, "Higher") and party.table.text == table.text
    table = await party.move("Higher")
    assert table.headline == "✅ Right call" and "\n`J" in table
    assert "ana · 1/5" in await party.press(party.ana, "More")
    await party.restart()
    assert party.table.text == table.text
    table = await party.move("Higher")
    assert table.headline == "💥 2 sips for ben" and "❌ Wrong call" in table
    await play_out(party)
    winner = re.fullmatch(r"🏆 (\w+) wins!", party.table.headline)[1]

    log = await party.press(party.ana, "Game log")
    assert re.search(
        r"ana flips `J.`\n✅ Right call\nben flips .*\n❌ Wrong call · ben takes \*\*2 sips",
        log.text,
    )
    record = tmp_path / "record.json"
    record.write_bytes(party.attachment(log))
    assert main(["verify", str(record)]) == 0
    assert re.search(r"Verified: Higher or Lower.*\nOutcome: seat \d won", capsys.readouterr().out)
    for forged, why in (("lower", "move 1 differs"), ("sideways", "no such move")):
        text = json.loads(record.read_bytes())
        text["log"][1]["move"]["kind"] = forged
        (tmp_path / "forged.json").write_text(json.dumps(text))
        assert main(["verify", str(tmp_path / "forged.json")]) == 1
        assert why in capsys.readouterr().err

    card = await party.command(party.ana, "stats", player=party.members[winner])
    assert "**1 win**" in card and "0 safe cards" in card and "Luck shows after" in card


async def test_other_games_moves_are_refused(party, install):
    await install()
    table = await deal(party, party.ana, party.ben)
    assert "no such move" in await party.command(party.ana, "flip")
    for name in ("sideways", "stop", "skip"):
        forged = table.button("Higher").replace("higher", name)
        assert "no such move" in await party.send_id(party.ana, forged, table)
    assert party.table.text == table.text


async def test_nobody_calls_for_an_idle_player_who_is_skipped_in_time(party, install):
    await install()
    await deal(party, party.ana, party.ben, party.cy)
    await party.wait(31)
    assert party.reminders and "may flip" not in party.table
    assert "It's **ana**'s turn" in await party.press(party.ben, "Higher")
    await party.wait(60)
    assert party.table.headline == "⏭️ ana is skipped" and party.active is party.ben


async def test_a_bot_makes_the_moves_too(party, install):
    await install()
    await party.lobby(party.ana, variant="higher")
    await party.more(party.ana, "Add a bot")
    assert "About " in party.table
    await party.press(party.ana, "Deal")
    await party.move("Lower")
    assert party.table.on_turn == "The bot"
    await party.wait(2.5)
    assert party.active is party.ana and " call" in party.table


async def test_guesses_come_only_when_the_cog_asks(party, install):
    await install()
    assert "no guesses" in await party.command(party.ana, "start", variant="higher", guesses=True)
    await party.lobby(party.ana, variant="higher")
    assert "Change a house rule" not in party.table.menus


async def test_guesses_that_it_asks_for_are_on_whether_the_move_costs(party, install):
    await install(("    own_events =", "    guesses = True\n    own_events ="))
    await deal(party, party.ana, party.ben, party.cy, guesses=True)
    await party.press(party.ben, "0")
    await party.press(party.cy, "1–2")
    assert "ana: 1–2 · Right: cy" in await party.move("Higher")


async def test_an_action_may_share_a_name_with_a_button_of_the_table(party, install):
    await install(('"higher"', '"red"'), ('"lower"', '"down"'), ('    "red", "H', '"higher", "H'))
    await deal(party, party.ana, party.ben)
    assert [(await party.move(call)).headline for call in ("Higher", "Lower")] == [
        "✅ Right call"
    ] * 2


async def test_a_double_tap_is_one_move_where_a_player_goes_again(party, install):
    await install(("if won else game.pass_turn()", "if won else game"))
    table = await deal(party, party.ana, party.ben)
    once = await party.press(party.ana, "Higher", on=table)
    assert await party.press(party.ana, "Higher", on=table) is None
    assert party.table.text == once.text and party.active is party.ana


async def test_what_act_refuses_is_left_alone_by_bots_and_the_forecast(party, install):
    refusing = """
        if move.kind == "lower":
            raise Refused("Not in this round.")
        deck, (card,)"""
    await install(
        ("\n        deck, (card,)", refusing),
        ("from bot.cog", "from bot.cog import Refused\nfrom bot.cog"),
    )
    await party.lobby(party.ana, variant="higher")
    await party.more(party.ana, "Add a bot")
    assert "About " in party.table
    await party.press(party.ana, "Deal")
    assert (await party.press(party.ana, "Lower")).text == "Not in this round."
    while not party.table.over:
        await (party.move("Higher") if party.active else party.wait(2.5))
    assert "🏆" in party.table.headline


async def test_its_own_clock_passes_the_turn_and_giving_up_blames_no_bridge(party, install):
    await install(
        ("    def deal(", "    def time_limit(self, game):\n        return 9\n\n    def deal("),
        ("PileRules, ()", "PileRules, (), min_players=1, max_players=1"),
    )
    await party.command(party.ana, "start", variant="higher")
    await party.wait(9)
    assert party.table.headline == "⏭️ ana is skipped"
    await party.command(party.ana, "leave")
    assert party.table.headline == "🏳️ The game ends with no winner"


async def test_a_move_with_no_events_is_still_told(party, install):
    await install(("game = game.turn_over(card).note(Called(move.seat, right))", "pass"))
    await deal(party, party.ana, party.ben)
    assert (await party.move("Higher")).headline == "ana has played"


async def test_a_game_that_ends_with_no_winner(party, install):
    await install(("winner=move.seat) if won", "winner=None) if right"))
    await deal(party, party.ana, party.ben)
    table = await party.move("Higher")
    assert table.headline == "🏁 The game ends with no winner" and "Right call" in table


async def test_an_endless_game_has_a_lobby_and_cannot_be_simulated(party, install, capsys):
    await install(("== 5", "< 0"))
    await party.lobby(party.ana, party.ben, variant="higher")
    assert "Deal" in party.table.labels and "minute" not in party.table
    assert main(["simulate", "--variant", "higher"]) == 1
    assert "had not ended after 5,000 moves" in capsys.readouterr().err


def test_it_can_be_simulated(install_cog, capsys):
    install_cog("higher_or_lower", SOURCE)
    assert main(["simulate", "--variant", "higher", "--games", "400", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    # A blind call is wrong 27 times in 51, since a tie is.
    assert figures["mean_sips"] / figures["mean_moves"] == pytest.approx(2 * 27 / 51, rel=0.05)
    assert main(["simulate", "--variant", "higher", "--games", "5"]) == 0
    assert not OF_HITS.search(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ('("higher", "stop")', "cannot name an action 'stop'"),
        ('("go higher",)', "cannot name an action 'go higher'"),
        ('("higher")', "needs a tuple"),
        ("()", "offers no move"),
    ],
)
def test_actions_that_cannot_work_are_skipped_at_start(install_cog, actions, words):
    install_cog("higher_or_lower", SOURCE.replace('("higher", "lower")', actions))
    cogs = load_cogs()
    assert words in cogs.warnings[0] and "higher" not in cogs.variants
