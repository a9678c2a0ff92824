"""What a friend who is half watching reads, sees and presses."""

import re

import pytest
import simcord

from bot.store.database import StorageError
from bot.ui.layouts import diamond, line
from tests.support.decks import VARIANTS
from tests.support.screen import TEXT
from tests.support.sweeps import quick_for

GAMBLE, DUEL = {"length": 3, "double_down": True}, {"variant": "diamond"}
ACROSS = "Flip Left Left Left Flip"


def lines_of_words(screen):
    return sum(any(map(str.isalnum, line)) for line in screen.text.splitlines())


@pytest.fixture
def scenes(monkeypatch):
    """What the pictures were asked to show. tests/ui checks that they show what they are asked."""
    asked = []
    for layout in (line, diamond):
        draw = layout.picture.draw
        monkeypatch.setattr(layout.picture, "draw", lambda s, draw=draw: asked.append(s) or draw(s))
    return asked


@pytest.mark.parametrize(
    ("options", "cards", "moves", "headline", "detail"),
    [
        ({}, "Kn", "Flip Flip", "✅ ana is safe", "Before: ben 3 sips"),
        ({}, "nn", "Flip Flip", "✅ ben: 2 safe cards", "8 cards to go"),
        ({}, "nnnnn", "Flip " * 5, "🔥 ben: 5 in a row!", "5 cards to go"),
        ({"length": 3}, "nn", "Flip Flip", "😬 One card to go!", "1 card to go"),
        ({"length": 3}, "nnQ", "Run", "💥 2 sips for ben", "💔 Bust on the last card!"),
        ({"length": 3, "restart": "shuffle"}, "nnQ", "Run", "💥 2 sips for ben", "💔 Bust on"),
        (GAMBLE, "nnQ", "Run", "💔 Bust on the last card!", "**2 sips**, or guess a colour"),
        ({"length": 3}, "nnJn", "Run Flip", "🏆 ana steals it in one flip!", "ben takes **1 sip**"),
        (GAMBLE, "K..r", "Flip Red", "💥 2 sips for ben", "🎲 Right colour: halved!"),
        (GAMBLE, "J..r", "Flip Red", "💥 1 sip for ben", "🎲 Right colour!"),
        (GAMBLE, "K..r", "Flip Black", "💥 6 sips for ben", "🎲 Wrong colour: doubled!"),
        (DUEL | {"crossings": 2}, "nn.n..n.n", ACROSS, "💥 5 sips for ben", "Match point for ana!"),
        (DUEL, "nn.n..n.n", ACROSS, "💥 5 sips for ben", "🌉 ana crosses!"),
        (DUEL | {"crossings": 1}, "nn.n..n", ACROSS[:-5], "😬 One card for the match!", "Row 5"),
        (DUEL, "nn.n..n.K", ACROSS, "💥 5 sips for ana", "💔 Bust on the last card!"),
    ],
)
async def test_each_moment_has_its_headline(party, options, cards, moves, headline, detail):
    await party.deal(party.ana, party.ben, cards=cards, **options)
    table = await party.move(*moves.split())
    assert table.headline == headline and detail in table


@pytest.mark.parametrize("key", quick_for(VARIANTS, "classic", "double_down"))
async def test_three_players_take_ten_lines_at_most_and_nobody_is_mentioned(party, key):
    players = [party.ana, party.ben, party.cy][: VARIANTS[key].room]
    table = await party.deal(*players, variant=key)
    places = {}
    while not table.over:
        assert lines_of_words(table) <= 10 and "<@" not in table
        for place, button in enumerate(p for p in table.parts if "custom_id" in p):
            _, _, step, action = button["custom_id"].split(":", 3)
            assert places.setdefault((action, table.rows[0][0]), place) == place
            assert (step == "0") == (action in ("join", "more"))
        table = await party.play_on()
    assert lines_of_words(table) <= 10


async def test_a_drink_stays_in_view_while_others_come_go_and_flip(party):
    await party.deal(party.ana, party.ben, party.cy, cards="Knnn")
    await party.move("Flip", "Flip", "Flip")
    for _ in range(2):
        await party.press(party.dee, "Join")
        await party.more(party.dee, "Leave")
    assert "Before: ben 3 sips" in await party.move("Flip")


async def test_more_offers_each_person_what_they_may_do(party):
    await party.deal(party.ana, party.ben)
    everyone = ["Move down", "How to play", "Points for me"]
    panel = await party.press(party.ana, "More")
    seated = ["Pause", *everyone, "Add a guest", "Leave"]
    assert panel.private and panel.labels == [*seated, "Skip ben", "Stop"]
    assert [option["label"] for option in panel.menus["Kick someone"]["options"]] == ["ben"]
    own = await party.press(party.ben, "More")
    assert own.labels == seated and not own.menus
    assert (await party.press(party.cy, "More")).labels == everyone
    assert "Only the host" in await party.press(party.ben, "Stop", on=panel)


async def test_a_paused_table_shows_the_drink_that_is_pending(party):
    await party.deal(party.ana, party.ben, variant="double_down", cards="K")
    await party.move("Flip")
    await party.more(party.ana, "Pause")
    assert re.search(r"`K.` · \*\*3 sips\*\*, or guess", party.table.text)
    assert party.table.labels == ["Resume", "Join", "More"]


async def test_the_lobby_states_every_rule_and_its_rules_page_follows_them(party):
    await party.lobby(party.ana, variant="speed", length=5)
    assert "30 s clock · 5-card bridge" in party.table
    page = await party.press(party.ben, "How to play")
    assert page.private and "5 face-down cards" in page and "30 s" in page


@pytest.mark.parametrize(
    ("key", "true", "untrue"),
    [
        ("solo", "starts again from its first card", "next player"),
        ("speed", "You have 30 s", "Run"),
        ("royal_decree", "**plus** 1, 2, 3 or 4", "rising to"),
        ("diamond", "1 sip on your first row, rising to 5 sips", "plus"),
        ("double_down", "whether the deck's top card is **Red** or **Black**", "clock"),
    ],
)
async def test_each_rules_page_is_true_of_its_variant(party, key, true, untrue):
    page = await party.command(party.ana, "rules", variant=key)
    assert true in page and untrue not in page


async def test_the_line_picture_follows_the_game(party, scenes):
    await party.deal(party.ana, party.ben, cards="nnKrnn", length=3, double_down=True)
    assert (scenes[-1].to_go, scenes[-1].turned) == (3, ())
    await party.move("Run")
    open_call = scenes[-1]
    assert (open_call.to_go, open_call.coming, open_call.ending) == (0, 3, None)
    assert f"`{open_call.turned[-1]}`" in party.table and open_call.turned[-1][0] == "K"
    await party.move("Red")
    called = scenes[-1]
    assert (called.to_go, called.added, called.coming, called.call_won) == (3, 3, 0, True)
    assert f"→ `{called.drawn}`" in party.table
    await party.move("Flip")
    assert (scenes[-1].to_go, scenes[-1].added, scenes[-1].drawn) == (2, 0, None)
    await party.finish()
    assert scenes[-1].ending == "crossed"


async def test_a_picture_is_drawn_once_and_shown_only_if_its_move_is_saved(
    party, scenes, monkeypatch, logged_errors
):
    before = await party.deal(party.ana, party.ben, cards="nK")

    async def failing_sync(statements, meanwhile):
        meanwhile()
        raise StorageError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(type(party.db), "write", staticmethod(failing_sync))
        assert "Sorry" in await party.press(party.ben, "Flip") and logged_errors.pop()
    await party.wait(6)
    assert party.table.text == before.text
    scenes.clear()
    party.env.bot.app.tables.settings.clear()
    await party.move("Flip", "Flip")
    assert [scene.to_go for scene in scenes] == [9, 11]


async def test_the_duel_picture_follows_the_game(party, scenes):
    await party.deal(party.ana, party.ben, variant="diamond", cards="n.K.....n")
    await party.move("Flip", "Right")
    hit = scenes[-1]
    assert (hit.hero[0], hit.hero_seat, hit.hero_row) == ("K", 0, 2)
    assert (hit.active, hit.open_places, hit.path, hit.replaced) == (1, (8,), (), (0, 2))
    await party.move("Flip")
    safe = scenes[-1]
    assert (safe.hero_seat, safe.hero_row, safe.path, safe.replaced) == (
        1,
        1,
        ((8, safe.hero),),
        (),
    )


async def test_on_a_clock_an_open_call_on_the_last_card_is_no_win(party):
    await party.deal(party.ana, party.ben, cards="nnQ", length=3, double_down=True, timer=30)
    assert "🧍❔❔🏁" in await party.move("Flip", "Flip", "Flip")


async def test_a_new_server_is_greeted_once_with_a_way_to_play(party):
    async def invited():
        payload = simcord.backend.serializers.guild_create_payload(party.env.backend, stored)
        payload.pop("unavailable", None)
        party.env.backend.emit("GUILD_DELETE", {"id": str(party.guild.id)})
        party.env.backend.emit("GUILD_CREATE", payload)
        await party.env.settle()

    party.guild = party.env.create_guild("New")
    await party.env.settle()
    party.channel, ana = (
        party.guild.create_text_channel("general"),
        party.guild.add_member(party.ana.user),
    )
    stored = party.env.backend.guilds[party.guild.id]
    await invited()
    await invited()
    [hello] = party.messages
    assert hello.labels == ["Play", "How to play"]
    assert "face-down cards" in await party.press(ana, "How to play", on=hello)
    assert "Deal" in (await party.press(ana, "Play", on=hello)).labels
    assert party.messages[0].text == hello.text

    ben = party.guild.add_member(party.ben.user)
    await party.press(ben, "Join")
    await party.press(ana, "Deal")
    await party.command(ana, "stop")
    lobby = await party.press(ben, "Play", on=hello)
    assert "**ben** (host)" in lobby and "ana" not in lobby


@pytest.mark.parametrize("key", VARIANTS)
async def test_the_rules_tell_of_seats_and_a_dealer_only_where_there_are_any(party, key):
    page = await party.command(party.ana, "rules", variant=key)
    rulings = await party.press(party.ana, "House rules", on=page)
    assert ("two turns in a row" in page) == (key != "solo")
    assert ("dealer" in rulings) == (key not in ("solo", "diamond", "royal_decree"))
    assert ("The turn passes" in page) == (key == "speed")


async def test_each_restart_is_described_and_the_bridge_says_why_it_won(party):
    await party.lobby(party.ana, party.ben, length=20)
    about = {
        o["label"]: o.get("description")
        for o in party.table.menus["Change a house rule"]["options"]
    }
    assert "shuffled" in about["Restart: shuffle"] and "replaced" in about["Restart: redeal"]
    await party.choose(party.ana, "Change a house rule", "Restart: redeal")
    assert "The turn passes" in await party.press(party.ana, "How to play")
    await party.press(party.ana, "Deal")
    end = await party.finish()
    assert "The bridge wins" in end.headline and "nobody could cross it" in end


@pytest.mark.parametrize("key", ["double_down", "diamond", "speed"])
async def test_from_the_moves_down_nothing_changes_with_a_guess_a_pause_or_a_newcomer(party, key):
    options = {} if key == "speed" else {"guesses": True}
    first = await party.deal(party.ana, party.ben, variant=key, cards="K", **options)
    assert all(kind != TEXT for kind, _ in first.foot)
    for label in ("1–2", "Join", "Flip", "More"):
        if label in party.table.labels:
            await party.press(party.active if label == "Flip" else party.cy, label)
            await party.wait(2)
        assert party.table.foot == first.foot
    await party.more(party.ana, "Pause")
    assert party.table.foot == first.foot and "Resume" in party.table.labels


@pytest.mark.parametrize(
    ("key", "told"), [("classic", "🃏 ben starts"), ("diamond", "The cards decide who starts")]
)
async def test_the_lobby_says_who_starts(party, key, told):
    await party.lobby(party.ana, variant=key)
    assert "starts" not in party.table
    assert told in await party.press(party.ben, "Join")


async def test_the_title_keeps_the_house_rules_from_game_to_game(party):
    await party.deal(party.ana, party.ben, cards="nnn", length=3, restart="shuffle", timer=45)
    title = party.table.text.splitlines()[0]
    await party.finish()
    await party.press(party.ana, "Next game")
    assert title.count(" · ") == 3 and f"{title} · game 2\n" in await party.press(party.ana, "Deal")


async def test_giving_up_solo_is_no_leaving_and_counts_no_attempt_that_never_began(party):
    await party.deal(party.ana, variant="solo")
    question = await party.more(party.ana, "Give up")
    assert question.text == "**Give up? This game ends, and cannot be resumed.**"
    await party.press(party.ana, "Give up", on=question)
    assert party.table.text.endswith("Given up. The bridge takes this one\n▫️ **ana**")
    assert "leaves" not in await party.press(party.ana, "Game log")


async def test_a_duel_in_text_has_each_mark_beside_its_own_first_row(party):
    await party.command(party.admin, "settings", pictures=False)
    rows = (await party.deal(party.ana, party.ben, **DUEL)).text.splitlines()[1:6]
    assert rows[0].startswith("🔵 `1`") and rows[4].endswith("`1` 🟠")


async def test_a_duel_that_is_over_too_soon_to_count_is_on_no_card(party):
    await party.deal(party.ana, party.ben, cards="K", **DUEL)
    await party.move("Flip")
    await party.command(party.ana, "leave")
    assert "too soon to count" in party.table
    assert "No games to show" in await party.command(party.ben, "stats", player=party.ana)
    assert "up to 1 sip each" in await party.press(party.ana, "Next game")
