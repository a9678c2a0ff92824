"""Whole cups with random departures of every kind. All their screens tell the same story."""

import re
from random import Random

import pytest

from tests.support.cups import Cup, game_id
from tests.support.screen import actions
from tests.support.sweeps import quick_for

NAME = r"(?:p\d|Sam|Kit|Guest)"
QUICK, LONG = 6, 60


class Evening:
    """It knows only what people did and what they were shown."""

    def __init__(self, party, seed):
        self.party, self.random = party, Random(seed)
        self.cup = Cup(party, self.random.randint(4, 9))
        self.sponsor, self.guests = self.cup.people[-1], []
        # Why each is out, as the bracket must say it, and who are barred.
        self.out, self.barred = {}, set()
        # What the question before the latest deed said would come of it.
        self.promised = ""

    async def begin(self):
        cup, random = self.cup, self.random
        if random.random() < 0.3:
            cup.forbid_threads()
        await cup.sign_up(**random.choice([{"length": 3}, {"variant": "diamond"}]))
        self.guests = ["Sam", "Kit"][: random.choice([0, 0, 1, 2])]
        for guest in self.guests:
            await self.party.command(self.sponsor, "join", guest=guest)
        await cup.press(cup.host, "start_cup")

    async def step(self):
        deeds = [self.play, self.leave, self.kick, self.dawdle, self.stop, self.party.restart]
        self.promised = ""
        await self.random.choices(deeds, [12, 3, 3, 3, 0.7, 0.3])[0]()

    async def play(self):
        if not self.cup.heats:
            return
        heat = self.random.choice(self.cup.heats)
        if "ready" in actions(heat):
            there = [each for each in self.cup.called(heat) if self.random.random() < 0.85]
            await self.cup.ready(heat, there)
        else:
            await self.cup.play(heat, most_moves=self.random.choice([2, 99]))

    async def dawdle(self):
        await self.party.wait(self.random.choice([61, 91, 182]))

    async def leave(self):
        who, on = self.random.choice(self.cup.people), self.anywhere()
        going = self.on_their_phone(who) & await self.still_in()
        panel = await self.cup.press(who, "more", on)
        if "leave" in actions(panel) and self.random.random() < 0.7:
            await self.agree(who, await self.cup.press(who, "leave", panel))
        else:
            await self.party.command(who, "leave")
        self.out |= dict.fromkeys(going, "left")

    async def kick(self):
        """By the host if that is still the first, and else by a moderator."""
        by, target = self.party.mod, self.random.choice(self.cup.people[1:])
        if "Stop" in (await self.cup.press(self.cup.host, "more")).labels:
            by = self.cup.host
        still_in = await self.still_in()
        menu = (await self.cup.press(by, "more", on := self.anywhere())).menus.get("Kick someone")
        if menu and self.random.random() < 0.7:
            name = self.random.choice(menu["options"])["label"]
            assert name in still_in
            panel = await self.cup.press(by, "more", on)
            await self.agree(by, await self.party.choose(by, "Kick someone", name, panel))
        else:
            name = target.name
            await self.party.command(by, "kick", player=target)
        going = self.on_their_phone(self.party.members[name]) if name not in self.guests else ()
        self.out |= dict.fromkeys(still_in.intersection(going), "left")
        self.out |= {name: "removed"} if name in still_in or name in self.out else {}
        self.barred.add(name)

    async def stop(self):
        mod = self.party.mod
        await self.agree(mod, await self.cup.more(mod, "ask_stop", self.anywhere()))

    async def agree(self, who, question):
        self.promised = question.text
        receipt = await self.party.send_id(who, question.buttons[0]["custom_id"], question)
        assert not receipt.labels and "Go to the" in receipt and len(receipt.text.split("\n")) > 1

    def anywhere(self):
        return self.random.choice([self.cup.bracket, *self.cup.heats])

    def on_their_phone(self, who):
        return {who.name, *(self.guests if who is self.sponsor else ())}

    async def rounds(self):
        """Each heat's line, by round and by heat. A barred guest has lost their name."""
        found, page = {}, await self.cup.press(self.party.ana, "bracket")
        while True:
            lines = re.findall(r"(?m)^(\S+) \[?(Heat \d+|Final)\S*: (.*)", page.text)
            found[page.headline] = {label: (mark, words) for mark, label, words in lines}
            if "Previous" not in page.labels:
                return dict(reversed(found.items()))
            page = await self.party.press(self.party.ana, "Previous", page)

    async def still_in(self):
        *_, latest = (await self.rounds()).values()
        going_on = (
            re.findall(r"\*\*(\w+)", words) if mark == "✅" else unmarked(words)
            for mark, words in latest.values()
            if mark in ("✅", "🕒", "🔔", "▶️")
        )
        return {name for names in going_on for name in names}

    def shown(self, name):
        nameless = name in self.guests and self.barred & {name, self.sponsor.name}
        return "Guest" if nameless else name

    async def check(self):
        rounds = await self.rounds()
        everything = "\n".join(words for each in rounds.values() for _, words in each.values())
        for name, why in self.out.items():
            assert re.search(rf"{self.shown(name)}(\*\*)? \({why}\)", everything), (name, why)
        no_shows = set(re.findall(rf"({NAME}) \(no-show\)", everything)) - {"Guest"}
        self.out |= dict.fromkeys(no_shows, "no-show")
        assert not self.out.keys() & await self.still_in()

        tables = {heat_name(each): each for each in self.cup.heat_tables}
        for round_, heats in rounds.items():
            for label, (mark, words) in heats.items():
                table = tables.get((round_, label))
                assert table or mark not in ("🔔", "▶️")
                if table:
                    await self.check_heat(table, mark, words, round_ == [*rounds][-1])
        for name in re.findall(r"(\w+) goes on to", self.promised):
            assert f"**{name}**" in everything and name in await self.still_in()
        verdict = re.search(r"\w+ wins the cup", self.promised)
        assert not verdict or verdict[0] in self.cup.bracket.headline
        if "no champion" in self.promised:
            assert self.cup.over and "wins the cup" not in self.cup.bracket
        assert verdict or "no champion" in self.promised or not (self.promised and self.cup.over)

    async def check_heat(self, table, mark, words, in_the_latest_round):
        live = "more" in actions(table)
        assert live == (mark in ("🔔", "▶️")) and (mark == "🔔") == ("ready" in actions(table))
        if live:
            stored = await self.party.env.bot.app.tables.get(game_id(table))
            playing = set(unmarked(words)) - set(re.findall(r"(\w+) \(away\)", words))
            assert {seat.name for seat in stored.present} == playing
            for name in self.out.keys() - {*self.guests, self.sponsor.name}:
                button = table.buttons[-1 if mark == "🔔" else 0]["custom_id"]
                answer = await self.party.send_id(self.party.members[name], button, table)
                assert answer.private and not answer.labels
        elif in_the_latest_round or mark != "🚪":
            said = re.findall(rf"({NAME}) (?:goes on|wins the cup)", table.text)
            winner = re.findall(r"\*\*(\w+)", words) if mark == "✅" else []
            assert [*map(self.shown, said)] == winner
            assert (mark == "🛑") >= ("whole cup is stopped" in table)

    async def check_the_end(self):
        party, ending = self.party, self.cup.bracket
        champion = re.findall(r"(\w+) wins the cup", ending.headline)
        assert not self.out.keys() & champion and not self.cup.open_threads
        assert re.findall(
            r"(\w+) wins the cup", (await party.command(party.ana, "night")).text
        ) in ([champion] if "recap" in actions(ending) else [champion, []])
        board = await party.command(party.ana, "stats", board="cups")
        counted = [] if "on no board" in ending else champion
        assert re.findall(r"(\w+) · \*\*1", board.text) == counted
        lobby = await self.cup.press(party.ana, "rematch", ending)
        for person in self.cup.people:
            answer = await self.cup.press(person, "join", lobby)
            assert ("You were removed" in answer) == (person.name in self.barred)


def unmarked(words):
    """Those who are away are still in."""
    return re.findall(rf"({NAME})(?! \((?:left|removed|no-show))", words)


def heat_name(table):
    round_, heat = re.search(r"(Round \d+) · (Heat \d+)|Final", table.text).groups()
    return round_ or "Final", heat or "Final"


@pytest.mark.parametrize("seed", quick_for(range(LONG), *range(QUICK)))
async def test_the_bracket_the_heats_the_ending_the_recap_and_the_board_agree(party, seed):
    evening = Evening(party, seed)
    await evening.begin()
    for _ in range(200):
        await party.wait(1)
        await evening.cup.settled()
        await evening.check()
        if evening.cup.over:
            break
        await evening.step()
    await evening.check_the_end()
