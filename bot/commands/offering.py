"""Deciding when to offer someone points instead of sips."""

from bot.commands.app import App
from bot.storage import penalties, people
from bot.tables.saving import Version
from bot.tables.wording import OFFER_POINTS_AFTER


async def claim_offer(app: App, version: Version, user_id: int) -> bool:
    """Whether to offer them points after this move of theirs. It is True once a night at most."""
    now, tonight = app.scheduler.now(), version.customs.tonight
    if not version.customs.may_offer_points(user_id, now):
        return False
    if any(entry.owed for entry in version.entries):  # They may be in other games too.
        tonight = await penalties.tonight(app.db, version.table.address.place, [user_id], now)
    if tonight.get(user_id, 0) <= OFFER_POINTS_AFTER:
        return False
    await people.update_preferences(app.db, user_id, offered_at=now)
    app.tables.forget_customs(lambda table: table.find(user_id))
    return True
