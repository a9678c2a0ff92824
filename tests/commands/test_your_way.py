import re

import pytest

from bot.text.language import ENGLISH
from bot.text.units import counted, parse_unit
from tests.support.decks import VARIANTS
from tests.support.stored import tables_holding


async def quick_game(party, *players):
    """The second player takes 2, the next crosses, and everyone else takes 1."""
    await party.deal(*players, cards="Qnnnn", length=3)
    return await party.finish()


async def test_a_dry_player_takes_points_and_ranks_like_anyone(party):
    await party.deal(party.ana, party.ben, cards="Qnnnn", length=3)
    assert "`dry`: **on**" in await party.command(party.ben, "me", dry=True)
    table = await party.move("Flip")
    assert "2 points for ben" in table and "ben 2 points" in table
    assert "**ben** · 3 points" in await party.finish()
    assert "ben · **3 points**" in await party.command(party.ana, "stats", board="sips")


async def test_past_a_limit_sips_become_points_until_the_night_is_over(party):
    await party.command(party.ben, "me", limit=4)
    assert "**ben** · 3 sips\n" in await quick_game(party, party.ana, party.ben)
    end = await quick_game(party, party.ana, party.ben)
    assert "ben 1 sip + 1 point" in end and "takes **1 point**" in end
    assert "**ben** · 1 sip + 2 points · 4 sips + 2 points tonight" in end
    await party.wait(12 * 3600 + 1)
    assert "**ben** · 3 sips\n" in await quick_game(party, party.ana, party.ben)


async def test_preferences_are_kept_one_by_one_and_pings_can_be_off(party):
    await party.command(party.ben, "me", pings=False, limit=5)
    page = await party.command(party.ben, "me", limit=0)
    assert page.private and "`pings`: **off**" in page and "`limit`: **none**" in page
    await party.deal(party.ana, party.ben)
    await party.wait(60)
    assert not party.reminders


async def test_settings_need_manage_server_and_take_effect(party):
    assert "Manage Server" in await party.command(party.mod, "settings", idle=30)
    assert "90 s" in await party.command(party.admin, "settings")
    await party.command(party.admin, "settings", variant="diamond", pictures=False)
    assert "Cross the Bridge" in await party.command(party.admin, "settings", idle=30)
    table = await party.deal(party.ana, party.ben)
    assert "Cross the Bridge" in table and not table.has_picture and "🟨" in table
    await party.wait(30)
    assert "is skipped" in party.table


@pytest.mark.parametrize("key", VARIANTS)
async def test_with_another_unit_nothing_speaks_of_drinking(party, key):
    seen = [await party.command(party.admin, "settings", unit="push-ups")]
    await party.lobby(*[party.ana, party.ben][: VARIANTS[key].min_players], variant=key)
    seen.append(party.table)
    if "Deal" in party.table.labels:
        await party.press(party.ana, "Deal")
    while not re.search("💥", party.table.text):
        await party.play_on()
    seen.append(party.table)
    hit = party.members[re.search(r"\b(ana|ben)\b", party.table.headline)[1]]
    await party.command(party.ana, "stop")
    seen += [
        party.table,
        await party.press(party.ana, "Game log"),
        await party.command(party.ana, "rules", variant=key),
        await party.command(party.ana, "stats", board="sips", variant=key),
        await party.command(party.ana, "stats", player=hit, variant=key),
        await party.command(party.ana, "me", limit=3),
    ]
    for screen in seen:
        labels = [o["label"] for menu in screen.menus.values() for o in menu["options"]]
        words = " ".join([screen.text, *labels, *screen.labels]).lower()
        assert not re.search(r"\bsips?\b|drink|water", words)
        assert "push-up" in words or "ana starts" in words, "nobody has taken anything yet"


@pytest.mark.parametrize(
    ("typed", "one", "two"),
    [
        ("Sip", "1 sip", "2 sips"),
        ("push-up", "1 push-up", "2 push-ups"),
        ("shot", "1 shot", "2 shots"),
        ("beer", "1 beer", "2 beers"),
        ("penny", "1 penny", "2 pennies"),
        ("glass", "1 glass", "2 glasses"),
        ("cookie", "1 cookie", "2 cookies"),
        ("ml", "1 ml", "2 ml"),
        ("pennies", "1 penny", "2 pennies"),
        ("Kniebeugen", "1 Kniebeugen", "2 Kniebeugen"),
        ("cookies", "1 cookie", "2 cookies"),
        ("crunches", "1 crunch", "2 crunches"),
        (" star  jumps", "1 star jump", "2 star jumps"),
        ("penny/pennies", "1 penny", "2 pennies"),
        ("карма", "1 карма", "2 карма"),
    ],
)
def test_units_have_a_singular_and_a_plural(typed, one, two):
    assert [counted(ENGLISH, n, parse_unit(typed)) for n in (1, 2)] == [one, two]


async def test_a_unit_that_is_not_a_word_is_refused(party):
    for unit in ("@everyone", "**x**", "a.gg/x", "<@1>", "x" * 17, " ", "a/b/c", "'); --"):
        assert "A unit is a word" in await party.command(party.admin, "settings", unit=unit)
    assert "2 sips" in await party.command(party.admin, "settings")


@pytest.mark.parametrize(
    "nick",
    ["@everyone <@1>", "[a](https://b.example)", "**a** ||b|| `c`", "# discord.gg/x", "'; --"],
)
async def test_names_stay_text(party, nick):
    eve = party.member("eve", nick=nick)
    screens = [
        await quick_game(party, eve, party.ben),
        await party.command(party.ben, "stats"),
        await party.command(party.ben, "stats", player=eve),
    ]
    for screen in screens:
        assert nick[:6] in re.sub(r"\\|\u200b", "", screen.text)
        assert not re.search(r"@everyone|<@1>|://|\.gg/|\[a\]|\*\*a|\|\|b|`c`|^# ", screen.text)
        assert not screen.stored.ping_user_ids and not screen.stored.mention_everyone


async def test_forget_leaves_no_trace_and_opponents_keep_their_totals(party):
    ana, ben = party.ana, party.ben
    await party.command(ana, "me", dry=True)
    end = await quick_game(party, ana, ben)
    await party.deal(ana, ben, party.cy, cards="n")
    assert "still seated" in await party.command(ana, "forget")
    await party.more(ana, "Leave")
    asking = await party.command(ana, "forget")
    assert asking.private and asking.buttons[0]["style"] == 4
    await party.press(ana, "Join")
    assert "still seated" in await party.press(ana, "Erase", on=asking)
    await party.more(ana, "Leave")

    assert "erased" in await party.press(ana, "Erase", on=asking)
    await party.command(ben, "stop")
    assert await tables_holding(party.db, ana.id) == await tables_holding(party.db, "'ana'") == []
    assert "ben · **3 sips**" in await party.command(ben, "stats", board="sips")
    assert "Someone wins" in await party.press(ben, "Game log", on=end)


async def test_a_server_that_removes_the_bot_is_erased_after_thirty_days(party):
    await quick_game(party, party.ana, party.ben)
    await party.deal(party.ana, party.ben)
    party.env.backend.remove_guild(party.guild.id)
    await party.wait(20 * 86400)
    await party.restart()
    await party.wait(9.9 * 86400)
    assert await tables_holding(party.db, party.guild.id) == [
        "places",
        "games",
        "results",
        "penalties",
    ]
    await party.wait(0.2 * 86400)
    assert await tables_holding(party.db, party.guild.id) == []
    assert not await party.db.read("SELECT 1 FROM moves UNION SELECT 1 FROM players")


async def test_an_outage_or_a_return_erases_nothing(party):
    await quick_game(party, party.ana, party.ben)
    party.env.backend.emit("GUILD_DELETE", {"id": str(party.guild.id), "unavailable": True})
    await party.wait(31 * 86400)
    party.env.backend.emit("GUILD_DELETE", {"id": str(party.guild.id)})
    await party.wait(86400)
    await party.restart()
    await party.wait(31 * 86400)
    assert "ana · **1**" in await party.command(party.ana, "stats")


async def test_a_limit_counts_other_channels_and_an_old_log_keeps_its_words(party):
    await party.command(party.ben, "me", limit=3)
    first, second = party.channel, party.guild.create_text_channel("second")
    await party.deal(party.cy, party.ben, cards="Q")
    party.channel = second
    end = await quick_game(party, party.ana, party.ben)
    party.channel = first
    assert "2 points for ben" in await party.move("Flip")
    await party.command(party.cy, "stop")
    party.channel = second
    assert "point" not in await party.press(party.ben, "Game log", on=end)


async def test_points_for_me_has_no_undo_for_someone_who_had_them_already(party):
    await party.command(party.ana, "me", dry=True)
    await party.lobby(party.ana, party.ben)
    answer = await party.press(party.ana, "Points for me")
    assert "already" in answer and answer.labels == ["No more points"]
    assert "or points for ana" in party.table
    await party.press(party.ana, "No more points", on=answer)
    assert "points for ana" not in party.table
