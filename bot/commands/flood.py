"""Spotting a user who presses far faster than any thumb."""

from collections import Counter, deque

MOST_PRESSES = 30
SECONDS = 3


class FloodGuard:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def admits(self, user_id: int, now: float) -> bool:
        while self._recent and self._recent[0][0] <= now - SECONDS:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[user_id] >= MOST_PRESSES:
            return False
        self._counts[user_id] += 1
        self._recent.append((now, user_id))
        return True
