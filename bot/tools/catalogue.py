"""`make language`: bring the `.po` files up to date with the code, and start any new one."""

import ast
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.cog import bridge_command, discover
from bot.config import Config
from bot.text import catalogues

ROOT = Path(__file__).parents[2]
# What marks a sentence, and how many of its first arguments are forms of it.
_MARKS = {"say": 1, "N_": 1, "Refused": 1, "Redirect": 1, "plural": 2}


def template() -> Catalog:
    """Every sentence in the code, with the files that it is in."""
    found = Catalog(project="Across the Bridge", version="", charset="utf-8")
    for path in sorted((*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py"))):
        for forms in _marked(ast.parse(path.read_text("utf-8"))):
            where = [(path.relative_to(ROOT).as_posix(), 0)]
            found.add(forms if len(forms) > 1 else forms[0], locations=where)
    found.add(catalogues.OWN_NAME, auto_comments=["The name of your own language, in it."])
    for words in _descriptions():
        found.add(words, auto_comments=["In Discord's command picker: 100 characters at most."])
    return found


def _marked(tree: ast.AST) -> Iterator[tuple[str, ...]]:
    """Babel's own reader does not look inside f-strings before Python 3.12."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        forms = call.args[: _MARKS.get(name, 0)]
        if any(isinstance(form, ast.JoinedStr | ast.BinOp) for form in forms):
            raise ValueError(f"Give {ast.unparse(call)} a whole sentence with named placeholders.")
        if forms and all(isinstance(form, ast.Constant) for form in forms):
            yield tuple(map(ast.literal_eval, forms))


def _descriptions() -> Iterator[str]:
    group = bridge_command(discover(), Config())
    languages = set(map(catalogues.own_name, catalogues.codes()))
    yield group.description
    for command in group.commands:
        yield command.description
        for option in getattr(command, "parameters", ()):
            yield option.description
            yield from (choice.name for choice in option.choices if choice.name not in languages)


def update(code: str, wanted: Catalog) -> str:
    path = Path(str(catalogues.FOLDER), f"{code}.po")
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(Locale.parse(code), header_comment="# Glossary:", fuzzy=False)
    catalogue.update(deepcopy(wanted), update_creation_date=False)
    own_name = catalogue[catalogues.OWN_NAME]
    if not own_name.string or own_name.fuzzy:
        name = Locale.parse(code).get_display_name() or code
        own_name.string, own_name.flags = name[0].upper() + name[1:], set()
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    left = sum(bool(m.id) and (m.fuzzy or not all(_forms(m.string))) for m in catalogue)
    return f"{path.name}: {left} of {len(catalogue)} left to translate"


def _forms(string: object) -> tuple[object, ...]:
    return tuple(string) if isinstance(string, tuple | list) else (string,)


def main(new: list[str]) -> None:
    try:
        codes = [str(Locale.parse(code.replace("-", "_"))) for code in new]
    except (UnknownLocaleError, ValueError):
        sys.exit(f"{' '.join(new)} is not a language code, as `it` and `pt_BR` are.")
    wanted = template()
    for code in codes or catalogues.codes():
        if code != "en":
            print(update(code, wanted))


if __name__ == "__main__":
    main(sys.argv[1:])
