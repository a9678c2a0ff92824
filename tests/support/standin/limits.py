"""Rate limits. Interaction tokens are outside the bot's own, and have a bucket each."""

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
        # Discord publishes none of these.
        self.per_token, self.command_syncs, self.new_threads = (5, 2), (2, 60), (5, 5)
        # Whether edits by a token count towards their channel's limit too.
        self.on_token_edits = False
        self.global_429s = self.channel_429s = 0
        self._overall, self._ban, self._buckets = Window(), Window(), defaultdict(Window)

    def admit(self, channel_id, now):
        """Count a request. Returns the headers for its reply, or refuses it."""
        if now < self._ban.ends_at:
            raise self._global_refusal(self._ban.seconds_left(now))
        if not self.enforced:
            return {}
        if not self._overall.admits(now, *self.overall):
            raise self._global_refusal(self._overall.seconds_left(now))
        return self._take("channel", channel_id, self.per_channel, now) if channel_id else {}

    def admit_sync(self, path, now):
        return self._take("commands", path, self.command_syncs, now) if self.enforced else {}

    def admit_thread(self, channel_id, now):
        self.admit(None, now)
        return self._take("threads", channel_id, self.new_threads, now) if self.enforced else {}

    def admit_token(self, token, now):
        return self._take("webhook", token, self.per_token, now) if self.enforced else {}

    def admit_edit(self, channel_id, now):
        limited = self.enforced and self.on_token_edits
        return self._take("channel", str(channel_id), self.per_channel, now) if limited else {}

    def shut_out(self, seconds, now):
        """Refuse everything for so long. Returns the first refusal."""
        self._ban.ends_at = now + seconds
        return self._global_refusal(seconds)

    def _global_refusal(self, retry_after):
        self.global_429s += 1
        return rate_limited(retry_after, is_global=True)

    def _take(self, bucket, key, rate, now):
        window, (limit, seconds) = self._buckets[bucket, key], rate
        admitted, left = window.admits(now, limit, seconds), window.seconds_left(now)
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - window.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
        }
        if not admitted:
            self.channel_429s += bucket == "channel"
            raise rate_limited(left, headers=headers)
        return headers
