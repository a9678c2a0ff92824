"""Where a table stands."""

from typing import NamedTuple


class Place(NamedTuple):
    """Where settings and stats belong: a server, or one private chat."""

    id: int
    private: bool = False

    @property
    def guild_id(self) -> int | None:
        return None if self.private else self.id


class Address(NamedTuple):
    place: Place
    channel_id: int
    message_id: int | None = None
