"""The least JSON that discord.py accepts as coming from Discord."""

APP_ID = 900
GUILD_ID = 2 << 22
TOKEN = "stand.in.token"
EVERYTHING = str((1 << 50) - 1)
EPHEMERAL, LOADING = 64, 128
COMMAND, COMPONENT, MODAL_SUBMIT = 2, 3, 5


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(permissions=EVERYTHING):
    return {"roles": [], "flags": 0, "permissions": str(permissions)}


def application(user_installs):
    return {
        "id": str(APP_ID),
        "name": "Bridge",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "integration_types_config": {"0": {}, "1": {}} if user_installs else {"0": {}},
    }


def guild(guild_id, channels=(), threads=()):
    about = {"id": str(guild_id), "name": "Party", "unavailable": False, "member_count": 1}
    return about | {"channels": channels, "threads": threads}


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(APP_ID),
        "type": 0,
        "content": "",
        "components": [],
        "flags": 0,
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "edited_timestamp": None,
    }


def thread_fields(locked, archived, parent_id=None):
    metadata = {
        "locked": locked,
        "archived": archived,
        "auto_archive_duration": 1440,
        "archive_timestamp": "2025-01-01T00:00:00+00:00",
    }
    counts = {"message_count": 0, "member_count": 1}
    parent_id, owner_id = (parent_id, APP_ID) if parent_id else (999999, 1)
    ids = {"parent_id": str(parent_id), "owner_id": str(owner_id)}
    return {**ids, "thread_metadata": metadata, **counts}


def interaction(sent, data, locale):
    """Without the fields that depend on where it was sent."""
    return {
        "id": str(sent.id),
        "application_id": str(APP_ID),
        "type": sent.type,
        "token": sent.token,
        "version": 1,
        "data": data,
        "locale": locale,
        "attachment_size_limit": 10_000_000,
    }
