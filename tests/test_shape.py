"""What import-linter cannot hold of the project's shape."""

import ast
import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
CORE = ("rules", "tables", "ui", "store", "delivery")


def sources(*patterns):
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def imports(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]


def test_only_the_migrations_of_the_core_speak_of_cups_or_of_old_releases():
    core = sources(*(f"bot/{package}/**/*.py" for package in CORE))
    words = re.compile(r"(?i)(?<![a-z])(cups?|heats?|brackets?)(?![a-z])|\b0\.\d+\.0\b")
    assert [path for path, source in core.items() if words.search(source)] == [
        "bot/store/migrations/one_format.py"
    ]


def test_two_modules_have_one_name_only_where_it_is_for_the_same_thing():
    """A game's rules, layout and picture; a package's base class; a feature's way in."""
    names = Counter(Path(path).stem for path in sources("bot/**/[a-z]*.py"))
    shared = {name for name, count in names.items() if count > 1}
    assert shared == {"line", "diamond", "cards", "base", "feature"}


def test_tests_take_helpers_only_from_support():
    taken = {node.module for s in sources("tests/**/test_*.py").values() for node in imports(s)}
    helpers = {module for module in taken if module.startswith("tests")}
    assert helpers and all(module.startswith("tests.support") for module in helpers)


def test_our_cogs_and_the_manuals_import_from_the_front_door_alone():
    for path, source in sources("cogs/[a-z]*.py", "tests/own_games/[!t]*.py").items():
        modules = {node.module for node in imports(source)} - sys.stdlib_module_names
        assert modules == {"bot.cog"} and "\nimport " not in source, path


def test_what_the_released_cogs_import_is_defined_where_they_look_for_it():
    cogs = sources("tests/released/**/[!t]*.py")
    elsewhere = set()
    for node in (n for s in cogs.values() for n in imports(s) if n.module.startswith("bot.")):
        path = ROOT / node.module.replace(".", "/")
        for name in (alias.name for alias in node.names):
            if not (path / f"{name}.py").exists():
                defined = rf"(?m)^(class |def |async def )?{name}\b"
                if not re.search(defined, path.with_suffix(".py").read_text("utf-8")):
                    elsewhere.add(name)
    assert elsewhere == {"Options"}  # It stands with the house rules, and `Variant` takes it.
