"""What the user and the bot may do in the channel of an interaction."""

import discord

from bot.commands.context import Context
from bot.rules.refusals import Refused


def is_manager(ctx: Context) -> bool:
    """Discord can restrict only the whole of /bridge. A private chat is everyone's."""
    return ctx.place.private or ctx.interaction.permissions.manage_guild


def require_manager(ctx: Context) -> None:
    if not is_manager(ctx):
        raise Refused(
            "That needs the Manage Server permission. For your own settings, use /bridge me."
        )


def missing(ctx: Context) -> list[str]:
    """Those of the invite link that every game needs here, as Discord's settings name them."""
    channel, allowed = ctx.interaction.channel, ctx.interaction.app_permissions
    in_thread = isinstance(channel, discord.Thread)
    in_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    granted = {"Attach Files": may_attach(ctx)}
    if ctx.bot_is_member:
        granted |= {
            "View Channel": allowed.view_channel,
            "Send Messages": allowed.send_messages or in_thread,
            "Send Messages in Threads": allowed.send_messages_in_threads or not in_thread,
            "Connect": allowed.connect or not in_voice,
        }
    return [name for name, given in granted.items() if not given]


def missing_for_threads(ctx: Context) -> list[str]:
    """Those that the bot lacks to play in threads of its own, where it could have any."""
    allowed = ctx.interaction.app_permissions
    granted = {
        "Create Public Threads": allowed.create_public_threads,
        "Send Messages in Threads": allowed.send_messages_in_threads,
    }
    possible = has_threads(ctx) and ctx.bot_is_member
    return [name for name, given in granted.items() if possible and not given]


def has_threads(ctx: Context) -> bool:
    channel = ctx.interaction.channel
    return channel is not None and channel.type is discord.ChannelType.text


def may_attach(ctx: Context) -> bool:
    return ctx.place.private or ctx.interaction.app_permissions.attach_files


def bot_can_post(ctx: Context) -> bool:
    """With its own token. A command in a private thread does not add the bot to that thread."""
    channel = ctx.interaction.channel
    hidden = isinstance(channel, discord.Thread) and channel.is_private()
    return ctx.bot_is_member and not hidden and set(missing(ctx)) <= {"Attach Files"}
