"""An evening that passes every kind of screen. It goes by ids, to suit any language."""

from bot.store import people
from tests.support.cups import Cup
from tests.support.decks import seed_dealing, seed_turning
from tests.support.friday import Friday
from tests.support.own_cards import write
from tests.support.screen import actions


class Guide:
    def __init__(self, party):
        self.party = party

    @property
    def table(self):
        screens = reversed(self.party.messages)
        return next(s for s in screens if {"more", "rematch"} & set(actions(s)))

    async def press(self, who, action, on=None, pick=None):
        on = on or self.table
        return await self.party.send_id(who, actions(on)[action], on, [pick] if pick else None)

    async def more(self, who, action):
        return await self.press(who, action, await self.press(who, "more"))

    async def deal(self, *players, cards, **options):
        party = self.party
        party.next_seed = seed_dealing(cards, options.get("variant") in ("diamond", "royal_decree"))
        await party.command(players[0], "start", **options)
        for player in players[1:]:
            await self.press(player, "join")
        return await self.press(players[0], "deal") if players[1:] else self.table

    async def moves(self, who, *moves):
        for action in moves:
            await self.press(who, action)
        return self.table


async def tour(party, language):
    """Yields each screen's name, someone who can see it, and the screen."""
    guide, command = Guide(party), party.command
    ana, ben, cy, dee, admin = party.ana, party.ben, party.cy, party.dee, party.admin
    eli, flo = party.member("eli"), party.member("flo")
    for member in party.members.values():
        await people.update_preferences(party.db, member.id, language=language)

    await command(ana, "start", length=5)
    for friend in (ben, cy):
        await guide.press(friend, "join")
    await command(ana, "join", guest="Sam")
    await guide.more(ana, "add_bot")
    yield "lobby", ana, guide.table
    await party.wait(120)
    yield "lobby more", ben, await guide.press(ben, "more")
    yield "rules", ana, (page := await guide.press(ana, "help"))
    yield "rulings", ana, await guide.press(ana, "rulings", page)
    party.next_seed = seed_dealing("nJJJ")
    await guide.press(ana, "deal")
    await guide.moves(dee, "guess_none")
    await guide.moves(cy, "guess_few")
    await party.wait(2)
    yield "guesses", ana, guide.table
    await guide.moves(ben, "flip", "flip")
    yield "guessed", ana, guide.table
    yield "guest", ana, await guide.moves(cy, "flip")
    yield "more", ana, (panel := await guide.press(ana, "more"))
    await guide.press(ana, "pause", panel)
    yield "paused", ana, guide.table
    yield "outsider", dee, await command(dee, "flip")
    yield "stop", ana, await guide.more(ana, "ask_stop")
    await command(ana, "stop")
    yield "stopped", ana, guide.table

    yield "dealt", ana, await guide.deal(ana, ben, cy, cards="QnnnK")
    await guide.moves(ben, "flip")
    yield "safe", ana, await guide.moves(cy, "flip", "flip", "flip")
    yield "hit", ana, await guide.moves(cy, "flip")
    await party.wait(31)
    yield "idle", ana, guide.table
    yield "reminder", ana, party.reminders[0]
    await command(ana, "stop")

    await guide.deal(ana, ben, cy, cards="nnKrnnn", variant="double_down", length=3)
    yield "one to go", ana, await guide.moves(ben, "flip", "flip")
    yield "call", ana, await guide.moves(ben, "flip")
    yield "gamble", ana, await guide.moves(ben, "red")
    yield "crossed", ana, (end := await guide.moves(cy, "run"))
    yield "log", ana, await guide.press(ana, "log", end)

    yield "speed", ana, await guide.deal(ana, ben, cy, cards="nnK", variant="speed")
    yield "speed safe", ana, await guide.moves(ben, "flip", "flip")
    yield "speed hit", ana, await guide.moves(ben, "flip")
    await party.wait(21)
    yield "last seconds", ana, guide.table
    await party.wait(9)
    yield "time-out", ana, guide.table
    await command(ana, "stop")
    await guide.deal(dee, cards="n", variant="solo", restart="redeal", length=20)
    yield "solo", dee, await guide.moves(dee, "run")
    yield "give up", dee, await guide.more(dee, "leave")
    while "run" in actions(guide.table):
        await guide.moves(dee, "run")
    yield "bridge wins", dee, guide.table

    await guide.deal(ana, ben, cy, cards="nnnK", variant="give_or_go")
    yield "stake", ana, await guide.moves(ben, "flip", "flip")
    yield "gift", ana, await guide.press(ben, "aim", pick="0")
    yield "stake lost", ana, await guide.moves(cy, "flip", "flip")
    await command(ana, "stop")
    yield "bus", ana, await guide.deal(ana, ben, cards="n", variant="bus")
    yield "bus rules", ana, await guide.more(ana, "help")
    for _ in range(4):
        for caller in (ben, ana):
            await guide.press(caller, "move")
            if guide.table.pickable:
                await guide.press(caller, "aim", pick=min(guide.table.pickable.values()))
        yield "bus round", ana, guide.table
    await command(ana, "stop")

    async for each in card_rules(party):
        yield each

    await command(cy, "start", variant="royal_decree")
    for friend in (ben, ana, dee):
        await guide.press(friend, "join")
    yield "duel lobby", ana, guide.table
    await guide.more(ana, "quick")
    party.next_seed = seed_dealing("nn.n..n.n", True)
    yield "cut", ana, await guide.press(cy, "deal")
    yield "duel", ana, await guide.moves(cy, "flip", "left")
    yield "duel won", ana, (end := await guide.moves(cy, "left", "left", "flip"))
    yield "recap", ana, await guide.press(ana, "recap", end)
    await command(admin, "settings", pictures=False)
    await guide.deal(ana, ben, cards="nnnnK", variant="diamond")
    yield "duel in text", ana, await guide.moves(ana, "flip", "left", "middle")
    yield "taken", cy, await command(cy, "start")
    await command(ana, "stop")

    yield "board", ana, await command(ana, "stats")
    yield "penalties", ana, await command(ana, "stats", board="sips")
    yield "card", ben, await command(ben, "stats", player=cy)
    yield "me", ana, await command(ana, "me", limit=10)
    yield "settings", admin, await command(admin, "settings", unit="shot")
    yield "forget", ana, await command(ana, "forget")
    yield "reset", admin, await command(admin, "reset", player=ben)

    yield "check", admin, (sample := await command(admin, "check"))
    await guide.press(admin, "check_flip", sample)
    await party.wait(10)
    yield "check asks", admin, (sample := party.screen(sample))
    await guide.press(admin, "check_yes", sample)
    yield "checked", admin, party.screen(sample)

    async for each in a_party(party):
        yield each
    async for each in _a_cup(party, [ana, ben, cy, dee, party.mod, admin, eli], flo):
        yield each


async def card_rules(party):
    guide, command = Guide(party), party.command
    ana, ben, mod, admin = party.ana, party.ben, party.mod, party.admin
    party.next_seed = seed_turning(9, 7, 6)
    await command(ana, "start", variant="kings")
    for friend in (ben, party.cy):
        await guide.press(friend, "join")
    yield "kings lobby", ana, guide.table
    yield "kings rules", ana, await guide.press(ana, "help")
    yield "manager's more", admin, (panel := await guide.press(admin, "more"))
    yield "usual", admin, await guide.press(admin, "make_usual", panel)
    yield "usual settings", admin, (page := await command(admin, "settings"))
    await guide.press(admin, "clear_usual", page)
    await guide.press(ana, "deal")
    yield "pick", ana, await guide.moves(ben, "flip")
    yield "picked", ana, await guide.press(ben, "aim", pick="0")
    yield "everyone", ana, await guide.moves(ben, "flip")
    yield "line", ana, await guide.moves(ben, "flip")
    yield "kings more", ana, await guide.press(ana, "more")
    await command(ana, "stop")
    yield "editor", mod, (editor := await write(party, 5, "Sam!", "take"))
    yield "copy", mod, (question := await guide.press(mod, "ask_copy_cards", editor))
    yield "copied", mod, (editor := await guide.press(mod, "copy_cards", question))
    yield "empty", mod, await guide.press(mod, "ask_empty_cards", editor)
    yield "cards", ana, await command(ana, "cards")


async def a_party(party):
    ana, ben, cy, dee = party.ana, party.ben, party.cy, party.dee
    friday, party.next_seed = Friday(party, [ana, ben, cy]), seed_dealing("n" * 10)
    await party.command(party.admin, "settings", unit="sips", pictures=True)
    yield "party lobby", ana, await friday.open(only=["classic"], minutes=20, limit=1)
    yield "party more", ana, await friday.press(ana, "more")
    await friday.press(ana, "start_party")
    yield "party round", ana, friday.last
    yield "party taken", dee, await party.command(dee, "start")
    yield "not in the round", dee, await party.command(dee, "flip")
    yield "joined for later", dee, await friday.press(dee, "join")
    yield "stop which", ana, await party.command(ana, "stop")
    yield "break", ana, await friday.play_round()
    yield "paused break", ana, await friday.host_presses("pause_party")
    await friday.host_presses("go_on")
    yield "party meanwhile", ana, friday.panels[-2]
    while "💧" not in await friday.play_round(pace=80):
        await friday.host_presses("go_on")
    yield "water", ana, friday.last
    await party.command(ana, "join", guest="Sam")
    party.next_seed = seed_dealing("nn.n..n.n", True)
    yield "before the final", ana, await friday.host_presses("final_now")
    yield "party final", ana, await friday.host_presses("go_on")
    yield "party recap", ana, await friday.finish()
    party.next_seed = None


async def _a_cup(party, people, eighth):
    cup, ana = Cup(party), party.ana
    cup.people = people
    yield "sign-ups", ana, await cup.sign_up(length=3)
    yield "cup more", ana, await cup.press(ana, "more")
    yield "cup taken", ana, await party.command(ana, "cup")
    await cup.press(ana, "start_cup")
    yield "bracket", ana, await cup.settled()
    first, second = cup.heats
    yield "roll call", ana, await cup.ready(first, cup.called(first)[:1])
    yield "heat", ana, await cup.ready(first, cup.called(first)[1:])
    yield "heat won", ana, await cup.play(party.screen(first))
    await cup.ready(second, cup.called(second)[:1])
    await party.wait(60)
    yield "walkover", ana, party.screen(second)
    yield "round", ana, await cup.press(ana, "bracket")
    yield "champion", ana, await cup.finish()
    yield "cup recap", ana, await cup.press(ana, "recap")
    cup.people = [*people, eighth]
    async for each in departures(party, cup):
        yield each


async def departures(party, cup):
    """For a cup of eight."""
    host, mod = cup.host, party.mod
    await cup.begin(length=3)
    first, second = sorted(cup.heats, key=lambda heat: host not in cup.called(heat))
    calls = party.messages_in(next(t for t in cup.threads if t.id == second.stored.channel_id))
    yield "call", host, calls[-1]
    *there, late = cup.called(second)
    await cup.ready(second, there)
    await cup.ready(first)
    removed = next(each for each in cup.called(first) if each is not host)
    await party.wait(60)
    yield "missed call", late, party.screen(calls[-1])
    yield "dealt without", late, party.screen(second)
    yield "kick receipt", host, await party.command(host, "kick", player=removed)
    await cup.play(party.screen(first))
    await party.command(there[0], "leave")
    yield "thinned bracket", host, await cup.settled()
    yield "thinned round", host, await cup.press(host, "bracket")
    yield "leave the cup", there[1], await cup.more(there[1], "leave", party.screen(second))
    await party.command(mod, "stop")
    await cup.settled()
    yield "called off", host, party.screen(second)
    yield "stopped round", host, await cup.press(host, "bracket")
