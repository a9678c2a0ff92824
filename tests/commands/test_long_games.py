"""The limit on a game's moves, and the log and record of a game that is far too long."""

import pytest

from bot.cli import main
from bot.ops.config import Config
from bot.rules.base import MAX_MOVES
from bot.rules.house_rules import Options
from bot.tables import lobby, seating, timeouts
from bot.tables.moves import MOVES_UNTIL_NO_JOINING
from bot.tables.seat import User
from tests.support.decks import VARIANTS, seed
from tests.support.marathon import store_marathon
from tests.support.party import open_party
from tests.support.tabletop import Tabletop


async def bring_to_the_table(party, moves):
    """A game in which the host has skipped, and a friend come and gone, for so many moves."""
    ana, ben, cy = (User(m.id, name) for name, m in list(party.members.items())[:3])
    where = {"place": party.guild.id, "channel": party.channel.id}
    top = Tabletop(VARIANTS["classic"], Options(), ana, now=party.env.now().timestamp(), **where)
    top.do(seating.join, ben)
    top.do(lobby.deal, ana, seed(1))
    while top.table.state.moves < min(moves, MOVES_UNTIL_NO_JOINING):
        top.do(seating.join, cy)
        top.do(seating.leave, cy)
    moderator = User(party.mod.id, "mod", moderator=True)
    while top.table.state.moves < moves:
        top.do(timeouts.skip, moderator)
    await top.save(party.db)
    await party.command(party.ana, "table")


def verified(party, log, folder, capsys):
    (folder / "game.json").write_bytes(party.attachment(log))
    status = main(["verify", str(folder / "game.json")])
    report = "".join(capsys.readouterr())
    assert status == 0, report
    return report


async def test_a_very_long_game_takes_nobody_new(party):
    await bring_to_the_table(party, MOVES_UNTIL_NO_JOINING)
    assert "too long" in await party.press(party.cy, "Join")
    assert "🏆" in await party.finish()


async def test_a_game_ends_at_the_limit_and_its_record_verifies(party, tmp_path, capsys):
    await bring_to_the_table(party, MAX_MOVES - 1)
    await party.command(party.mod, "skip")
    assert party.table.over and "too long" in party.table and "🏆" not in party.table
    log = await party.press(party.ana, "Game log")
    assert "no winner" in verified(party, log, tmp_path, capsys)


@pytest.mark.long
async def test_a_released_game_of_40000_moves_has_a_log_that_verifies(tmp_path, capsys):
    path = tmp_path / "bridge.db"
    game_id = store_marathon(path, 40_000)
    async with open_party(Config(database_path=path)) as party:
        await party.db.write(
            [("UPDATE games SET channel_id = ? WHERE id = ?", (party.channel.id, game_id))]
        )
        table = await party.command(party.ana, "stats")
        log = await party.send_id(party.ana, f"bridge:{game_id}:0:log", table)
        assert "Later" in log.labels
        assert "40,002 moves" in verified(party, log, tmp_path, capsys)
