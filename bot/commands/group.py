"""Putting `/bridge` together."""

from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any

from discord import app_commands

from bot.commands import opening, personal, play, reading, settings, stats
from bot.rules.variant import Variant

Handler = Callable[..., Coroutine[Any, Any, None]]

_HANDLERS: tuple[Handler, ...] = (
    opening.start,
    play.join,
    play.leave,
    play.flip,
    play.table,
    play.skip,
    play.kick,
    play.stop,
    reading.rules,
    stats.stats,
    personal.me,
    settings.settings,
    personal.forget,
)


def bridge_group(
    variants: Mapping[str, Variant], from_cogs: Iterable[Handler], *, age_restricted: bool
) -> app_commands.Group:
    """Each subcommand takes its name, options and descriptions from its handler."""
    group = app_commands.Group(
        name="bridge",
        description="Play Across the Bridge",
        nsfw=age_restricted,
        guild_only=True,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    choices = [app_commands.Choice(name=v.name, value=v.key) for v in variants.values()]
    for handler in (*_HANDLERS, *from_cogs):
        command: app_commands.Command[Any, ..., None] = app_commands.command()(handler)
        if command.get_parameter("variant"):
            app_commands.choices(variant=choices)(command)
        group.add_command(command)
    return group
