"""A command typed out in the demo. Discord reads its options, but SimCord's page does not."""

import re
from collections.abc import Sequence
from typing import Any

import simcord
from discord import AppCommandOptionType, app_commands
from simcord.preview import Preview

_COMMAND = re.compile(r"/bridge +(\w+)(.*)", re.DOTALL)


async def run_typed(bridge: app_commands.Group, preview: Preview, player: Any, typed: str) -> None:
    """Any other message is only chat."""
    found = _COMMAND.fullmatch(typed.strip())
    if found is None:
        return
    name, (stray, *pairs) = found[1], re.split(r"\s(\w+):", found[2])
    try:
        command = bridge.get_command(name)
        if stray.strip() or not isinstance(command, app_commands.Command):
            raise ValueError("write it like `/bridge start variant:solo`")
        options = {
            option: _value(command.get_parameter(option), value.strip(), preview.viewers)
            for option, value in zip(pairs[::2], pairs[1::2], strict=True)
        }
        await player.slash(preview.channel, f"bridge {name}", **options)
    except (ValueError, simcord.SetupError) as error:
        await player.send(preview.channel, f"That did not run: {error}"[:300])


def _value(option: app_commands.Parameter | None, typed: str, players: Sequence[Any]) -> Any:
    """What does not convert is left as typed, for SimCord to refuse with the reason."""
    match option and option.type:
        case AppCommandOptionType.boolean:
            return {"true": True, "false": False}.get(typed.lower(), typed)
        case AppCommandOptionType.integer if typed.isdecimal():
            return int(typed)
        case AppCommandOptionType.user:
            return next((each for each in players if each.name == typed.lstrip("@")), typed)
    return typed
