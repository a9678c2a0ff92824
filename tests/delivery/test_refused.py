"""Discord refuses what a message says: AutoMod a name, or its validation a picture."""

import re
import signal

import pytest

from tests.support.standin.process import until
from tests.support.standin.server import Fault

pytestmark = pytest.mark.long

RUDE, WHY = "Rudolf", "AutoMod refused a name"


async def test_a_guest_whom_automod_refuses_costs_the_table_only_its_names(stage):
    discord = stage.discord
    discord.declare(1, "server_without_app")
    discord.blocked_words = (RUDE,)
    first = await stage.bot()
    table = await stage.start(1, 1, length=3, timer=6)
    await stage.command(1, 1, "join", guest=RUDE)
    lobby = await stage.shows(table.id, "**Player A** (host), **Player B**")
    assert lobby.text.count(WHY) == 1 and "user1" not in lobby
    panel = stage.opened_by(await stage.press(1, lobby, "More"))
    assert "Player A: <@1>\n-# Player B: with <@1>" in panel and RUDE not in str(panel.parts)
    refusals = len(discord.refusals)

    await first.stop(signal.SIGKILL)
    await stage.bot()
    await stage.press(1, lobby, "Deal")
    assert WHY not in await stage.shows(table.id, "👉 **Player B**")
    await until(lambda: any("it's Player B's turn" in each for each in discord.channel(1)))
    await stage.shows(table.id, "Time's up")
    await stage.command(1, 1, "stop")
    end = await stage.shows(table.id, "Stopped by Player A")
    assert "**Player A**\n▫️ **Player B** · 2 sips" in end and len(discord.refusals) == refusals

    recap = await stage.press(1, end, "Recap")
    assert "AutoMod would not let me post that" in recap.whispers[0]
    await stage.leads_to(await discord.press(1, end.id, end.button("Next game")), WHY)
    assert "rejected a picture" not in first.log and first.log.count("AutoMod") == 1


@pytest.mark.parametrize("counted", [False, True])
async def test_a_member_whom_automod_refuses_joins_a_running_game_with_pictures(stage, counted):
    discord = stage.discord
    discord.declare(1, "server_without_app")
    await stage.bot()
    table = await stage.deal(guild_id=None)
    discord.blocked_words = ("user3",)
    if counted:
        discord.faults.append(Fault("POST /interactions/*", 400, 200000, counts_as_answer=True))
    await discord.press(3, table.id, table.button("Join"))
    table = await stage.shows(table.id, "Player C joins")
    assert table.has_picture and WHY in table and len(discord.refusals) == 1 + counted
    await stage.press(2, table, "Run")
    assert WHY not in await stage.shows(table.id, "👉 **Player C**")


async def test_a_table_that_automod_refuses_even_without_names_says_so_and_recovers(stage):
    discord = stage.discord
    discord.declare(1, "server_without_app")
    await stage.bot()
    table = await stage.deal(guild_id=None)
    discord.blocked_words = ("sip",)
    assert "even without names" in (await stage.press(2, table, "Flip")).whispers[0]
    asked = await discord.command(1, 1, "table")
    await until(lambda: "even without names" in "".join(asked.whispers))
    discord.blocked_words = ()
    # If it comes during one of the table's own tries, its asker is still told of the refusal.
    asked = await stage.shown(discord.command(1, 1, "table"))
    await until(lambda: "👉 **Player" in discord.channel(1)[-1])
    assert "just now" not in "".join(asked.whispers)
    table = discord.channel(1)[-1]
    joining = await discord.press(3, table.id, table.button("Join"))
    await until(lambda: "Player C joins" in discord.channel(1)[-1])
    await stage.settle()
    assert not joining.whispers


@pytest.mark.parametrize("token_works", [True, False])
async def test_a_recap_arrives_though_its_rejected_picture_used_up_the_answer(stage, token_works):
    discord = stage.discord
    discord.declare(1, "group_dm" if token_works else "text")  # So that only one way is left.
    await stage.bot()
    table = await stage.deal()
    await stage.press(2, table, "Flip")
    await stage.command(1, 1, "stop")
    await stage.shows(table.id, "Stopped")
    discord.faults.append(Fault("POST /interactions/*", 400, 50035, counts_as_answer=True))
    discord.lose_every_nth_token = int(not token_works)
    await discord.command(1, 1, "night")
    await until(lambda: len(discord.channel(1)) > 1)
    await stage.settle()
    _, recap = discord.channel(1)
    assert "night" in recap.headline and not recap.has_picture


async def test_the_menu_of_players_has_the_neutral_names(stage):
    discord = stage.discord
    discord.declare(1, "server_without_app")
    discord.blocked_words = ("user3",)
    await stage.bot()
    table = await stage.start(1, 1, give=True, length=20)
    for user, label in ((2, "Join"), (3, "Join"), (1, "Deal")):
        await discord.press(user, table.id, table.button(label))
        table = await stage.changed(table)
    while not table.pickable:
        await discord.press(" ABC".index(table.on_turn[-1]), table.id, table.button("Flip"))
        table = await stage.changed(table)
    giver, (name, value) = table.on_turn, min(table.pickable.items())
    assert {giver, *table.pickable} == {"Player A", "Player B", "Player C"}
    await discord.pick(" ABC".index(giver[-1]), table.id, table.player_menu["custom_id"], value)
    await stage.shows(table.id, f"{giver} gives {name} 1 sip")


async def with_own_cards(stage, rude_ranks):
    """In a group chat, where anyone may write them. Every number has a line, and a pick."""
    discord = stage.discord
    discord.declare(1, "group_dm")
    bot = await stage.bot()
    editor = await stage.command(2, 1, "cards")
    for rank in range(2, 11):
        form = await stage.answer(discord.press(rank, editor.id, editor.button(str(rank))))
        line = f"{RUDE if rank in rude_ranks else 'Fine'} {rank}"
        await discord.submit(form, {"line": line, "effect": "pick"})
        await stage.shows(editor.id, line)
    discord.blocked_words = (RUDE,)
    return bot


async def lines_turned(stage):
    """Each table that waits for a pick, in game after game."""
    while True:
        table = await stage.deal(guild_id=None, cards="ours")
        while not table.over:
            if table.pickable:
                yield table
                table = stage.discord.screen(table.id)
            await stage.flip(table)
            table = await stage.changed(table)


async def test_a_line_that_automod_refuses_leaves_its_rank_and_effect_and_says_why_once(stage):
    rude = (2, 3, 4, 5, 6)
    await with_own_cards(stage, rude)
    seen = {}
    async for table in lines_turned(stage):
        rank = int(re.match(r"`(\d+)", table.headline)[1])
        ranks = seen.setdefault(table.id, [])
        ranks.append(rank)
        words = "The player picks who takes 1" if rank in rude else f"Fine {rank}"
        assert table.headline.endswith(words) and "user1" in table.pickable
        assert ("AutoMod refused this card's line" in table) == (
            rank in rude and ranks.count(rank) == 1
        )
        if {*ranks} - {*rude} and any(ranks.count(each) > 1 for each in rude):
            break
    assert len(stage.discord.refusals) == sum(len({*ranks} & {*rude}) for ranks in seen.values())


async def test_a_line_is_not_blamed_for_a_name(stage):
    await with_own_cards(stage, ())
    table = await anext(lines_turned(stage))
    stage.discord.blocked_words = ("user3",)
    await stage.discord.press(3, table.id, table.button("Join"))
    table = await stage.shows(table.id, "Player C joins")
    assert "Fine" in table and table.text.count("AutoMod") == 1
