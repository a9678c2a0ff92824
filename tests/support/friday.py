"""`/bridge party` on SimCord, as its players see it. It goes by ids, for any language."""

from tests.support.cups import game_id
from tests.support.screen import actions

MOVES = ("run", "flip", "left", "take", "move", "aim")
GAMES = ("classic", "speed", "double_down", "give_or_go", "kings", "bus")


class Friday:
    def __init__(self, party, people=None):
        self.party = party
        self.people = people or [party.ana, party.ben, party.cy]
        self.host = self.people[0]

    async def open(self, only=None, **options):
        await self.party.command(self.host, "party", **options)
        for person in self.people[1:]:
            await self.press(person, "join")
        if only:
            await self.leave_out(self.host, *(key for key in GAMES if key not in only))
        return self.last

    async def begin(self, guests=(), bots=0, **options):
        await self.open(**options)
        for guest in guests:
            await self.party.command(self.host, "join", guest=guest)
        for _ in range(bots):
            await self.more(self.host, "add_party_bot")
        await self.press(self.host, "start_party")
        return self.last

    async def leave_out(self, who, *keys):
        return await self.party.send_id(who, actions(self.last)["leave_out"], self.last, [*keys])

    async def press(self, who, action, on=None, pick=None):
        on = on or self.last
        return await self.party.send_id(who, actions(on)[action], on, [pick] if pick else None)

    async def more(self, who, action, on=None):
        return await self.press(who, action, await self.press(who, "more", on))

    async def host_presses(self, action):
        """After a look at the break."""
        await self.party.wait(1.2)
        await self.press(self.host, action)
        return self.last

    async def agree(self, who, question, which=0):
        return await self.party.send_id(who, question.buttons[which]["custom_id"], question)

    @property
    def panels(self):
        return [screen for screen in self.party.messages if screen.is_panel and game_id(screen)]

    @property
    def last(self):
        """At the bottom of the channel."""
        return self.panels[-1]

    @property
    def tables(self):
        """A round's id is lower than any interaction's."""
        return [screen for screen in self.panels if game_id(screen) < 2**59]

    @property
    def playing(self):
        return game_id(self.last) < 2**59 and "more" in actions(self.last)

    @property
    def over(self):
        return "rematch" in actions(self.last)

    @property
    def in_a_break(self):
        return "go_on" in actions(self.last)

    async def on_turn(self):
        """Whose phone it is. None for a bot."""
        stored = await self.party.env.bot.app.tables.get(game_id(self.last))
        return next((m for m in self.party.members.values() if m.id == stored.active.user_id), None)

    async def move(self, pace=1.3, asleep=()):
        await self.party.wait(pace)
        if self.playing and (who := await self.on_turn()) not in (None, *asleep):
            table = self.last
            lit = {button["custom_id"].split(":")[3] for button in table.buttons} | {"aim"}
            move = next(move for move in MOVES if move in lit)
            await self.press(who, move, table, move == "aim" and min(table.pickable.values()))

    async def play_round(self, pace=1.3, asleep=()):
        """Returns what follows it."""
        while self.playing:
            await self.move(5 if await self.on_turn() in asleep else pace, asleep)
        return self.last

    async def sit_out_the_break(self):
        while self.in_a_break:
            await self.party.wait(5)
        return self.last

    async def to_the_final(self):
        await self.play_round()
        await self.host_presses("final_now")
        return await self.sit_out_the_break()

    async def finish(self, pace=1.3, asleep=()):
        while not self.over:
            assert self.playing or self.in_a_break, self.last
            await self.play_round(pace, asleep)
            await self.sit_out_the_break()
        return self.last
