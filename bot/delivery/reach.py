"""Where players cannot press just now."""

from bot.config import Config
from bot.tables.place import Address


class Reach:
    def __init__(self, config: Config) -> None:
        self._config = config
        # By shard. All are offline at the start.
        self.offline_since = dict.fromkeys(config.shard_ids or range(config.shard_count or 1), 0.0)
        # The ids of servers that are unavailable, and of closed threads that have a game.
        self.held: set[int] = set()

    def shard(self, address: Address) -> int:
        return self._config.shard_of(address.place.guild_id)

    def is_online(self, address: Address) -> bool:
        return self.shard(address) not in self.offline_since

    def is_held(self, address: Address) -> bool:
        return address.place.id in self.held or address.channel_id in self.held

    def is_server_up(self, address: Address) -> bool:
        return self.is_online(address) and address.place.id not in self.held

    def allows(self, address: Address) -> bool:
        return self.is_online(address) and not self.is_held(address)
