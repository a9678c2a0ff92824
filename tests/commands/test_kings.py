"""Kings on the Bridge, as a group plays it. Ben starts."""

import json
import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.rules.card_rules import KINGS
from tests.support.decks import seed_turning
from tests.support.screen import actions
from tests.support.tour import Guide

RHYMES = "Rhymes! Who ran out first?"


async def deal(party, *ranks, more=(), **options):
    party.next_seed = seed_turning(*ranks)
    return await party.deal(
        party.ana, party.ben, party.cy, *more, **options or {"variant": "kings"}
    )


def said(table):
    """The headline, without its card's suit."""
    return re.sub(r"^`(\d+).`", r"\1", table.headline)


@pytest.mark.parametrize("options", [{"variant": "kings"}, {"cards": "kings"}])
async def test_the_line_is_the_headline_and_a_pick_outlives_a_restart(party, options):
    party.next_seed = seed_turning(9, 4)
    await party.lobby(party.ana, party.ben, party.cy, **options)
    dealt = await party.press(party.ana, "Deal")
    assert dealt.player_menu["disabled"] and dealt.player_menu["placeholder"].startswith("Who")
    table = await party.move("Run")
    assert said(table) == f"9 {RHYMES}" and "rhyme with it" in table
    assert [*table.pickable] == ["ana", "ben", "cy", "Nobody"] and "Flip" not in table.labels
    await party.restart(downtime=1000)
    picked = await party.pick(party.ben, "cy", on=table)
    assert picked.headline == "🎯 ben picks cy: 1 sip" and RHYMES in picked
    assert picked.on_turn == "ben" and picked.foot == table.foot == dealt.foot
    assert "earlier move" in await party.pick(party.ben, "ana", on=table)
    table = await party.move("Flip")
    assert said(table).startswith("4 Kind words!") and "Before: cy 1 sip" in table


@pytest.mark.parametrize(
    ("name", "headline"), [("Nobody", "🤝 ben picks nobody"), ("ben", "🎯 ben takes 1 sip")]
)
async def test_picking_nobody_or_oneself(party, name, headline):
    await deal(party, 2)
    await party.move("Flip")
    assert "It's **ben**'s turn" in await party.pick(party.cy, name)
    assert "waiting for another move" in await party.command(party.ben, "flip")
    table = await party.pick(party.ben, name)
    assert table.headline == headline and ("Total" in table) == (name == "ben")


async def test_every_effect_obeys_points_limits_and_the_unit(party):
    await party.command(party.admin, "settings", unit="push-ups")
    await party.command(party.ben, "me", limit=1)
    await party.command(party.cy, "me", dry=True)
    await deal(party, 3, 7, 2)
    table = await party.move("Flip")
    assert said(table) == "3 Three is for me!" and "ben takes **1 push-up**" in table
    table = await party.move("Flip")
    assert said(table) == "7 Seven is for all of us!"
    assert "ana takes **1 push-up** · ben and cy each take **1 point**" in table
    await party.move("Flip")
    assert (await party.pick(party.ben, "cy")).headline == "🎯 ben picks cy: 1 point"
    assert "Total: ana 1 push-up · ben 1 push-up + 1 point · cy 2 points" in party.table


async def test_what_everyone_owes_is_one_sentence_and_stays_in_view(party):
    await deal(party, 7, 4, 7, more=[party.dee])
    assert "Everyone takes **1 sip**" in await party.move("Flip")
    assert "Before: Everyone takes **1 sip**\n" in await party.move("Flip")
    await party.command(party.dee, "me", dry=True)
    assert "dee takes **1 point** · Everyone else takes **1 sip**" in await party.move("Flip")


async def test_a_flip_that_was_tapped_ahead_does_not_wipe_out_a_line(party):
    dealt = await deal(party, 4)
    table = await party.move("Flip")
    await party.press(party.ben, "Flip", on=dealt)
    assert party.table.text == table.text


async def test_the_question_stays_in_view_under_other_news(party):
    await deal(party, 9)
    await party.move("Flip")
    table = await party.press(party.dee, "Join")
    assert table.headline == "👋 dee joins" and RHYMES in table and "dee" in table.pickable
    await party.command(party.ana, "stop")
    assert RHYMES not in party.table


async def test_a_pick_has_twice_the_wait_and_then_nobody_drinks(party):
    await deal(party, 9)
    await party.move("Flip")
    await party.wait(59)
    assert not party.reminders
    await party.wait(120)
    assert party.reminders and party.table.pickable and "may flip" not in party.table
    await party.wait(1)
    assert party.table.headline == "⏭️ ben is skipped" and "sip" not in party.table
    await party.wait(90)
    assert party.table.headline == "⏭️ cy is skipped"


async def test_so_has_a_pick_that_was_turned_for_an_idle_player(party):
    await deal(party, 9)
    await party.wait(88)
    await party.press(party.cy, "Flip")
    await party.wait(179)
    assert said(party.table) == f"9 {RHYMES}"
    assert "It's **ben**'s turn" in await party.pick(party.cy, "ana")
    await party.wait(1)
    assert party.table.headline == "⏭️ ben is skipped"


async def test_a_cog_that_ends_the_game_on_a_card_with_a_rule_has_its_verdict(party, install_cog):
    lucky = (Path(__file__).parents[1] / "own_games" / "lucky_seven.py").read_text("utf-8")
    wins = 'self.finish(game, "finished", game.active)'
    install_cog("lucky", lucky.replace("game.wait_for_gift(1)", wins))
    await party.restart()
    party.next_seed = seed_turning(7)
    await party.lobby(party.ana, party.ben, variant="lucky", cards="kings")
    await party.press(party.ana, "Deal")
    end = await party.move("Flip")
    assert end.headline == "🏆 ben wins!" and "ana and ben each take **1 sip**" in end


async def test_a_pick_ends_before_the_only_token_does(party):
    await party.command(party.admin, "settings", idle=600)
    await deal(party, 9)
    tables, game_id = party.env.bot.app.tables, int(party.table.button("Flip").split(":")[1])
    await tables.note(game_id, lambda table, now: table.with_messages(token_only=True))
    await party.move("Flip")
    for _ in range(3):
        await party.wait(200)
    assert party.table.headline == "⏭️ ben is skipped"


async def test_a_bot_leaves_time_to_read_and_picks_nobody(party):
    party.next_seed = seed_turning("J", 9)
    await party.deal(party.ana, variant="kings")
    await party.move("Flip")
    await party.wait(2.5)
    await party.wait(4.9)
    assert said(party.table) == f"9 {RHYMES}" and not party.table.pickable
    await party.wait(0.1)
    assert party.table.headline == "🤝 The bot picks nobody"


async def test_the_line_has_the_tables_language(party):
    await party.command(party.admin, "settings", language="de")
    party.next_seed, guide = seed_turning(9), Guide(party)
    await party.command(party.ana, "start", variant="kings")
    await guide.press(party.ana, "deal")
    table = await guide.moves(party.ana, "flip")
    assert said(table).startswith("9 Reime!") and "Niemand" in table.pickable
    assert RHYMES in await guide.press(party.ana, "more") and "aim" in actions(table)


async def test_the_rules_page_and_more_list_the_set(party):
    page = await party.command(party.ana, "rules", variant="kings")
    assert "`9`" not in await party.command(party.ana, "rules")
    await party.lobby(party.ana, cards="kings")
    in_the_lobby = await party.press(party.ana, "How to play")
    await party.press(party.ana, "Deal")
    assert "Say a word, and take turns to rhyme with it." in page
    for screen in (page, in_the_lobby, await party.press(party.dee, "More")):
        words = screen.text
        assert all(f"`{rule.rank}` {rule.line}" in words for rule in KINGS)
        assert "Three is for me!\n-# The player takes 1" in words


async def test_the_forecast_allows_for_the_talking_and_the_picks(party):
    def forecast():
        return map(int, re.search(r"About (\d+) minutes · (\d+) sips", party.table.text).groups())

    await party.lobby(party.ana, party.ben)
    minutes, sips = forecast()
    await party.choose(party.ana, "Change a house rule", "Kings rules")
    longer, more = forecast()
    # Of 22 numbers, four in nine are a pick, one is for the player and one for both.
    assert longer >= minutes + 5 and 7 <= more - sips <= 10


async def test_a_whole_game_has_its_log_and_a_record_without_words(party, tmp_path, capsys):
    await deal(party, 9, 3)
    await party.finish()
    log, record = await party.verified(tmp_path)
    assert f"{RHYMES}\n🎯 ben picks ana: **1 sip**" in log
    assert "Three is for me! · ben takes **1 sip**" in log
    fields = json.loads(record.read_bytes())
    assert fields["card_rules"] == [{"rank": rule.rank, "effect": rule.effect} for rule in KINGS]
    assert fields["log"][2]["move"] == {"kind": "pick-player", "seat": 1, "target": 0}
    fields["card_rules"][1]["effect"] = "say"
    record.write_text(json.dumps(fields))
    assert main(["verify", str(record)]) == 1 and "move 3 differs" in capsys.readouterr().err
