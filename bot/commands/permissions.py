"""What the bot must be allowed to do in a channel."""

import discord

from bot.rules.refusals import Refused

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "connect": "Connect",  # For a voice channel's chat.
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def require_posting(interaction: discord.Interaction) -> None:
    """An interaction can be answered anywhere, but a timer needs the bot's own permissions."""
    channel = interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    missing = [_NAMES[name] for name in needed if not getattr(interaction.app_permissions, name)]
    if missing:
        raise Refused(
            f"I can't run a game here without **{'** and **'.join(missing)}**. "
            "Ask a moderator to allow that for me in this channel, or try another one."
        )
