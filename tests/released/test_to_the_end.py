"""What each release left running is played to its end, beginning with a button that it posted."""

import asyncio
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.support.stored import query
from tests.support.upgrading import Regulars, upgrade, winner

pytestmark = pytest.mark.long

HERE = Path(__file__).parent
# For each variant: the message, whose turn it was, and the button that they press.
LEFT = {
    "0.1.0": {
        "classic": ("line", "ben", "Flip"),
        "solo": ("solo", "ana", "Flip"),
        "speed": ("speed", "ben", "Flip"),
        "double_down": ("call", "ben", "Take 3"),
        "diamond": ("bot", None, None),  # It was the bot's turn.
        "royal_decree": ("duel", "ana", "Left"),
    },
    "0.2.0": {
        "classic": ("classic", "cy", "Run"),
        "solo": ("solo", "ana", "Flip"),
        "speed": ("speed", "ana", "Flip"),
        "double_down": ("double_down", "ben", "Red"),
        "diamond": ("diamond", "ana", "Left"),
        "royal_decree": ("royal_decree", "ben", "Left"),
    },
    "0.3.0": {
        "classic": ("classic", "cy", "Flip"),
        "solo": ("solo", "ana", "Flip"),
        "speed": ("speed", "ana", "Flip"),
        "double_down": ("double_down", "ben", "Take 3"),
        "diamond": ("diamond", "ana", "Right"),
        "royal_decree": ("royal_decree", "ana", "Left"),
    },
}
ELSEWHERE = 1  # A channel with no game in it.


class Upgraded(Regulars):
    """The people of one release, with today's bot."""

    @classmethod
    async def start(cls, stage, url, release):
        folder, cogs = (HERE, []) if release == "0.1.0" else (HERE / release, [HERE / release])
        posted = json.loads((folder / "posted.json").read_bytes())
        stage.discord.nicknames = {user: name for name, user in posted["users"].items()}
        stage.discord.declare(ELSEWHERE, guild_id=posted["server"])
        await upgrade(stage, url, folder, posted, *cogs)
        self = cls(stage, posted["users"])
        self.messages, self.url = posted["messages"], url
        return self

    async def press_as_posted(self, name, who, label):
        """Returns its channel, once that very press is stored."""
        posted = self.messages[name]
        if who:
            where = self.users[who], posted["message"], posted["controls"][label]
            sent = await self.stage.shown(self.discord.press(*where))
            stored = await self.stored(f"SELECT 1 FROM moves WHERE interaction_id = {sent.id}")
            assert stored, (name, sent.whispers)
        return posted["channel"]

    async def stored(self, sql):
        return await query(self.stage.folder, sql, self.url)


@pytest.mark.parametrize("release", LEFT)
async def test_every_variant_ends_and_is_counted(stage, config, release):
    people = await Upgraded.start(stage, config.database_url, release)
    wins = await people.board(ELSEWHERE, "wins")
    channels = [await people.press_as_posted(*press) for press in LEFT[release].values()]
    ends = await asyncio.gather(*map(people.play, channels))

    for variant, end in zip(LEFT[release], ends, strict=True):
        results = await people.stored(
            "SELECT variant, name, won, sips FROM results JOIN games ON id = game_id "
            f"WHERE message_id = {end.id} AND user_id IS NOT NULL"
        )
        assert {row[0] for row in results} == {variant}
        for _, name, won, sips in results:
            line = re.search(rf"(?m)^\S+ \*\*\W*{name}\*\*.*", end.text)[0]
            taken = re.findall(r"(\d+) (?:sip|point)", re.sub(r"[^·]* tonight", "", line))
            assert (won, sips) == (name == winner(end), sum(map(int, taken))), end
        assert "Fingerprint" in (await stage.press(people.host, end, "Game log")).whispers[0]
        # A game alone or against the bot is not on this board.
        wins += Counter([winner(end)] * (len(results) > 1))
    assert await people.board(ELSEWHERE, "wins") == wins


async def test_the_cup_ends_and_its_title_is_counted(stage, config):
    people = await Upgraded.start(stage, config.database_url, "0.3.0")
    await people.press_as_posted("heat", "gus", "Run")
    await people.press_as_posted("roll call", "cy", "Ready")
    end = await people.play(people.messages["bracket"]["channel"])
    champion = re.search(r"(\w+) wins the cup", end.text)[1]
    assert await people.board(ELSEWHERE, "cups") == Counter(["dee", champion])
