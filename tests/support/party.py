"""A server of friends on SimCord, playing the real bot."""

import asyncio
from contextlib import asynccontextmanager
from functools import partialmethod
from itertools import count

import discord
import simcord
from simcord.actors import _component_interaction

from bot.cli import main
from bot.client import BridgeBot
from bot.ops.databases import open_database
from bot.tables.turns import DOUBLE_TAP_SECONDS
from tests.support.decks import VARIANTS, seed, seed_dealing
from tests.support.screen import Screen


class Env(simcord.Env):
    # When a task goes to sleep instead of ending, SimCord notices only after `idle`, or 50 ms.
    _settle_internal = partialmethod(simcord.Env._settle_internal, idle=0.002)
    settle = partialmethod(simcord.Env.settle, idle=0.002)


@asynccontextmanager
async def open_party(config):
    async with open_database(config) as db:
        party = Party(config, db)
        party.env = Env(party.new_bot(), settle_timeout=60)
        await party.env.start()
        try:
            await party.arrive()
            yield party
        finally:
            await party.env.shutdown()
        party.env.raise_errors()


class Party:
    def __init__(self, config, db):
        self.config, self.db = config, db
        self.next_seed = self.cogs_dir = None
        # How late every sleep of the bot's ends, as on a slow machine.
        self.lag = 0
        self._seeds = map(seed, count(1))

    def new_bot(self):
        async def sleep(seconds):
            await self.env.external_wait(asyncio.sleep(seconds + self.lag), reason="deadline")

        def new_seed():
            return self.next_seed or next(self._seeds)

        return BridgeBot(
            self.config, self.db, cogs_dir=self.cogs_dir, sleep=sleep, new_seed=new_seed
        )

    async def arrive(self):
        self.members = {}
        self.guild = self.env.create_guild("Party")
        self.channel = self.guild.create_text_channel("bridge")
        self.ana, self.ben, self.cy, self.dee = map(self.member, ("ana", "ben", "cy", "dee"))
        self.mod = self.member("mod", manage_messages=True)
        self.admin = self.member("admin", manage_guild=True)
        await self.env.settle()

    def member(self, name, nick=None, **permissions):
        roles = []
        if permissions:
            roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        member = self.guild.add_member(self.env.create_user(name), roles=roles, nick=nick)
        self.members[nick or name] = member
        return member

    def screen(self, message):
        channels = self.env.backend.messages.values()
        stored = next(channel[message.id] for channel in channels if message.id in channel)
        screen = Screen(stored.id, stored.components, stored.content, bool(stored.flags & 64))
        screen.stored = stored
        screen.assert_fits_discord()
        return screen

    @property
    def messages(self):
        """What everyone sees in the channel, oldest first."""
        return self.messages_in(self.channel)

    def messages_in(self, channel):
        screens = map(self.screen, self.env.backend.messages[channel.id].values())
        return [screen for screen in screens if not screen.private]

    @property
    def table(self):
        others = ("Period", "Leaderboard", "Play")
        return [s for s in self.messages if s.is_panel and not {*s.menus, *s.labels} & {*others}][
            -1
        ]

    @property
    def reminders(self):
        return [screen for screen in self.messages if not screen.is_panel]

    @property
    def active(self):
        """A name of over 16 characters is cut short."""
        shown = self.table.on_turn or ""
        cut = (who for name, who in self.members.items() if name.startswith(shown[:-1]))
        return next(cut, None) if shown.endswith("…") else self.members.get(shown)

    async def command(self, who, name, **options):
        return self._answer(await who.slash(self.channel, f"bridge {name}", **options))

    async def press(self, who, label, on=None):
        """Press a button as it was drawn on `on`, even if the message has changed since."""
        on = on or self.table
        return await self.send_id(who, on.button(label), on)

    async def more(self, who, label):
        """Press a button of the private panel."""
        return await self.press(who, label, on=await self.press(who, "More"))

    async def send_id(self, who, custom_id, on, values=None, *, hasty=False):
        """No faster than a thumb, and unless `hasty` only after a look at an ending."""
        looks = custom_id.endswith((":rematch", ":recap")) and not hasty
        await self.wait(DOUBLE_TAP_SECONDS if looks else 0.11)
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return self._answer(await _component_interaction(who, on.stored, data))

    async def choose(self, who, menu, label, on=None):
        on = on or self.table
        [value] = [o["value"] for o in on.menus[menu]["options"] if o["label"] == label]
        return await self.send_id(who, on.menus[menu]["custom_id"], on, [value])

    async def kick_by_menu(self, who, name, on=None):
        question = await self.choose(who, "Kick someone", name, await self.press(who, "More", on))
        return await self.press(who, "Remove", question)

    def _answer(self, result):
        """The last thing that the user was shown; None if the answer was silent."""
        assert result.acknowledged
        if result.followups:
            return self.screen(result.followups[-1])
        return None if result.deferred or not result.response else self.screen(result.response)

    async def wait(self, seconds):
        await self.env.advance_time(seconds + 0.001)  # Just past, whatever the rounding.

    async def restart(self, downtime=0):
        await self.env.bot.app.scheduler.close()
        await self.wait(downtime)
        await self.env.restart_bot(self.new_bot())
        await self.wait(0.1)  # For its tables to wake.

    async def lobby(self, host, *guests, **options):
        await self.command(host, "start", **options)
        for guest in guests:
            await self.press(guest, "Join")

    async def deal(self, *players, cards=None, **options):
        """Start a game. In a line game the second player goes first, and in a duel the first."""
        variant = VARIANTS.get(options.get("variant"), VARIANTS["classic"])
        if cards:
            self.next_seed = seed_dealing(cards, variant.duel)
        await self.lobby(*players, **options)
        if not variant.solo:
            await self.press(players[0], "Deal")
        self.next_seed = None
        return self.table

    async def move(self, *labels):
        for label in labels:
            await self.press(self.active, label)
        return self.table

    def attachment(self, screen):
        return self.env.backend.cdn.get(screen.stored.attachments[0]["url"])

    @property
    def picture(self):
        return self.attachment(self.table)

    async def play_on(self):
        """One move, whatever the game."""
        custom_id, values = self.table.way_on
        await self.send_id(self.active, custom_id, self.table, values)
        return self.table

    async def pick(self, who, name, on=None):
        """From the menu of players, as it was drawn on `on`."""
        on = on or self.table
        return await self.send_id(who, on.player_menu["custom_id"], on, [on.pickable[name]])

    async def verified(self, folder):
        """The game's log, and its record once the command line has replayed it."""
        log = await self.press(self.ana, "Game log")
        record = folder / "record.json"
        record.write_bytes(self.attachment(log))
        assert main(["verify", str(record)]) == 0
        return log, record

    async def finish(self):
        """Play on to the end screen."""
        while not (table := self.table).over:
            if not self.active:  # A bot's turn.
                await self.wait(1.5)
            else:
                await (self.move("Run") if "Run" in table.labels else self.play_on())
        return table
