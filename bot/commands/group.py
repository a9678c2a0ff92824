"""Putting `/bridge` together."""

import logging
from collections.abc import Callable, Collection, Coroutine, Iterable, Iterator, Mapping
from inspect import Parameter, signature
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.app_commands import TranslationContextLocation as Location

from bot.rules.house_rules import HOUSE_RULES
from bot.rules.variant import Variant
from bot.text.catalogues import codes, language, own_name
from bot.text.catalogues.reading import DESCRIPTION_LENGTH

log = logging.getLogger(__name__)

Handler = Callable[..., Coroutine[Any, Any, None]]
# The choice of language that unsets it.
AUTOMATIC = "auto"
# Names stay English, so that friends can tell each other what to type.
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
# An option has up to 25 choices. Any further language is only chosen automatically.
_MOST_LANGUAGES = 24


def bridge_group(
    variants: Mapping[str, Variant],
    built_in: Collection[Handler],
    from_cogs: Iterable[Handler],
    *,
    age_restricted: bool,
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
    languages = [Choice(name="automatic", value=AUTOMATIC)]
    languages += [Choice(name=own_name(code), value=code) for code in codes()[:_MOST_LANGUAGES]]
    for handler in (*built_in, *from_cogs):
        command = as_command(handler)
        if command.get_parameter("variant"):
            app_commands.choices(variant=games)(command)
        if handler in built_in and command.get_parameter("language"):
            app_commands.choices(language=languages)(command)
        if group.get_command(command.name):
            log.warning("%s replaces the built-in /bridge %s", handler.__module__, command.name)
        group.add_command(command, override=True)
    return group


def as_command(handler: Handler) -> app_commands.Command[Any, ..., None]:
    return app_commands.command()(handler)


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


def _house_rule_options() -> Iterator[Parameter]:
    for name, rule in HOUSE_RULES.items():
        takes, kind = rule.takes, bool
        if isinstance(takes, range):
            kind = app_commands.Range[int, takes[0], takes[-1]]  # type: ignore[assignment]
        elif isinstance(takes, tuple):
            kind = Literal[takes]  # type: ignore[assignment]
        yield Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind | None)


def with_house_rules(handler: Handler) -> Handler:
    """discord.py reads a command's options from its signature, so spell out `**house_rules`."""
    *first, guesses, _ = signature(handler).parameters.values()
    handler.__signature__ = signature(handler).replace(  # type: ignore[attr-defined]
        parameters=[*first, *_house_rule_options(), guesses]
    )
    summaries = {name: rule.summary for name, rule in HOUSE_RULES.items()}
    return app_commands.describe(**summaries)(handler)
