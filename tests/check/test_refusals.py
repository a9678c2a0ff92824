"""`/bridge check` where Discord refuses something, with its rate limits on."""

import asyncio
import re

import pytest

from tests.support.standin.process import until
from tests.support.standin.server import Fault

pytestmark = pytest.mark.long


async def report_of(stage, channel, before_flip=lambda: None):
    """Presses Flip and Yes, if they are offered."""
    discord = stage.discord
    sent = await discord.command(1, channel, "check")

    def offering(label):
        ids = (key for key, m in discord.messages.items() if m["channel_id"] == str(channel))
        screens = map(discord.screen, (key for key in ids if key > sent.id))
        return next((s for s in screens if label in s.labels or "```" in s), None)

    for label in ("Flip", "Yes"):
        if label in (screen := await until(lambda label=label: offering(label))).labels:
            await stage.settle()
            if label == "Flip":
                before_flip()
            await discord.press(1, screen.id, screen.button(label))
    return await until(lambda: offering(None))


def unwrapped(*texts):
    return " ".join(" ".join(texts).split())


def failures(report):
    return re.findall(r"^FAIL (.+?) \d+ ms\n  (?:HTTP \d+, code (\d+))?", report.text, re.M)


async def test_in_every_kind_of_channel_it_takes_the_ways_that_games_take(stage):
    discord, kinds = stage.discord, ("text", "private_thread", "group_dm", "server_without_app")
    discord.rate_limits, discord.gateway.guilds = True, [2 << 22, 3 << 22]
    bot = await stage.bot()
    for channel, kind in enumerate(kinds, 1):
        discord.declare(channel, kind, guild_id=3 << 22 if channel == 2 else None)
    text, thread, *botless = await asyncio.gather(*(report_of(stage, n) for n in (1, 2, 3, 4)))
    assert "Ready" in text.headline and "ok   Bot ping" in text
    assert failures(thread) == [("Bot edit", "50001")]
    assert "private thread" in unwrapped(thread.text)
    for report in botless:
        assert "Ready" in report.headline and "ok   Token ping" in report
    for channel in (1, 2, 3, 4):
        assert len(discord.channel(channel)) == 1 and discord.pinged(channel) == [1]
    assert [status for status, _ in discord.refusals] == [403] and "user1" not in bot.log


@pytest.mark.parametrize("counted", [False, True])
async def test_a_rejected_picture_is_reported_and_the_rest_is_still_tried(stage, counted):
    await stage.bot()
    fault = Fault("POST /interactions/*", 400, code=50035, counts_as_answer=counted)
    report = await report_of(stage, 1, lambda: stage.discord.faults.append(fault))
    assert failures(report) == [("Press edit", "50035")] and "pictures:False" in report
    assert "ok   Token edit" in report and "ok   Picture changed" in report


async def test_a_sample_that_only_its_sender_sees_says_why(stage):
    await stage.bot()
    stage.discord.declare(1, "server_without_app", private_replies=True)
    sent = await stage.discord.command(1, 1, "check")
    await until(lambda: "Use External Apps" in unwrapped(*sent.whispers))
    assert failures(stage.opened_by(sent)) == [("Post a table", "")]


async def test_the_report_of_a_deleted_sample_comes_privately(stage):
    await stage.bot()
    sample = await stage.command(1, 1, "check")
    pressed = await stage.press(1, sample, "Flip")
    await stage.discord.delete_message(sample.id)
    await until(lambda: "code 10008" in "".join(pressed.whispers))
    assert not stage.discord.channel(1)


async def test_an_answer_that_comes_too_late_is_reported_by_the_bots_own_post(stage):
    await stage.bot()
    stage.discord.faults.append(Fault("POST /interactions/*", 404, code=10062))
    report = await report_of(stage, 1)
    assert failures(report) == [("Post a table", "10062")] and "too late" in unwrapped(report.text)


async def test_a_slow_reminder_is_still_deleted(stage):
    await stage.bot()
    stage.discord.declare(1, "group_dm")
    stage.discord.faults.append(Fault("POST /webhooks/*", delay=3.3))
    report = await report_of(stage, 1)
    assert [screen.id for screen in stage.discord.channel(1)] == [report.id]
