"""The rate limits on the bot's token. Interaction tokens are outside them, unless asked."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass

from tests.support.standin.faults import rate_limited


@dataclass(slots=True)
class Window:
    ends_at: float = 0
    used: int = 0

    def admits(self, now, limit, seconds):
        if now >= self.ends_at:
            self.ends_at, self.used = now + seconds, 0
        self.used += 1
        return self.used <= limit

    def seconds_left(self, now):
        return math.ceil((self.ends_at - now) * 1000) / 1000


class Limits:
    def __init__(self):
        self.enforced = False
        # Each is so many requests in so many seconds.
        self.overall, self.per_channel = (50, 1), (5, 5)
        # Whether edits by a token count towards their channel's limit too.
        self.on_token_edits = False
        self.global_429s = self.channel_429s = 0
        self._overall, self._channels, self._ban = Window(), defaultdict(Window), Window()

    def admit(self, channel_id, now):
        """Count a request. Returns the headers for its reply, or refuses it."""
        if now < self._ban.ends_at:
            raise self._global_refusal(self._ban.seconds_left(now))
        if not self.enforced:
            return {}
        if not self._overall.admits(now, *self.overall):
            raise self._global_refusal(self._overall.seconds_left(now))
        return {} if channel_id is None else self._admit_to_channel(self._channels[channel_id], now)

    def admit_edit(self, channel_id, now):
        limited = self.enforced and self.on_token_edits
        return self._admit_to_channel(self._channels[str(channel_id)], now) if limited else {}

    def shut_out(self, seconds, now):
        """Refuse everything for so long. Returns the first refusal."""
        self._ban.ends_at = now + seconds
        return self._global_refusal(seconds)

    def _global_refusal(self, retry_after):
        self.global_429s += 1
        return rate_limited(retry_after, is_global=True)

    def _admit_to_channel(self, window, now):
        limit, seconds = self.per_channel
        admitted, left = window.admits(now, limit, seconds), window.seconds_left(now)
        headers = {
            "X-RateLimit-Bucket": "channel",
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - window.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
        }
        if not admitted:
            self.channel_429s += 1
            raise rate_limited(left, headers=headers)
        return headers
