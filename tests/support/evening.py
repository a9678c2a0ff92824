"""An evening of many friends with long names. It goes by ids, to suit any language."""

from random import Random

from bot.store import people
from tests.support.screen import actions
from tests.support.tour import Guide

# Twelve letters each.
NAMES = [
    *("Maximilianus", "Christabelle", "Bartholomeus", "Wilhelmina M", "Konstantinos"),
    *("Alexandrina2", "Mohammed Ali", "Samantha Lee", "Jean-Jacques", "Guillermo Gz"),
    *("Annemarie Wu", "Christopher2", "Priyadarshan", "Wolfgang Mai", "Anastasiya K"),
    *("Nathanael Ng", "Oluwaseun Jr", "Marguerite B", "Владиславчик", "Zoë Marchand"),
]
MOVES = {"flip", "left", "middle", "right", "take", "red", "black", "move"}


async def evening(party, language, players, variants):
    """Yields each screen's kind, someone who can see it, and the screen, for every move."""
    guide, random = Guide(party), Random(1)
    friends = [party.member(f"friend{n}", name) for n, name in enumerate(NAMES[:players])]
    host, by_id = friends[0], {friend.id: friend for friend in friends}
    for friend in friends:
        await people.update_preferences(party.db, friend.id, language=language)
    await party.command(friends[1], "me", dry=True)
    await party.command(friends[2], "me", limit=3)
    await party.command(host, "start")
    for friend in friends[1:]:
        await guide.press(friend, "join")

    for variant in variants:
        await guide.press(host, "variant", pick=variant)
        yield "lobby", host, guide.table
        await guide.press(host, "deal")
        while "rematch" not in actions(guide.table):
            yield "table", host, guide.table
            if "guess_few" in actions(guide.table) and random.random() < 0.5:
                for friend in random.sample(friends, random.randint(1, players)):
                    await guide.press(
                        friend, random.choice(["guess_none", "guess_few", "guess_many"])
                    )
                await party.wait(2)
            if random.random() < 0.05:
                await guide.more(host, "pause")
                yield "table", host, guide.table
                await guide.press(host, "resume")
            if random.random() < 0.05:
                await party.wait(25 if variant == "speed" else 31)
                yield "table", host, guide.table
            screen = guide.table
            ids = (button["custom_id"] for button in screen.buttons)
            moves = [(id_, None) for id_ in ids if id_.split(":")[3] in MOVES]
            if screen.pickable:
                moves.append(
                    (actions(screen)["aim"], random.sample([*screen.pickable.values()], 1))
                )
            table = await party.env.bot.app.tables.in_channel(party.channel.id)
            custom_id, values = random.choice(moves)
            await party.send_id(by_id[table.active.user_id], custom_id, screen, values)
        yield "end", host, (end := guide.table)
        yield "recap", host, await guide.press(host, "recap", end)
        await guide.press(host, "rematch", end)
    yield "more", host, await guide.press(host, "more")
