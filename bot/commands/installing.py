"""Getting the app to where people play: its install links, and its first hello."""

import logging

import discord

from bot.commands.app import App
from bot.delivery.failures import FAILURES, reason
from bot.delivery.reply import as_new
from bot.store import places
from bot.tables.place import Place
from bot.text.catalogues import language
from bot.ui import notices

log = logging.getLogger(__name__)

# What the bot's own token needs, for when an interaction's has run out. Connect is for voice chat,
# and the threads that it makes are for tables that play side by side.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    connect=True,
)


def install_links(application_id: int) -> list[str]:
    """The portal's own link adds the commands without the bot."""
    server = discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
    account = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return [
        f"Invite the bot to a server: {server}",
        f"Or add it to your account, to play in any chat: {account}&integration_type=1",
    ]


async def say_hello(app: App, guild: discord.Guild, *, age_restricted: bool) -> None:
    """Once for each server, in its system channel or else the first where the bot may post."""

    def allowed(channel: discord.TextChannel | None) -> bool:
        if channel is None or guild.me is None or (age_restricted and not channel.is_nsfw()):
            return False
        return channel.permissions_for(guild.me).send_messages

    channel = next(filter(allowed, (guild.system_channel, *guild.text_channels)), None)
    if channel and await places.first_greeting(app.db, Place(guild.id)):
        try:
            await channel.send(**as_new(notices.hello(language(guild.preferred_locale.value))))
        except FAILURES as error:
            log.info("Server %d could not be greeted: %s", guild.id, reason(error))
