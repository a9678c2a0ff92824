"""The stand-in answers and refuses requests as Discord does."""

import pytest

from tests.support.standin.payloads import APP_ID, EPHEMERAL
from tests.support.standin.server import Fault

UNKNOWN_MESSAGE = (404, 10008)


async def started(discord, http, channel_id=1):
    sent = await discord.command(1, channel_id, "start")
    await http.answer(sent, 4, content="table")
    return sent


async def test_the_global_limit_binds_only_the_bots_token_and_only_when_on(discord, http):
    for _ in range(60):
        assert "id" in await http.post(1)
    discord.rate_limits, discord.limits.overall = True, (50, 1000)
    for channel_id in range(50):
        assert "id" in await http.post(channel_id)
    assert await http.post(50) == (429, 0) and http.body["global"]
    assert http.last.headers["X-RateLimit-Global"] == "true" and "Via" in http.last.headers
    assert "id" in await http.own("PATCH", await started(discord, http), content="new")
    assert (discord.global_429s, discord.channel_429s) == (1, 0)


async def test_each_channel_has_a_bucket(discord, http):
    discord.rate_limits = True
    for remaining in "43210":
        await http.post(1)
        assert http.last.headers["X-RateLimit-Remaining"] == remaining
    assert await http.post(1) == (429, 0) and not http.body["global"]
    assert "id" in await http.post(2) and discord.channel_429s == 1


async def test_each_token_and_the_command_sync_have_a_bucket(discord, http):
    discord.rate_limits, discord.limits.per_token = True, (2, 1000)
    sent, other = await started(discord, http), await started(discord, http)
    path = f"/applications/{APP_ID}/commands"
    for request in (lambda: http.own("GET", sent), lambda: http.send("PUT", path, [])):
        for remaining in "10":
            await request()
            assert http.last.ok and http.last.headers["X-RateLimit-Remaining"] == remaining
        assert await request() == (429, 0) and not http.body["global"]
    assert await http.follow_up(sent) == (429, 0) and "id" in await http.follow_up(other)
    assert await http.send("GET", path) == []


async def test_a_global_fault_shuts_out_the_bots_token(discord, http):
    discord.faults.append(Fault("*", 429, retry_after=160, is_global=True))
    assert (await started(discord, http)).shown_at
    assert await http.post(1) == (429, 0) and http.body["retry_after"] == 160
    assert await http.post(2) == (429, 0) and discord.global_429s == 2


async def test_tokens_expire_and_get_lost_but_are_not_forgotten(discord, http):
    old = await started(discord, http)
    for _ in range(6000):
        await discord.command(1, 2, "rules")
    assert "id" in await http.own("GET", old)
    discord.expire_tokens()
    new = await started(discord, http)
    assert await http.own("GET", old) == (401, 50027) and "id" in await http.own("GET", new)
    new.lost = True
    assert await http.own("GET", new) == (404, 10015)
    discord.lose_every_nth_token = 2
    pair = [await started(discord, http) for _ in range(2)]
    assert [await http.own("GET", sent) == (404, 10015) for sent in pair].count(True) == 1
    discord.token_life = 0
    assert await http.follow_up(new) == (401, 50027)


@pytest.mark.parametrize(("kind", "is_pressed"), [(4, False), (5, False), (6, True), (7, True)])
async def test_which_message_is_the_original(discord, http, kind, is_pressed):
    table = (await started(discord, http)).message_id
    press = await discord.press(2, table, "flip")
    await http.answer(press, kind)
    edited = await http.own("PATCH", press, content="edited")
    assert (int(edited["id"]) == table) == ("edited" in discord.screen(table)) == is_pressed


async def test_a_token_reaches_only_its_own_messages(discord, http):
    sent, other = await started(discord, http), await started(discord, http)
    extra = (await http.follow_up(sent, content="extra"))["id"]
    for method in ("GET", "PATCH", "DELETE"):
        assert await http.own(method, other, extra) == UNKNOWN_MESSAGE
    assert (await http.own("PATCH", sent, extra, content="new"))["content"] == "new"
    for which in (extra, "@original"):
        assert await http.own("DELETE", sent, which) is None
        assert await http.own("GET", sent, which) == UNKNOWN_MESSAGE


async def test_the_first_follow_up_after_thinking_is_an_edit(discord, http):
    sent = await discord.command(1, 1, "stats")
    await http.answer(sent, 5)
    await http.follow_up(sent, content="first", flags=EPHEMERAL)
    await http.follow_up(sent, content="second")
    assert [screen.text for screen in discord.channel(1)] == ["first", "second"]
    assert discord.channel(1)[0].id == sent.message_id


@pytest.mark.parametrize(
    ("kind", "refused", "capped"),
    [
        ("text", False, False),
        ("thread", False, False),
        ("bot_dm", False, False),
        ("private_thread", True, False),
        ("server_without_bot", True, False),
        ("server_without_app", True, True),
        ("dm", True, True),
        ("group_dm", True, True),
    ],
)
async def test_what_each_kind_of_channel_allows(discord, http, kind, refused, capped):
    discord.declare(1, kind)
    sent = await started(discord, http)
    assert (await http.post(1) == (403, 50001)) == refused
    assert (await http.edit(1, sent.message_id) == (403, 50001)) == refused
    replies = [await http.follow_up(sent) for _ in range(6)]
    assert [reply == (400, 40094) for reply in replies] == [False] * 5 + [capped]
    assert "id" in await http.own("PATCH", sent, content="new")


async def test_a_locked_or_archived_thread(discord, http):
    discord.declare(1, "thread")
    sent = await started(discord, http)
    await discord.update_thread(1, locked=True)
    assert await http.post(1) == await http.edit(1, sent.message_id) == (403, 160005)
    assert "id" in await http.own("PATCH", sent)
    await discord.update_thread(1, locked=False, archived=True, tokens_fail=True)
    assert await http.own("PATCH", sent) == await http.edit(1, sent.message_id) == (400, 50083)
    assert "id" in await http.post(1) and "id" in await http.edit(1, sent.message_id)


async def test_replies_can_be_forced_private(discord, http):
    discord.declare(1, private_replies=True)
    sent = await started(discord, http)
    assert http.body["interaction"]["response_message_ephemeral"]
    await http.follow_up(sent, content="more")
    assert sent.whispers == ["table", "more"] and not discord.channel(1)
    assert await http.edit(1, sent.message_id) == UNKNOWN_MESSAGE


async def test_the_portal_can_have_user_installs_off(discord, http):
    discord.user_installs, path = False, f"/applications/{APP_ID}/commands"
    assert await http.send("PUT", path, [{"integration_types": [0, 1]}]) == (400, 50035)
    assert await http.send("PUT", path, [{"integration_types": [0]}]) == discord.commands != []


async def test_only_new_messages_ping_and_only_whom_they_allow(discord, http):
    text = "<@1> <@2> @everyone"
    sent = await started(discord, http, 9)
    parts = [{"type": 10, "content": text}]
    await http.post(1, content=text)
    await http.post(2, components=parts, allowed_mentions={"users": [2]})
    await http.post(3, content=text, allowed_mentions={"parse": []})
    await http.own("PATCH", sent, content=text)
    assert [discord.pinged(n) for n in (1, 2, 3, 9)] == [[1, 2, "@everyone"], [2], [], []]
    await http.follow_up(sent, content=text)
    assert discord.pinged(9) == [1, 2]
