"""A table played through its actions alone, with no Discord, for tests that need many games."""

from bot.cog_loader import layout_of, load_cogs
from bot.stats import boards, recap
from bot.store import saving
from bot.tables import endings, lobby, turns
from bot.tables.forecast import Forecast
from bot.tables.place import Address, Place
from bot.tables.public import public
from bot.tables.seat import User
from bot.tables.settings import SettingsInForce
from bot.text.language import ENGLISH
from bot.ui.components import Extras
from bot.ui.screens import table_screen
from tests.own_games import higher_or_lower, lucky_seven, pyramid, sevens
from tests.support.decks import VARIANTS
from tests.support.screen import Screen

EXAMPLES = [
    higher_or_lower.HigherOrLower(),
    lucky_seven.LuckySeven(),
    pyramid.Pyramid(),
    sevens.Sevens(),
]
LuckyRules = lucky_seven.LuckyRules
LAYOUTS = {cog.variant.key: layout_of(cog) for cog in EXAMPLES} | load_cogs().layouts


class Tabletop:
    """Keeps the table, and the statements that would store it."""

    def __init__(self, variant, options, host, *, game_id=1, place=1, channel=None, now=1000.0):
        self.now, self.in_force, self.entries = now, SettingsInForce(), []
        address = Address(Place(place), channel or game_id)
        self.table = lobby.new_table(
            now, game_id=game_id, address=address, host=host, variant=variant, options=options
        )
        self.statements = list(saving.creation(self.table, now, joined=True))

    def do(self, action, *args):
        old = self.table
        if (new := action(old, self.now, *args)) is not old:
            change = saving.change_of(old, new, self.in_force)
            self.statements += saving.update(old, change, None, self.now)
            self.statements += boards.statements(old, change.table, self.now)
            self.table, entries, self.in_force = change
            self.entries += [entry for entry in entries if entry.move or not entry.note]
        return self.table

    def pressing(self, move):
        """The action by which the player on turn makes it, with its arguments."""
        user, game = User(self.table.active.user_id, ""), self.table.game
        if move.target is None:
            return turns.press, user, game.step, move.kind, move.pick
        return turns.pick_player, user, game.view().menu_step, move.kind, move.target

    async def save(self, db):
        statements, self.statements = self.statements, []
        await db.write(statements)

    def record(self):
        return endings.record(self.table, self.entries)

    def layout(self, say=ENGLISH):
        return LAYOUTS[self.table.variant.key](self.table.rules, say)

    def message(self, *, pictures=False, say=ENGLISH, night=None):
        seen, layout = public(self.table, self.in_force), self.layout(say)
        extras, told = Extras(), recap.at_an_ending if seen.view else recap.last_champions
        extras = told(seen, say, night, extras) if night else extras
        return table_screen(seen, layout, VARIANTS, extras, Forecast(3, 12), pictures=pictures)


def as_screen(message):
    screen = Screen(0, message.view.to_components())
    screen.assert_fits_discord()
    return screen
