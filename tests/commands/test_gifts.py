"""Give or Go and its menu of players, as a group plays it. Ben starts."""

import json

from bot.cli import main
from bot.rules.deck import Deck
from bot.ui.pictures import line
from tests.support.decks import seed_dealing


async def deal(party, *more, cards="nnnnn", **options):
    players = party.ana, party.ben, party.cy, *more
    return await party.deal(*players, variant="give_or_go", cards=cards, **options)


async def test_the_stake_grows_beside_the_odds_and_a_gift_names_both(party, tmp_path, capsys):
    table = await deal(party)
    foot, menu = table.foot, table.player_menu
    assert menu["disabled"] and menu["placeholder"].startswith("Give") and "Run" not in table.labels
    for choice in ("Give 1 now, or flip for 2", "Give 2 now, or flip for 4", "Give 4 now, or risk"):
        table = await party.move("Flip")
        assert f"% safe\n🎁 {choice}" in table and [*table.pickable] == ["ana", "cy"]
    await party.restart()
    table = await party.pick(party.ben, "ana", on=table)
    assert table.headline == "🎁 ben gives ana 4 sips" and table.on_turn == "cy"
    assert table.foot == foot and not table.pickable and "7 cards to go" in table
    assert "🎁 Give 1 now" in await party.command(party.cy, "flip")
    assert [*party.table.pickable] == ["ben"] and "Before: ana 4 sips" in party.table

    await party.finish()
    log, record = await party.verified(tmp_path)
    assert "🎁 ben gives ana **4 sips**" in log
    fields = json.loads(record.read_bytes())
    assert fields["log"][4]["move"] == {"kind": "give", "seat": 1, "target": 0}
    for target, why in ((2, "move 4 differs"), (1, "cannot be picked")):
        fields["log"][4]["move"]["target"] = target
        record.write_text(json.dumps(fields))
        assert main(["verify", str(record)]) == 1 and why in capsys.readouterr().err


async def test_a_hit_says_that_the_stake_is_lost(party):
    await deal(party, cards="nnK")
    table = await party.move("Flip", "Flip", "Flip")
    assert table.headline == "💥 3 sips for ben" and "The stake of 2 is lost" in table


async def test_a_pick_that_cannot_count_changes_nothing_and_says_why(party):
    await deal(party, party.dee)
    earlier = await party.move("Flip")
    offered = await party.move("Flip")
    await party.command(party.dee, "leave")
    table = party.table
    for who, name, on, why in [
        (party.ben, "ana", earlier, "from an earlier move"),
        (party.ben, "dee", offered, "has left the game"),
        (party.cy, "ana", table, "It's **ben**'s turn"),
        (party.mod, "ana", table, "not in this game"),
    ]:
        answer = await party.pick(who, name, on)
        assert answer.private and why in answer and party.table.text == table.text
    await party.more(party.ana, "Pause")
    assert not party.table.pickable and "paused" in await party.pick(party.ben, "ana", table)
    await party.press(party.ana, "Resume")
    given = await party.pick(party.ben, "ana", table)
    assert "from an earlier move" in await party.pick(party.ben, "cy", table)
    assert party.table.text == given.text and "Total: ana 2 sips\n" in given


async def test_a_gift_obeys_the_receivers_points_limit_and_unit(party):
    await party.command(party.admin, "settings", unit="push-ups")
    await party.command(party.ana, "me", limit=1)
    await party.command(party.ben, "me", dry=True)
    await deal(party)
    await party.move("Flip", "Flip")
    assert (await party.pick(party.ben, "ana")).headline.endswith("ana 1 push-up + 1 point")
    await party.move("Flip")
    assert (await party.pick(party.cy, "ben")).headline == "🎁 cy gives ben 1 point"


async def test_twenty_seats_with_guests_and_bots(party):
    crowd = [party.member(f"friend{n}", f"*{n}* Bartholomew Featherstone") for n in range(15)]
    await party.lobby(party.ana, variant="give_or_go")
    await party.command(party.ana, "join", guest="Sam")
    for friend in crowd:
        await party.press(friend, "Join")
    for _ in range(3):
        await party.more(party.ana, "Add a bot")
    party.next_seed = seed_dealing("nn")
    await party.press(party.ana, "Deal")
    table = await party.press(party.ana, "Flip")
    assert len(table.pickable) == 19 and "Sam" not in table.pickable
    assert {"ana", "*0* Bartholomew…", "Bot C"} <= {*table.pickable}
    assert (await party.pick(party.ana, "Bot C")).headline == "🎁 Sam gives Bot C 1 point"
    await party.press(crowd[0], "Flip")
    assert (await party.pick(crowd[0], "Sam")).headline.endswith("gives Sam 1 sip")


async def test_a_bot_gives_four_and_nobody_can_use_its_menu(party):
    party.next_seed = seed_dealing("nnnn")
    await party.lobby(party.ana, variant="give_or_go")
    await party.press(party.ana, "Deal")
    await party.move("Flip")
    await party.pick(party.ana, "The bot")
    for seconds in (2.5, 1.5, 1.5):
        await party.wait(seconds)
        assert party.table.on_turn == "The bot" and not party.table.pickable
    await party.wait(1.5)
    assert party.table.headline == "🎁 The bot gives ana 4 sips"


async def test_nobody_flips_or_gives_for_an_idle_player_who_holds_a_stake(party):
    await deal(party)
    await party.wait(31)
    assert "may flip for them" in party.table
    table = await party.press(party.cy, "Flip")
    assert "Give 1 now" in table and "may flip" not in table
    await party.wait(31)
    assert "It's **ben**'s turn" in await party.press(party.cy, "Flip")
    assert "It's **ben**'s turn" in await party.pick(party.cy, "ana")
    await party.wait(29)
    assert party.table.headline == "⏭️ ben is skipped" and "stake of 1 is lost" in party.table


async def test_on_a_clock_a_stake_buys_no_time(party):
    ends = (await deal(party, timer=10)).countdown
    await party.wait(6)
    assert (await party.move("Flip")).countdown == ends
    await party.wait(4)
    assert party.table.headline == "💥 2 sips for ben" and "stake of 1 is lost" in party.table


async def test_a_gift_settles_the_guesses(party):
    await deal(party, guesses=True)
    await party.press(party.cy, "1–2")
    await party.press(party.dee, "3+")
    await party.move("Flip", "Flip")
    assert "ben: 1–2 · Right: cy" in await party.pick(party.ben, "ana")


async def test_the_lobby_offers_giving_only_where_it_combines(party):
    def offered():
        return {option["label"] for option in party.table.menus["Change a house rule"]["options"]}

    await party.lobby(party.ana)
    plain = party.table
    await party.choose(party.ana, "Change a house rule", "Give or Go")
    assert "No giving" in offered() and "Restart: shuffle" not in offered()
    refusal = await party.choose(party.ana, "Change a house rule", "Restart: shuffle", plain)
    assert "do not combine" in refusal
    await party.choose(party.ana, "Game", "Solo Bridge")
    await party.choose(party.ana, "Change a house rule", "Restart: redeal")
    lobby = await party.choose(party.ana, "Game", "Across the Bridge")
    assert "Restart: redeal" in lobby and "Give or Go" not in {*offered(), *lobby.text.split(" · ")}
    rules = await party.command(party.ana, "rules", variant="give_or_go")
    assert "1, then 2, then 4 sips" in rules and "Run" not in rules


async def test_the_picture_shows_the_stake_and_then_the_gift(party):
    await deal(party)
    turned = Deck(seed_dealing("nnnnn")).gathered().cards[:2]
    await party.move("Flip", "Flip")
    assert party.picture == line.draw(line.LineScene(8, turned, stake=2))
    await party.pick(party.ben, "ana")
    assert party.picture == line.draw(line.LineScene(8, turned, given=2))
