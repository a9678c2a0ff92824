"""A cup on the stand-in, and people who press whatever it asks of them."""

import asyncio
import re
from contextlib import suppress

from tests.support.standin.process import until


class Entrants:
    def __init__(self, discord, size, channel=1):
        self.discord, self.users, self.channel = discord, range(1, size + 1), channel
        self.absent = set()

    async def sign_up(self, **options):
        await self.discord.command(1, self.channel, "cup", **options)
        await until(lambda: self.bracket and not self.bracket.over)
        for user in self.users[1:]:
            await self.press(user, self.bracket, "Join")
        await until(lambda: f"{len(self.users)} of 64" in self.bracket)

    async def start(self):
        return await self.press(1, self.bracket, "Start")

    async def press(self, user, on, *labels):
        """A bot that is down gives no answer."""
        sent = await self.discord.press(user, on.id, on.button(*labels))
        with suppress(TimeoutError):
            await asyncio.wait_for(sent.answered.wait(), 3)
        return sent

    @property
    def screens(self):
        threads = (thread.channel_id for thread in self.discord.places.threads())
        return [
            each for channel in (self.channel, *threads) for each in self.discord.channel(channel)
        ]

    @property
    def bracket(self):
        ours = [each for each in self.discord.channel(self.channel) if "-# Cup · " in each]
        return ours[-1] if ours else None

    @property
    def roll_calls(self):
        return [screen for screen in self.screens if "Ready" in screen.labels]

    @property
    def pings(self):
        """Those that are no reminder, each as its message and its user."""
        messages = self.discord.messages
        kept = (ping for ping in messages.pings if ping.message_id in messages)
        return [(p.message_id, p.who) for p in kept if messages.screen(p.message_id).is_panel]

    async def step(self):
        """One press at each table that waits for one."""
        presses = []
        for screen in self.screens:
            if "Ready" in screen.labels:
                waited_for = map(int, re.findall(r"🔔 \*\*user(\d+)", screen.text))
                presses += [
                    (user, screen, "Ready") for user in waited_for if user not in self.absent
                ]
            elif screen.active:
                presses.append((screen.active, screen, "Run", "Flip", "Left"))
        await asyncio.gather(*(self.press(*each) for each in presses))
        await asyncio.sleep(0.11)  # No faster than a thumb.

    async def play(self, done=None):
        async with asyncio.timeout(240):
            while not (self.bracket.over or (done and done())):
                await self.step()
        return self.bracket
