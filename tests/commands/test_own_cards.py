"""`/bridge cards`, and playing what was written there."""

import asyncio
import json
import re

import discord
import pytest

from bot.ops import backup
from bot.ops.config import Config
from bot.ops.databases import open_database
from bot.ops.move_to_postgres import copy_to_postgres
from bot.rules.card_rules import CardRule
from bot.store import places
from bot.tables.place import Place
from tests.support.cups import Cup
from tests.support.decks import seed_turning
from tests.support.own_cards import open_form, submit, write
from tests.support.stored import tables_holding
from tests.support.tour import Guide

MENU = "Change a house rule"


def offered(party):
    return {option["label"] for option in party.table.menus[MENU]["options"]}


async def deal(party, *ranks):
    party.next_seed = seed_turning(*ranks)
    await party.lobby(party.ana, party.ben, cards="ours")
    return await party.press(party.ana, "Deal")


async def test_a_set_is_written_offered_and_played(party, tmp_path):
    refusal = await party.command(party.ana, "start", cards="ours")
    assert refusal.private and "`/bridge cards`" in refusal and not party.messages
    await party.lobby(party.ana, party.ben)
    assert "Kings rules" in offered(party) and "Our own card rules" not in offered(party)

    editor = await write(party, 5, "  High   five! ", "everyone")
    assert editor.private and "`4` —\n`5` High five!\n-# Everyone takes 1\n`6` —" in editor
    await party.choose(party.ana, MENU, "Our own card rules")
    await write(party, 6, "Sing")
    assert "`6` Sing" in await party.press(party.ana, "How to play")
    party.next_seed = seed_turning(9, 5, 6)
    assert not (await party.press(party.ana, "Deal")).player_menu
    table = await party.move("Run")
    assert re.match("`5.` High five!$", table.headline) and "`9" in table
    assert "Everyone takes **1 sip**" in table and (await party.move("Run")).headline[5:] == "Sing"

    await party.finish()
    log, record = await party.verified(tmp_path)
    assert "High five!" in log and not re.search("High|Sing", record.read_text("utf-8"))
    assert json.loads(record.read_bytes())["card_rules"][0] == {"rank": 5, "effect": "everyone"}


async def test_a_game_keeps_its_set_and_the_next_takes_the_current_one(party, tmp_path):
    await write(party, 5, "Old", "pick")
    await deal(party, 5, 5)
    await party.move("Flip")
    await write(party, 5, "New", "take")
    await party.restart()
    await party.pick(party.ben, "Nobody")
    assert (await party.move("Flip")).headline.endswith("Old") and party.table.pickable
    assert "`5` Old" in await party.press(party.ana, "More")
    await party.finish()
    await party.verified(tmp_path)

    await party.press(party.ana, "Next game")
    await party.press(party.ana, "Deal")
    assert (await party.move("Flip")).headline.endswith("New") and "takes **1 sip**" in party.table


async def test_a_cup_keeps_the_set_of_its_draw(party):
    await write(party, 5, "Old")
    cup = Cup(party, 4)
    await cup.sign_up(cards="ours")
    await write(party, 5, "Drawn")
    await cup.press(cup.host, "start_cup")
    await cup.settled()
    await write(party, 5, "New")
    assert "`5` Drawn" in await party.command(cup.host, "rules")
    heat = await cup.ready(cup.heats[0])
    assert "`5` Drawn" in await cup.press(cup.host, "more", heat)


async def test_a_rank_is_edited_and_cleared(party):
    await write(party, 10, "Ten *times*", "pick")
    form = await open_form(party, party.mod, 10)
    line, effect = (label["component"] for label in form.modal["components"])
    assert line["value"] == "Ten *times*" and line["max_length"] == 80
    assert [option["value"] for option in effect["options"] if option.get("default")] == ["pick"]
    assert "`10` —" in await submit(party, party.mod, form, "", "none")


async def test_copying_kings_and_clearing_all_ask_first(party):
    await party.command(party.admin, "settings", language="de")
    editor = await write(party, 5, "Ours")
    for label in ("Copy Kings", "Clear all"):
        question = await party.press(party.mod, label, editor)
        assert "?" in question and "`5` Ours" in await party.press(party.mod, "Cancel", question)
    question = await party.press(party.mod, "Copy Kings", editor)
    copied = await party.press(party.mod, "Copy Kings", question)
    assert "`9` Reime!" in copied and "Ours" not in copied and "` —" not in copied
    party.next_seed, guide = seed_turning(9), Guide(party)
    await party.command(party.ana, "start", cards="ours")
    await guide.press(party.ana, "deal")
    assert "ein?\nSag ein Wort" in await guide.moves(party.ana, "flip")
    question = await party.press(party.mod, "Clear all", copied)
    assert (await party.press(party.mod, "Clear all", question)).text.count("` —") == 9


async def test_a_lobby_whose_set_is_emptied_says_so_and_plays_plain(party):
    await write(party, 5, "Ours")
    await party.lobby(party.ana, party.ben, cards="ours")
    assert "No card rules are written" not in party.table
    await write(party, 5, "", "none")
    assert "No card rules are written" in party.table
    party.next_seed = seed_turning(5)
    await party.press(party.ana, "Deal")
    assert (await party.move("Flip")).headline == "✅ ben is safe"


async def test_anyone_may_look_and_only_a_moderator_change(party):
    editor = await write(party, 5, "Ours")
    for looker in (party.ana, party.admin):
        page = await party.command(looker, "cards")
        assert page.private and "`5` Ours" in page and "Manage Messages" in page and not page.labels

    form = await open_form(party, party.mod, 5)
    party.env.backend.get_member(party.guild.id, party.mod.id).role_ids.clear()
    assert "Manage Messages" in await submit(party, party.mod, form, "Mine", "say")
    for action in ("5:edit_card", "0:copy_cards", "0:empty_cards"):
        assert "Manage Messages" in await party.send_id(party.mod, f"bridge:0:{action}", editor)
    assert "`5` Ours" in await party.command(party.ana, "cards")


async def test_someone_who_may_not_post_writes_no_line(party):
    muted = discord.PermissionOverwrite(send_messages=False)
    party.channel = party.guild.create_text_channel("quiet", overwrites={party.mod: muted})
    assert "may not send messages" in await write(party, 5, "Hello")


async def test_two_who_edit_different_ranks_at_once_both_keep_their_change(party):
    other = party.member("other", manage_messages=True)
    mine, theirs = await open_form(party, party.mod, 2), await open_form(party, other, 3)
    await submit(party, party.mod, mine, "Mine", "say")
    editor = await submit(party, other, theirs, "Theirs", "take")
    assert "`2` Mine" in editor and "`3` Theirs" in editor


async def test_rivals_for_one_rank_both_get_through(config):
    async with open_database(config) as db:
        place, rules = Place(1), [CardRule(2 + n % 2, "say", str(n)) for n in range(10)]
        used = places.used(place, 0, joined=True)
        await asyncio.gather(
            *(db.write([used, *places.set_card_rules(place, [r.rank], (r,))]) for r in rules)
        )
        assert [rule.rank for rule in (await places.settings(db, place)).card_rules] == [2, 3]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "blank"),
        (" \n\t ", "blank"),
        ("\u200b\u3164\u202e\u0301", "blank"),
        ("\u0958" * 41, "up to 80 characters, and that one has 82"),  # Each is two once normalised.
    ],
)
async def test_a_blank_or_overlong_line_is_refused_and_changes_nothing(party, typed, why):
    await write(party, 5, "Ours")
    refusal = await write(party, 5, typed, "take")
    assert refusal.private and why in refusal
    assert "`5` Ours\n-# No penalty" in await party.command(party.ana, "cards")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("@everyone <@1> </a:1>", "@·everyone <·@·1\\> <·/·a:·1\\>"),
        ("https://a.b [x](y)", "https:·/·/·a.·b \\[x\\](y)"),
        ("a\n# b\r\n-# c\u2028> d", "a \\# b -\\# c \\> d"),
        ("**a** ||b|| `c` ~~d~~ \\", r"\*\*a\*\* \|\|b\|\| \`c\` \~\~d\~\~ \\"),
        ("{name} {0} %s '); --", "{name} {0} %s '); --"),
        ("\u202eשלום 12\u2069!", "\u2068שלום 12!\u2069"),
        ("Flip", "Flip"),
        ("🎴" * 80, "🎴" * 80),
    ],
)
async def test_a_line_is_mere_text_wherever_it_is_shown(party, typed, shown):
    await party.command(party.mod, "me", language="de")
    screens = [await write(party, 5, typed, "pick")]
    await deal(party, 5)
    screens += [await party.command(party.ben, "flip"), party.table]
    screens += [await party.press(party.mod, "More"), await party.command(party.mod, "rules")]
    screens += [await party.press(party.cy, "Join"), await party.pick(party.ben, "ana")]
    await party.command(party.ana, "stop")
    screens.append(await party.press(party.mod, "Game log"))
    for screen in screens:
        assert f"{shown}\n" in screen.text.replace("\u200b", "·") + "\n", screen


@pytest.mark.long
async def test_a_form_with_no_known_effect_is_refused(stage):
    """On the stand-in, since SimCord would not send it."""
    stage.discord.declare(1, "group_dm")
    await stage.bot()
    editor = await stage.command(1, 1, "cards")
    for effect in (None, "dance"):
        form = await stage.answer(stage.discord.press(1, editor.id, editor.button("5")))
        sent = await stage.shown(stage.discord.submit(form, {"line": "Ours", "effect": effect}))
        assert "pick what happens" in sent.whispers[0]
    assert "Ours" not in await stage.command(1, 1, "cards")


async def test_the_set_has_no_author_and_belongs_to_its_place(party, tmp_path):
    await write(party, 5, "Ours")
    assert not await tables_holding(party.db, party.mod.id)
    backup.copy(party.config.database_path, tmp_path / "copy.db")
    async with open_database(Config(database_path=tmp_path / "copy.db")) as copy:
        kept = await places.settings(copy, Place(party.guild.id))
        assert kept.card_rules == (CardRule(5, "say", "Ours"),)
        assert not (await places.settings(copy, Place(party.guild.id + 1))).card_rules
    await places.set_erasure(party.db, party.guild.id, 1)
    await places.erase_if_due(party.db, party.guild.id, 2)
    assert not await party.db.read("SELECT * FROM card_rules")


async def test_the_set_moves_to_postgres(tmp_path, postgres_url):
    config, rules = Config(database_path=tmp_path / "bridge.db"), (CardRule(5, "pick", "Ünï 🎴"),)
    async with open_database(config) as db:
        place = Place(1)
        await db.write(
            [places.used(place, 0, joined=True), *places.set_card_rules(place, [], rules)]
        )
    assert (await copy_to_postgres(config, postgres_url))["card_rules"] == 1
    async with open_database(Config(database_url=postgres_url)) as db:
        assert (await places.settings(db, place)).card_rules == rules
