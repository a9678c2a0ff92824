"""Tables stored under schema 1, which kept no note of how their penalties were worded."""

from msgspec.structs import replace

from bot.rules.events import Flipped
from bot.rules.house_rules import Options
from bot.store import games, saving
from bot.store.database import Database
from bot.tables import wording
from bot.tables.settings import SettingsInForce
from bot.tables.state import FORMAT, Entry
from bot.tables.table import Table


async def upgrade(db: Database, old: Table, in_force: SettingsInForce, now: float) -> Table:
    """A finished game was worded by the migration. A running one is worded now, and saved."""
    state, defaults = old.state, old.variant.defaults.given()
    chosen = {name: v for name, v in state.options.given().items() if v != defaults.get(name)}
    sips = {n: tally.sips for n, tally in enumerate(old.game.tallies if old.game else ())}
    if old.live:
        taken = {n: in_force.amount_for(old.at(n), total) for n, total in sips.items() if total}
    else:
        taken = await games.in_game(db, old.id)

    in_view = wording.owed_by_seat([event for entry in state.news for event in entry.events])
    before = {number: total - in_view.get(number, 0) for number, total in sips.items()}
    news = [replace(e, owed=wording.share_out(taken, e.events, before)) for e in state.news]
    if old.game and old.game.events and isinstance(flip := old.game.events[-1], Flipped):
        news.append(Entry(None, (flip,)))  # A flip that cost nothing was not news then.
    new = old.with_state(
        format=FORMAT,
        chosen=Options(**chosen),
        idle_seconds=in_force.settings.idle,
        taken=taken,
        news=tuple(news),
    )
    if old.live:
        new = replace(new, version=old.version + 1)
        so_far = Entry(None, (), owed=taken, note="resumed")  # A note, so that it is not logged.
        await db.write(saving.update(old, saving.Change(new, [so_far], in_force), None, now))
    return new
