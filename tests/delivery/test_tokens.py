"""Drawing through interaction tokens, with the bot's own to fall back on and without."""

import pytest

from tests.support.mishaps import cut_off, edits, live_games, move_where_the_bot_lacks

TOKEN_SECONDS = 900


@pytest.fixture
def shut_out(party):
    """Only tokens can draw."""
    move_where_the_bot_lacks(party, "view_channel")
    cut_off(party, 403, 50001, ["/channels/*"])


async def stored_tokens(party):
    stored = await party.db.read("SELECT json_extract(messages, '$.token.secret') FROM games")
    return [token for (token,) in stored if token]


async def test_a_time_out_is_drawn_through_the_newest_presss_token(party):
    await party.deal(party.ana, party.ben, variant="speed", cards="n")
    await party.move("Flip")
    newest = party.env.http_requests[-1].path.split("/")[3]
    await party.wait(30)
    warning, edit = [request for request in party.env.http_requests if request.method == "PATCH"]
    assert "Time's up" in party.table and edit.path.endswith(f"/{newest}/messages/@original")
    assert warning.path == edit.path


async def test_the_token_outlives_a_restart_but_not_the_game(party, shut_out):
    await party.deal(party.ana, party.ben, variant="speed")
    await party.restart(downtime=60)
    await party.wait(30)
    assert "Time's up" in party.table and await stored_tokens(party)
    await party.finish()
    assert not await stored_tokens(party)


async def test_once_the_token_has_expired_the_bots_own_draws(party):
    await party.command(party.admin, "settings", idle=600)
    await party.deal(party.ana, party.ben, party.cy)
    await party.wait(600)
    assert party.active is party.cy and set(edits(party)) == {"webhooks"}
    await party.wait(600)
    assert party.active is party.ana and edits(party)[-1] == "channels"


async def test_an_unknown_token_gives_way_to_the_one_before_and_is_left_alone(party, shut_out):
    await party.deal(party.ana, party.ben, party.cy, variant="speed", cards="n")
    await party.move("Flip")
    unknown = party.env.http_requests[-1].path.split("/")[3]
    cut_off(party, 404, 10015, [f"/webhooks/*/{unknown}*"])
    await party.wait(30)
    assert party.active is party.cy
    since = len(party.env.http_requests)
    await party.wait(30)
    assert party.active is party.ana
    assert not [r for r in party.env.http_requests[since:] if unknown in r.path]


async def test_when_no_token_is_known_the_bots_own_draws_on_time(party):
    await party.deal(party.ana, party.ben, variant="speed")
    cut_off(party, 404, 10015, ["/webhooks/*"])
    await party.wait(30)
    assert "Time's up" in party.table


@pytest.mark.parametrize(("who", "label"), [("ben", "Flip"), ("cy", "Flip"), ("cy", "More")])
async def test_with_no_way_to_draw_nobody_pays_and_any_press_catches_up(
    party, shut_out, who, label
):
    await party.deal(party.ana, party.ben, variant="speed", cards="n")
    await party.restart(downtime=TOKEN_SECONDS)
    await party.wait(600)
    await party.press(party.members[who], label)
    assert f"<t:{party.env.now().timestamp() + 30:.0f}:R>" in party.table
    assert party.active is party.ben and "sip" not in party.table
    await party.wait(30)
    assert "Time's up" in party.table


async def lobby(party):
    await party.lobby(party.ana, party.ben)


async def solo(party):
    await party.deal(party.ana, variant="solo")


async def pause(party):
    await party.deal(party.ana, party.ben)
    await party.wait(80)
    await party.more(party.ana, "Pause")


async def long_idle(party):
    await party.command(party.admin, "settings", idle=600)
    await party.deal(party.ana, party.ben)


@pytest.mark.parametrize("begin", [lobby, solo, pause, long_idle])
async def test_a_table_left_alone_shows_its_end_while_the_token_lasts(party, shut_out, begin):
    await begin(party)
    await party.wait(590)
    assert await live_games(party) == 1
    await party.wait(TOKEN_SECONDS - 590)
    assert await live_games(party) == 0 and not {"Flip", "Deal", "Resume"} & {*party.table.labels}
    assert set(edits(party)) == {"webhooks"}


async def test_a_game_played_by_commands_alone_outlasts_any_one_token(party, shut_out):
    await party.command(party.admin, "settings", idle=600)
    await party.deal(party.ana, party.ben, cards="nnnnnn")
    for left in range(9, 3, -1):
        await party.wait(230)
        await party.command(party.ben, "flip")
        assert f"{left} cards to go" in party.table
    assert sum("Flip" in screen.labels for screen in party.messages) == 1
    await party.wait(600)
    assert party.active is party.ana


async def test_losing_access_to_post_after_the_token_expired_does_not_end_the_game(party):
    await party.command(party.admin, "settings", idle=600)
    await party.deal(party.ana, party.ben, party.cy)
    await party.wait(1200)
    party.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await party.wait(300)
    assert party.active is party.ana and await live_games(party) == 1


async def test_a_move_down_that_is_refused_leaves_the_table_running_in_place(party, shut_out):
    before = await party.deal(party.ana, party.ben, variant="speed")
    party.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    party.env.inject_error("POST", "/webhooks/*", status=400, code=40094, times=None)
    await party.ana.slash(party.channel, "bridge table")
    await party.wait(32)
    assert party.table.id == before.id and "Time's up" in party.table


async def test_a_game_that_ends_before_its_table_wakes_is_left_in_peace(party, shut_out):
    table = await party.deal(party.ana, party.ben, length=3, cards="nnn")
    with party.env._bot_scope():
        party.env.bot.dispatch("disconnect")
    await party.wait(60)
    assert (await party.move("Run")).over and party.table.id == table.id
    since = len(party.env.http_requests)
    with party.env._bot_scope():
        party.env.bot.dispatch("resumed")
    await party.wait(3600)
    assert not party.env.http_requests[since:]
