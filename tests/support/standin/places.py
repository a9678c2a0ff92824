"""The kinds of channel: what an interaction says of each, and what the bot may do there."""

from dataclasses import dataclass, field

from tests.support.standin import payloads
from tests.support.standin.faults import Refusal
from tests.support.standin.payloads import EVERYTHING, GUILD_ID

# Embed Links, Attach Files, Mention Everyone and Use External Emojis.
WITHOUT_A_BOT = 1 << 14 | 1 << 15 | 1 << 17 | 1 << 18
IN_SERVER, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2


@dataclass(frozen=True)
class Kind:
    channel_type: int = 0
    context: int = IN_SERVER
    default_guild_id: int | None = GUILD_ID
    user_install: bool = False
    has_bot_user: bool = True
    bot_has_access: bool = True


_NO_BOT = {"has_bot_user": False, "bot_has_access": False}
KINDS = {
    "text": Kind(),
    "voice": Kind(2),
    "thread": Kind(11),
    "private_thread": Kind(12, bot_has_access=False),
    "bot_dm": Kind(1, IN_BOT_DM, None),
    "dm": Kind(1, IN_OTHER_DM, None, user_install=True, **_NO_BOT),
    "group_dm": Kind(3, IN_OTHER_DM, None, user_install=True, **_NO_BOT),
    "server_without_app": Kind(default_guild_id=100 << 22, user_install=True, **_NO_BOT),
    "server_without_bot": Kind(default_guild_id=102 << 22, **_NO_BOT),
}


@dataclass
class Place:
    channel_id: int
    kind: Kind
    guild_id: int | None
    declared: bool = False
    installer: int = 1
    private_replies: bool = False
    app_permissions: int | None = None
    locked: bool = False
    archived: bool = False
    # Whether a locked or archived thread refuses interaction tokens as well.
    tokens_fail: bool = False
    # For a thread that the bot has made.
    parent_id: int | None = None
    deleted: bool = False
    # The servers in which every request fails. All places share one set.
    outages: set = field(default_factory=set)

    def check_bot_token(self, *, posting):
        self.check_up()
        if not self.kind.bot_has_access:
            raise Refusal(403, 50001)
        self._check_thread(posting)

    def check_interaction_token(self, *, posting):
        if self.tokens_fail:
            self._check_thread(posting)

    def check_up(self):
        if self.guild_id in self.outages:
            raise Refusal(503)
        if self.deleted:
            raise Refusal(404, 10003)

    def _check_thread(self, posting):
        if self.locked:
            raise Refusal(403, 160005)
        if self.archived and not posting:  # Posting reopens it.
            raise Refusal(400, 50083)

    def channel_payload(self):
        channel = {"id": str(self.channel_id), "type": self.kind.channel_type}
        if self.guild_id is None:
            return channel
        channel |= {"guild_id": str(self.guild_id), "name": "bridge", "position": 0}
        if self.kind.channel_type in (11, 12):
            channel |= payloads.thread_fields(self.locked, self.archived, self.parent_id)
        if self.kind.channel_type == 2:
            channel |= {"bitrate": 64000, "user_limit": 0}
        return channel

    def interaction_fields(self, user_id, permissions, guild_locale):
        kind, granted = self.kind, self.app_permissions
        if granted is None:
            granted = EVERYTHING if kind.has_bot_user and self.guild_id else WITHOUT_A_BOT
        owners = {"1": str(self.installer)} if kind.user_install else {"0": str(self.guild_id or 0)}
        fields = {
            "channel_id": str(self.channel_id),
            "channel": self.channel_payload(),
            "context": kind.context,
            "authorizing_integration_owners": owners,
            "app_permissions": str(granted),
        }
        if self.guild_id is None:
            return fields | {"user": payloads.user(user_id)}
        return fields | {
            "guild_id": str(self.guild_id),
            "guild": {"id": str(self.guild_id), "locale": guild_locale, "features": []},
            "guild_locale": guild_locale,
            "member": payloads.member(permissions) | {"user": payloads.user(user_id)},
        }


class Places(dict):
    """By channel id. One that was never declared is a text channel."""

    def __init__(self):
        super().__init__()
        self.outages = set()

    def threads(self, *, archived=None):
        """Those that the bot has made and that still exist, oldest first."""
        made = (place for place in self.values() if place.parent_id and not place.deleted)
        return [place for place in made if archived in (None, place.archived)]

    def declare(self, channel_id, kind, guild_id, details):
        guild_id = kind.default_guild_id and (guild_id or kind.default_guild_id)
        place = Place(channel_id, kind, guild_id, declared=True, outages=self.outages, **details)
        self[channel_id] = place
        return place

    def __missing__(self, channel_id):
        self[channel_id] = Place(channel_id, KINDS["text"], GUILD_ID, outages=self.outages)
        return self[channel_id]
