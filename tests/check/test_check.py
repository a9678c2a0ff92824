"""`/bridge check`. Private chats and faults are in test_refusals.py."""

import re

import discord

from bot import __version__
from bot.ui.pictures import hero, line
from tests.support.mishaps import edits, move_where_the_bot_lacks
from tests.support.reading import card, opened


async def checked(party, answer="Yes"):
    sample = await party.command(party.admin, "check")
    await party.press(party.admin, "Flip", on=sample)
    await party.wait(10)
    await party.press(party.admin, answer, on=party.screen(sample))
    return party.screen(sample)


def steps(report):
    return dict(re.findall(r"^(?=(?:ok|FAIL|skip) +(.+?)(?: \d+ ms)?$)(\w+)", report.text, re.M))


async def test_it_shows_four_pictures_and_a_reminder_and_leaves_only_its_report(party):
    sample, seen, reminders = await party.command(party.admin, "check"), {}, []

    def look():
        screen = party.screen(sample)
        [file] = screen.stored.attachments
        picture = opened(party.env.backend.cdn.get(file["url"]))
        shown = card(picture, line.HERO_AT, line.HERO_HEIGHT, hero.SAFE_TILT)
        seen[re.search("should show `(.*)`", screen.text)[1]] = shown
        reminders.extend(party.reminders)

    look()
    await party.press(party.admin, "Flip", on=sample)
    for _ in range(10):
        look()
        await party.wait(1)
    assert len(seen) == 4 and list(seen) == list(seen.values())
    assert edits(party)[:2] == ["webhooks", "channels"] and f"<@{party.admin.id}>" in reminders[0]

    await party.press(party.admin, "Yes", on=(question := party.screen(sample)))
    await party.press(party.admin, "No", on=question)
    await party.wait(400)
    [report] = party.messages
    assert report.headline == "✅ Ready to play" and not (report.labels or report.has_picture)
    assert list(steps(report).values()) == ["ok"] * 9 and report.text.count("```") == 2
    assert len(re.findall(r"^ok .* \d+ ms$", report.text, re.M)) == 7
    for fact in ("permissions: none", f"bot {__version__}", discord.__version__, "SQLite 3"):
        assert fact in report
    assert not re.search(r"admin|Party|\d{8}", report.text)


async def test_a_picture_that_did_not_change_is_a_failure_with_a_remedy(party):
    report = await checked(party, "No")
    assert steps(report)["Picture changed"] == "FAIL" and "pictures:False" in report


async def test_left_alone_it_reports_within_a_minute(party):
    await party.command(party.admin, "check")
    await party.wait(59)
    [report] = party.messages
    assert "incomplete" in report.headline and not report.labels
    skipped = [step for step, mark in steps(report).items() if mark != "ok"]
    assert skipped == ["Press edit", "Picture changed"]


async def test_it_names_the_missing_permission(party):
    move_where_the_bot_lacks(party, "send_messages")
    report = await checked(party)
    assert "Missing permissions:\n  Send Messages\n" in report
    assert steps(report)["Permissions"] == "FAIL" and "failed" in report.headline
    assert steps(report)["Token ping"] == steps(report)["Ping deleted"] == "ok"


async def test_it_names_what_only_a_cup_needs_and_leaves_remedies_for_discord_to_wrap(party):
    move_where_the_bot_lacks(party, "create_public_threads")
    report = await checked(party)
    advice, block, _ = report.text.split("```")
    assert "Ready" in report.headline and "Cups: Allow Create Public Threads here" in advice
    assert "Missing for cups:\n  Create Public Threads\n" in block and "none" not in block
    assert max(map(len, block.splitlines())) <= 26


async def test_it_is_for_managers_once_a_minute_and_its_buttons_are_theirs(party):
    assert "Manage Server" in await party.command(party.mod, "check")
    sample = await party.command(party.admin, "check")
    assert "whoever started" in await party.press(party.ana, "Flip", on=sample)
    await party.wait(30)
    refusal = await party.command(party.admin, "check")
    assert refusal.private and "Try again in 30 s" in refusal
    await party.wait(31)
    assert "Flip" in (await party.command(party.admin, "check")).labels


async def test_it_disturbs_no_game(party):
    table = await party.deal(party.ana, party.ben, cards="n")
    stored = await party.db.read("SELECT * FROM games")
    await checked(party)
    assert party.screen(table).text == table.text
    assert await party.db.read("SELECT * FROM games") == stored
    assert "9 cards to go" in await party.press(party.ben, "Flip", on=table)


async def test_a_press_after_a_restart_clears_the_sample(party):
    sample = await party.command(party.admin, "check")
    await party.restart()
    assert "cut short" in await party.press(party.admin, "Flip", on=sample)
    assert not party.screen(sample).labels
