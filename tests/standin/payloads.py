"""The least JSON that discord.py accepts as coming from Discord."""

APP_ID = 900
GUILD_ID = 2 << 22
TOKEN = "stand.in.token"
EVERYTHING = str((1 << 50) - 1)
EPHEMERAL = 64


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(APP_ID),
        "name": "Bridge",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def guild(guild_id):
    return {"id": str(guild_id), "name": "Party", "unavailable": False, "member_count": 1}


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


def interaction(interaction_id, guild_id, channel_id, user_id, kind, data):
    return {
        "id": str(interaction_id),
        "application_id": str(APP_ID),
        "type": kind,
        "token": f"secret{interaction_id}",
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": {"id": str(channel_id), "type": 0, "name": "bridge", "position": 0},
        "member": {"user": user(user_id), "roles": [], "flags": 0, "permissions": EVERYTHING},
        "app_permissions": EVERYTHING,
        "attachment_size_limit": 10_000_000,
    }


def command(name, options):
    kinds = {str: 3, int: 4, bool: 5}
    given = [{"name": k, "type": kinds[type(v)], "value": v} for k, v in options.items()]
    subcommand = {"name": name, "type": 1, "options": given}
    return {"id": "1", "name": "bridge", "type": 1, "options": [subcommand]}
