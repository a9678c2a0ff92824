"""Loading our cogs and the operator's. A file that fails is skipped, and the rest play on."""

import inspect
import os
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module, invalidate_caches
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from bot.cog import VariantCog
from bot.cog_checks import Unfit, check_variant, play_trial_games
from bot.commands.group import Handler, as_command
from bot.rules.diamond import DiamondRules
from bot.rules.line import LineRules
from bot.rules.variant import Variant
from bot.text.language import ENGLISH
from bot.ui.layouts.base import AnyLayout
from bot.ui.layouts.diamond import DiamondLayout
from bot.ui.layouts.hits import HitLayout
from bot.ui.layouts.line import LineLayout

# Found by where it is, since a `cogs` in the working directory would be imported in its place.
OUR_FOLDER = Path(__file__).parents[1] / "cogs"
_INHERITED: dict[type, type[AnyLayout]] = {LineRules: LineLayout, DiamondRules: DiamondLayout}


@dataclass
class Cogs:
    """Those that loaded, in menu order, and a warning for each file that did not."""

    loaded: list[VariantCog] = field(default_factory=list)
    layouts: dict[str, type[AnyLayout]] = field(default_factory=dict)
    subcommands: list[Handler] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def variants(self) -> dict[str, Variant]:
        return {cog.variant.key: cog.variant for cog in self.loaded}


def load_cogs(cogs_dir: Path | None = None) -> Cogs:
    """It needs no Discord client."""
    found = Cogs()
    invalidate_caches()
    ours = sys.modules.setdefault("cogs", _package("cogs", OUR_FOLDER))
    for name, path in _modules(ours):
        _load(found, name, path)
    found.warnings += _misnamed(OUR_FOLDER)
    if cogs_dir:
        _load_the_operators(found, cogs_dir.absolute())
    elif any(not _is_ours(path) for path in Path("cogs").glob("[!_.]*.py")):
        found.warnings.append("The cogs in this folder's cogs/ are not loaded. Set COGS_DIR=cogs.")
    found.loaded.sort(key=lambda cog: (cog.variant.position, cog.variant.key))
    return found


def _load_the_operators(found: Cogs, folder: Path) -> None:
    try:
        os.listdir(folder)  # noqa: PTH208
    except OSError as error:
        found.warnings.append(f"No cog is loaded from COGS_DIR, {folder}: {error.strerror}.")
        return
    for name in [name for name in sys.modules if name.startswith("own_cogs.")]:
        del sys.modules[name]
    theirs = sys.modules["own_cogs"] = _package("own_cogs", folder)
    for name, path in _modules(theirs):
        if not _is_ours(path):
            _load(found, name, path, on_trial=True)
    found.warnings += _misnamed(folder) if folder != OUR_FOLDER else []


def _package(name: str, folder: Path) -> ModuleType:
    package = ModuleType(name)
    package.__path__ = [str(folder)]
    return package


def _modules(package: ModuleType) -> Iterator[tuple[str, Path]]:
    for folder in package.__path__:
        for _, name, is_package in iter_modules([folder]):
            file = f"{name}/__init__.py" if is_package else f"{name}.py"
            yield f"{package.__name__}.{name}", Path(folder, file)


def _is_ours(path: Path) -> bool:
    """Or a copy of it, as in the clone that a wheel or an image was built from."""
    try:
        return path.read_bytes() == (OUR_FOLDER / path.name).read_bytes()
    except OSError:
        return False


def _misnamed(folder: Path) -> list[str]:
    paths = sorted((*folder.glob("[!.]*.*.py"), *folder.glob("[!.]*.py.txt")))
    return [f"{path} is skipped: a cog's name ends in .py, and has no other dot." for path in paths]


def _load(found: Cogs, module: str, path: Path, *, on_trial: bool = False) -> None:
    """All the cogs of one file, or none. Ours need no trial, since the tests play them."""
    cogs, layouts, subcommands, kind = [], dict(found.layouts), [], None
    try:
        for value in dict.fromkeys(_classes(import_module(module))):
            kind = value
            cogs.append(cog := kind())
            check_variant(cog.variant, layouts)
            layouts[cog.variant.key] = layout_of(cog)
            if on_trial:
                play_trial_games(cog.variant, layouts[cog.variant.key])
            for handler in cog.subcommands():
                as_command(handler)  # This fails if Discord could not offer it.
                subcommands.append(handler)
    except (Exception, SystemExit) as error:
        found.warnings.append(_explain(error, path, kind))
    else:
        found.loaded += cogs
        found.layouts = layouts
        found.subcommands += subcommands


def _classes(module: ModuleType) -> list[type[VariantCog]]:
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [c for c in classes if issubclass(c, VariantCog) and c.__module__ == module.__name__]


def _explain(error: BaseException, path: Path, kind: type | None) -> str:
    """At the last line of that file that ran, or else at its cog's class."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == path]
    why = str(error) if isinstance(error, Unfit) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and not lines:
        lines, why = [error.lineno], f"{type(error).__name__}: {error.msg}"
    if re.search(r"null bytes|'utf-8' codec|Non-UTF-8", why):
        why += ". Save it as UTF-8"
    line = lines[-1] if lines else None
    with suppress(OSError):  # A class that a function made has no source.
        line = line or (inspect.getsourcelines(kind)[1] if kind else None)
    return f"{path} is skipped. Line {line or 1}: {why.rstrip('.')}. Its games are kept."


def layout_of(cog: VariantCog) -> type[AnyLayout]:
    rules = cog.variant.build(cog.variant.defaults)
    inherited = (layout for kind, layout in _INHERITED.items() if isinstance(rules, kind))
    layout = cog.layout or next(inherited, None)
    if layout is None:
        raise Unfit("It has rules of its own, so it needs a `layout`.")
    layout(rules, ENGLISH)  # This fails if it lacks a method.
    if rules.has_hits and not issubclass(layout, HitLayout):  # It need not say so twice.
        return type(layout.__name__, (layout, HitLayout), {})
    return layout
