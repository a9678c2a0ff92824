"""Putting `/bridge` together."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.app_commands import TranslationContextLocation as Location

from bot.commands import check, cups, opening, pages, personal, play, settings, stats
from bot.commands.opening import Handler as Handler
from bot.rules.variant import Variant
from bot.text.catalogues import codes, language, own_name
from bot.text.catalogues.reading import DESCRIPTION_LENGTH

log = logging.getLogger(__name__)

_HANDLERS: tuple[Handler, ...] = (
    opening.start,
    cups.cup,
    play.join,
    play.leave,
    play.flip,
    play.table,
    play.skip,
    play.kick,
    play.stop,
    pages.rules,
    stats.stats,
    stats.night,
    personal.me,
    settings.settings,
    settings.reset,
    personal.forget,
    check.check,
)
# Names stay English, so that friends can tell each other what to type.
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
# An option has up to 25 choices. Any further language is only chosen automatically.
_MOST_LANGUAGES = 24


def bridge_group(
    variants: Mapping[str, Variant], from_cogs: Iterable[Handler], *, age_restricted: bool
) -> app_commands.Group:
    """Each subcommand takes its name, options and descriptions from its handler."""
    group = app_commands.Group(
        name="bridge",
        description="Play Across the Bridge",
        nsfw=age_restricted,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )
    games = [Choice(name=variant.name, value=key) for key, variant in variants.items()]
    languages = [Choice(name="automatic", value=personal.AUTOMATIC)]
    languages += [Choice(name=own_name(code), value=code) for code in codes()[:_MOST_LANGUAGES]]
    for handler in (*_HANDLERS, *from_cogs):
        command: app_commands.Command[Any, ..., None] = app_commands.command()(handler)
        if command.get_parameter("variant"):
            app_commands.choices(variant=games)(command)
        if handler in (personal.me, settings.settings):
            app_commands.choices(language=languages)(command)
        if group.get_command(command.name):
            log.warning("%s replaces the built-in /bridge %s", handler.__module__, command.name)
        group.add_command(command, override=True)
    return group


class Descriptions(app_commands.Translator):
    """Translates the descriptions of commands and options, and the choices, at each sync."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        say = language(locale.value)
        translated = say(string.message)
        if len(translated) > DESCRIPTION_LENGTH:  # In an entry that has lost its comment.
            log.warning("%r is too long for Discord in the language %s", string.message, say.code)
            return None
        return translated if translated != string.message else None
