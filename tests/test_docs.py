"""The manual names exactly the commands, options, variables and variants that exist."""

import re
from pathlib import Path

from bot import cog
from bot.cli import parser
from bot.client import bridge_command
from bot.cog_loader import load_cogs
from bot.ops.config import NAMES, Config
from bot.rules.card_rules import KINGS
from bot.rules.variant import RANGES, Variant
from tests.support.decks import VARIANTS

ROOT = Path(__file__).parents[1]


def documented(page, first_cell):
    """For each table row that begins so, the code words of its second cell."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    rows = re.findall(rf"^\| `{first_cell}` \|([^|]*)\|", text, re.MULTILINE)
    return {name: re.findall("`([^`]+)`", cell) for name, cell in rows}


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8").lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def test_slash_commands_and_their_options():
    group = bridge_command(load_cogs(), Config())
    real = {command.name: [p.name for p in command.parameters] for command in group.commands}
    assert documented("commands.md", r"/bridge (\w+)") == real


def test_subcommands_and_their_options():
    [commands] = parser()._subparsers._group_actions
    real = {
        name: [a.option_strings[0] if a.option_strings else a.metavar for a in sub._actions[1:]]
        for name, sub in commands.choices.items()
    }
    assert documented("commands.md", r"bridge-bot ([\w-]+)") == real


def test_environment_variables():
    example = re.findall(r"^(\w+)=", (ROOT / ".env.example").read_text("utf-8"), re.MULTILINE)
    assert set(documented("commands.md", "([A-Z_]+)")) == set(example) == set(NAMES)


def test_variants():
    """A cog that leaves `position` alone is someone's own, and needs no row."""
    text = (ROOT / "docs" / "rules.md").read_text("utf-8")
    ours = [variant for variant in VARIANTS.values() if variant.position < Variant.position]
    assert ours and all(f"| `{variant.key}` | {variant.name} |" in text for variant in ours)


def test_links_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {file}#{anchor}"


def test_discord_offers_the_ranges_that_the_rules_accept():
    start = bridge_command(load_cogs(), Config()).get_command("start")
    assert {p.name: (p.min_value, p.max_value) for p in start.parameters if p.max_value} == RANGES


def test_the_manuals_cogs_are_the_ones_that_are_tested_and_it_names_every_import():
    manual = (ROOT / "docs/variants.md").read_text("utf-8")
    for name in ("lucky_seven", "higher_or_lower"):
        assert f"```python\n{(ROOT / f'tests/own_games/{name}.py').read_text('utf-8')}```" in manual
    assert set(re.findall(r"from (bot\S+) import", manual)) == {"bot.cog"}
    assert [name for name in cog.__all__ if not re.search(rf"\b{name}\b", manual)] == []


def test_the_tree_has_every_package_and_loose_module():
    tree = (ROOT / "docs/architecture.md").read_text("utf-8").split("```")[1]
    real = {f"{path.parent.name}/" for path in ROOT.glob("bot/*/__init__.py")}
    real |= {path.name for path in ROOT.glob("bot/[a-z]*.py")}
    assert set(re.findall(r"^ +(\S+)", tree, re.MULTILINE)) == real


def test_the_rules_page_has_the_lines_of_kings():
    text = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert all(f"| {rule.rank} | {rule.line} |" in text for rule in KINGS)
