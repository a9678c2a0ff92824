"""Deciding when to offer someone points instead of sips."""

from bot.commands.app import App
from bot.storage import people
from bot.store.saving import Change


async def claim_offer(app: App, change: Change, user_id: int) -> bool:
    """Whether to offer them points after this move of theirs. It is True once a night at most."""
    now, in_force = app.scheduler.now(), change.in_force
    if not in_force.may_offer_points(user_id, now):
        return False
    await people.update_preferences(app.db, user_id, offered_at=now)
    app.tables.settings.clear()
    return True
