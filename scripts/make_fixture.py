"""`python -m scripts.make_fixture` saves a database of the current schema version.

Run it once for each new version. Never replace a fixture whose version has been released.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ops import backup
from bot.ops.config import Config
from bot.store import migrations
from tests.support.cups import Cup
from tests.support.decks import VARIANTS, seed_turning
from tests.support.friday import Friday
from tests.support.own_cards import write
from tests.support.party import Party, open_party
from tests.support.stored import FIXTURES


def move_to(party: Party, channel: str) -> None:
    party.channel = party.guild.create_text_channel(channel)


async def finished_games(party: Party) -> None:
    await party.command(party.admin, "settings", unit="push-ups", idle=120)
    await party.command(party.ben, "me", dry=True)
    for cards in ("Qnnnn", "nnn", "Knnnnn"):
        await party.deal(party.ana, party.ben, length=3, cards=cards)
        await party.finish()


async def parties(party: Party) -> None:
    """One that is won, one in its second round, and one in a break."""
    friends = [party.member(name) for name in ("eli", "flo", "gus")]
    for stage in ("won", "round", "break"):
        move_to(party, stage)
        friday = Friday(party, friends)
        await friday.begin(only=("classic", "give_or_go"), limit=20)
        if stage == "won":
            await friday.to_the_final()
        await friday.play_round()
        if stage == "round":
            await friday.host_presses("go_on")
            await friday.move()
            await friday.more(friday.host, "pause")
            await friday.press(friday.host, "resume")


async def cups(party: Party) -> None:
    """One that is won, and one with a heat under way."""
    move_to(party, "cups")
    for entrants, name in ((4, "p{}"), (9, "q{}")):
        cup = Cup(party, entrants, name)
        await cup.begin(length=3)
        await (cup.finish() if entrants == 4 else cup.ready(cup.heats[0]))


async def every_variant(party: Party) -> None:
    for key, variant in VARIANTS.items():
        move_to(party, key)
        if key in LEFT_FURTHER_ON:
            await LEFT_FURTHER_ON[key](party)
        else:
            players = [party.ana, party.ben, party.cy][: 1 if variant.solo else 3]
            await party.deal(*players, variant=key, cards="nQQ")
            for _ in range(2):
                await party.play_on()


async def with_guesses(party: Party) -> None:
    """One is settled, and one is open."""
    await party.deal(party.ana, party.ben, party.cy, cards="nQQ", guesses=True)
    await party.press(party.dee, "1–2")
    await party.move("Flip", "Flip")
    await party.press(party.dee, "3+")


async def with_a_stake(party: Party) -> None:
    """One was given and one was lost before it."""
    await party.deal(party.ana, party.ben, party.cy, variant="give_or_go", cards="nnQnn")
    await party.move("Flip")
    await party.pick(party.ben, "ana")
    await party.move("Flip", "Flip", "Flip", "Flip")


async def with_a_pick_to_make(party: Party) -> None:
    party.next_seed = seed_turning(7, 9, 2)
    await party.deal(party.ana, party.ben, party.cy, variant="kings")
    for _ in range(4):
        await party.play_on()


LEFT_FURTHER_ON = {
    "classic": with_guesses,
    "give_or_go": with_a_stake,
    "kings": with_a_pick_to_make,
}


async def a_bus_on_its_ride(party: Party) -> None:
    move_to(party, "ride")
    await party.deal(party.ana, party.ben, variant="bus")
    while "Flip" not in party.table.labels:
        await party.play_on()


async def own_cards_and_usual_game(party: Party) -> None:
    """Last, since every later game would be dealt with them."""
    move_to(party, "ours")
    for rank, effect in enumerate(("say", "take", "everyone", "pick"), 2):
        await write(party, rank, f"Our rule for the {rank} 🎴", effect)
    party.next_seed = seed_turning(4, 5)
    await party.lobby(party.ana, party.ben, cards="ours", length=5, guesses=True)
    await party.more(party.admin, "Make this the usual game")
    await party.press(party.ana, "Deal")
    await party.move("Flip")


async def main() -> None:
    with TemporaryDirectory() as folder:
        config = Config(database_path=Path(folder, "bridge.db"))
        async with open_party(config) as party:
            await finished_games(party)
            await parties(party)
            await every_variant(party)
            await a_bus_on_its_ride(party)
            await cups(party)
            await own_cards_and_usual_game(party)
        backup.copy(config.database_path, FIXTURES / f"schema-{len(migrations.scripts())}.sqlite")


if __name__ == "__main__":
    asyncio.run(main())
