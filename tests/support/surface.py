"""The commands, options, flags and variables that the manual promises, one line for each."""

from bot.cli import parser
from bot.client import bridge_command
from bot.cog_loader import load_cogs
from bot.ops.config import NAMES, Config


def surface():
    return {*_slash_commands(), *_command_line(), *(f"${name}" for name in NAMES)}


def _slash_commands():
    for command in bridge_command(load_cogs(), Config()).commands:
        needed = [p.name for p in command.parameters if p.required]
        yield f"/bridge {command.name} needs {needed}"
        for p in command.parameters:
            option = f"/bridge {command.name} {p.name}"
            yield f"{option}: {p.type.name} from {p.min_value} to {p.max_value}"
            yield from (f"{option}={choice.value}" for choice in p.choices)


def _command_line():
    [commands] = parser()._subparsers._group_actions
    for name, command in commands.choices.items():
        for action in command._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"bridge-bot {name} {flag}"
                yield from (f"bridge-bot {name} {flag}={value}" for value in action.choices or ())
