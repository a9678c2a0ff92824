"""The fullest table there can be: the longest ids, names and totals, guests, bots and guesses."""

from contextlib import suppress

from bot.rules.refusals import Refused
from bot.tables import deadlines, guessing, guests_and_bots, seating, timeouts
from bot.tables.seat import User
from bot.tables.settings import Preferences, Settings, SettingsInForce
from tests.support.own_cards import FULLEST
from tests.support.tabletop import Tabletop

# No two are alike, since a twin's name would be cut short and numbered.
USERS = [
    User(9 * 10**18 + n, ("🎴" * 31 if n % 2 else "*_" * 15 + "*") + chr(0x1F400 + n))
    for n in range(40)
]
# The most bytes for their length: three to a letter, and isolated for a right-to-left one.
WIDE_USERS = [User(user.id, "ﷺ" + "橋" * 30 + chr(0x4E00 + n)) for n, user in enumerate(USERS)]


def crowded_table(variant, options, users=USERS, unit="w" * 16):
    top = Tabletop(variant, options, users[0], game_id=2**63 - 1, place=2**63 - 1)
    top.users = users
    top.in_force = SettingsInForce(
        Settings(unit=unit, card_rules=FULLEST),
        {user.id: Preferences(limit=999) for user in USERS},
        {user.id: 998 for user in USERS},
    )
    if not variant.solo:
        top.do(guests_and_bots.add_guest, USERS[0], "🎴" * 20)
        top.do(guests_and_bots.add_guest, USERS[0], "_" * 20, True)
        for _ in guests_and_bots.BOT_NAMES:
            top.do(guests_and_bots.add_bot, USERS[0])
    for user in users[1 : 1 + variant.room - len(top.table.present)]:
        top.do(seating.join, user)
    return top


def play_one_move(top, random):
    """After some guesses, and with a latecomer in place of a player who has taken something."""
    for user in random.sample(top.users, random.choice([0, 0, 0, 2, 30 * (random.random() < 0.1)])):
        with suppress(Refused):
            step = guessing.open_question(top.table).step
            top.do(guessing.guess, user, step, random.randrange(3))
    table, seat = top.table, top.table.active
    if seat.controller == "bot":
        top.now = deadlines.due(table)
        return top.do(timeouts.time_up)
    top.now += 2
    move, player = random.choice(table.rules.choices(table.game)), User(seat.user_id, "")
    table = top.do(*top.pressing(move))
    swap = table.live and len(table.game.present) > 2 and table.game.tallies[move.seat].sips
    if (
        swap
        and table.rules.seats_latecomers
        and seat.person_id not in (None, USERS[0].id)
        and len(table.game.tallies) < seating.MAX_SEATS
    ):
        unseated = (u for u in top.users if not table.find(u.id) or table.find(u.id).number is None)
        top.do(seating.leave, player)
        top.do(seating.join, next(unseated))
    return top.table
