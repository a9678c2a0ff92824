"""A cup on SimCord, as its players find their way through it. It goes by ids, for any language."""

import re

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.screen import actions

MOVES = ("run", "flip", "left", "take", "move", "aim")


class Cup:
    def __init__(self, party, entrants=0, name="p{}"):
        self.party, self.channel = party, party.channel
        self.people = [party.member(f"p{n}", name.format(n)) for n in range(1, entrants + 1)]
        self.host = self.people[0] if self.people else party.ana

    async def sign_up(self, **options):
        await self.party.command(self.host, "cup", **options)
        for person in self.people[1:]:
            await self.press(person, "join")
        return self.bracket

    async def begin(self, guests=(), sponsor=None, **options):
        await self.sign_up(**options)
        for guest in guests:
            await self.party.command(sponsor or self.host, "join", guest=guest)
        await self.press(self.host, "start_cup")
        return await self.settled()

    async def settled(self):
        """The bracket, once a crowd's requests have gone out at the bot's own pace."""
        for _ in range(100):
            requests = len(self.party.env.http_requests)
            await self.party.wait(0.3)
            if len(self.party.env.http_requests) == requests:
                break
        return self.bracket

    def forbid_threads(self, permission="create_public_threads"):
        backend, denied = self.party.env.backend, discord.Permissions(**{permission: True}).value
        for_the_bot = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, allow=0, deny=denied)
        backend.set_overwrite(self.channel.id, for_the_bot)

    def make_moderator(self, who):
        party, powers = self.party, discord.Permissions(manage_messages=True)
        role = party.guild.create_role("Mods", permissions=powers)
        party.env.backend.add_member_role(party.guild.id, who.id, role.id)

    async def press(self, who, action, on=None, pick=None):
        on = on or self.bracket
        return await self.party.send_id(who, actions(on)[action], on, [pick] if pick else None)

    async def more(self, who, action, on=None):
        return await self.press(who, action, await self.press(who, "more", on))

    @property
    def bracket(self):
        """A cup's id is an interaction's, and a heat's is lower than any."""
        return [s for s in self.party.messages_in(self.channel) if game_id(s) >= 2**59][-1]

    @property
    def over(self):
        return "rematch" in actions(self.bracket)

    @property
    def threads(self):
        threads = self.party.env.backend.channels.values()
        return [thread for thread in threads if thread.parent_id == self.channel.id]

    @property
    def open_threads(self):
        return [thread for thread in self.threads if not thread.thread_metadata.archived]

    @property
    def heat_tables(self):
        """Oldest first. One that was never dealt may have no button but a link."""
        screens = (s for c in (*self.threads, self.channel) for s in self.party.messages_in(c))
        heats = (s for s in screens if game_id(s) < 2**59 and s.is_panel and s.buttons)
        return sorted(heats, key=lambda screen: screen.id)

    @property
    def heats(self):
        """The tables that are being called or played."""
        return [table for table in self.heat_tables if "more" in actions(table)]

    def called(self, heat):
        """Those whom a roll call mentions."""
        by_id = {member.id: member for member in self.party.members.values()}
        return [by_id[int(found)] for found in re.findall(r"<@(\d+)>", heat.text)]

    async def ready(self, heat, who=None):
        for person in self.called(heat) if who is None else who:
            await self.press(person, "ready", heat)
        return self.party.screen(heat)

    async def play(self, heat, most_moves=9999):
        """From its roll call to its end screen, which it returns."""
        if "ready" in actions(heat):
            await self.ready(heat)
        while "more" in actions(table := self.party.screen(heat)) and most_moves:
            most_moves -= 1
            lit = {button["custom_id"].split(":")[3] for button in table.buttons} | {"aim"}
            move = next(move for move in MOVES if move in lit)
            stored = await self.party.env.bot.app.tables.get(game_id(table))
            who = next(m for m in self.party.members.values() if m.id == stored.active.user_id)
            await self.press(who, move, table, move == "aim" and min(table.pickable.values()))
            if self.party.screen(heat).text == table.text:  # One phone plays two seats in a row.
                await self.party.wait(1.2)
        await self.settled()
        return table

    async def play_round(self):
        return [await self.play(heat) for heat in self.heats]

    async def finish(self):
        while not self.over:
            assert await self.play_round(), self.bracket
        return self.bracket


def game_id(screen):
    return max((int(custom_id.split(":")[1]) for custom_id in actions(screen).values()), default=0)


def winner_of(end):
    return re.search(r"(\w+) (goes on|wins the cup)", end.text)[1]
