"""How long a table waits for someone, as a value."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

PAUSE_SECONDS = 15 * 60


class Clock(Struct, frozen=True, omit_defaults=True):
    seconds: float
    deadline: float
    remind_at: float | None = None
    # The version of the table at which the awaited player was found idle.
    idle_since: int | None = None
    paused_at: float | None = None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def due(self) -> float:
        """When the table next needs attention."""
        if self.paused_at is not None:
            return self.paused_at + PAUSE_SECONDS
        return self.remind_at or self.deadline

    def left(self, now: float) -> float:
        return max(0.0, self.deadline - (self.paused_at or now))

    def restart(self, now: float, seconds: float, *, remind: bool) -> "Clock":
        """A new wait, with its reminder a third of the way in. A pause goes on."""
        start = self.paused_at or now
        remind_at = start + seconds / 3 if remind else None
        return Clock(seconds, start + seconds, remind_at, paused_at=self.paused_at)

    def without_reminder(self) -> Self:
        return replace(self, remind_at=None, idle_since=None)

    def pause(self, now: float) -> Self:
        return replace(self, paused_at=now, idle_since=None)

    def resume(self, now: float) -> Self:
        lost = now - (self.paused_at or now)
        remind_at = self.remind_at and self.remind_at + lost
        return replace(self, deadline=self.deadline + lost, remind_at=remind_at, paused_at=None)
