"""Everything that users, operators and cogs can rely on, one line for each thing."""

import inspect
import pkgutil
from importlib import import_module
from operator import attrgetter

import discord

import bot.rules
from bot.cli import parser
from bot.cog import bridge_command, discover
from bot.config import NAMES, Config

RULES = [entry.name for entry in pkgutil.iter_modules(bot.rules.__path__, "bot.rules.")]
# What the released cogs, the manual and the games of their own take from elsewhere.
BUILT_ON = {
    "bot.commands.context": ("answering", "Context.change"),
    "bot.commands.group": ("Handler",),
    "bot.tables.public": ("PublicTable",),
    "bot.tables.turns": ("play",),
    "bot.text.marks": ("N_",),
    "bot.text.units": ("counted", "worded"),
    "bot.ui.layouts.base": ("Board", "Layout", "Moment", "MoveButton"),
    "bot.ui.layouts.diamond": ("DiamondLayout",),
    "bot.ui.layouts.line": ("LineLayout",),
    "bot.ui.pictures.cards": ("put_back", "put_face"),
    "bot.ui.pictures.jpeg": ("encode",),
    "bot.ui.pictures.scenery": ("backdrop",),
}
_OPEN = ("bot.rules", "bot.cog", "bot.ui.layouts")


def surface():
    return {*_slash_commands(), *_command_line(), *(f"${name}" for name in NAMES), *_python()}


def _slash_commands():
    for command in bridge_command(discover(), Config()).commands:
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


def _python():
    for path in ("bot.cog", *RULES):
        module = import_module(path)
        for name, value in vars(module).items():
            if not name.startswith("_") and not inspect.ismodule(value):
                yield from _names(f"{path}.{name}", value)
    for path, names in BUILT_ON.items():
        for name in names:
            yield from _names(f"{path}.{name}", attrgetter(name)(import_module(path)))


def _names(path, value):
    yield path
    if inspect.isfunction(value):
        yield from _parameters(path, value)
    elif inspect.isclass(value) and value.__module__.startswith(_OPEN):
        if not issubclass(value, discord.ext.commands.Cog | Exception):
            yield from _parameters(path, value)
        for name in {n for base in value.__mro__ if "bot." in base.__module__ for n in vars(base)}:
            if not name.startswith("_"):
                yield from _names(f"{path}.{name}", inspect.getattr_static(value, name))


def _parameters(path, function):
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        yield f"{path}({p.name if p.kind is p.KEYWORD_ONLY else f'{place}: {p.name}'})"
