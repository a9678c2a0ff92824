"""`make language`: bring the `.po` files up to date with the code, and start any new one."""

import ast
import logging
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, write_po

from bot.client import bridge_command
from bot.cog_loader import load_cogs
from bot.ops.config import Config
from bot.text import catalogues
from bot.text.catalogues import reading

ROOT = Path(__file__).parents[1]
# What marks a sentence, and how many of its first arguments are forms of it.
_MARKS = {"say": 1, "N_": 1, "Refused": 1, "Redirect": 1, "plural": 2}
_MOST_LISTED = 10


def template() -> Catalog:
    """Every sentence in the code, with the files that it is in."""
    found = Catalog(project="Across the Bridge", version="", charset="utf-8")
    for path in sorted((*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py"))):
        for forms in _marked(ast.parse(path.read_text("utf-8"))):
            where = [(path.relative_to(ROOT).as_posix(), 0)]
            found.add(forms if len(forms) > 1 else forms[0], locations=where)
    found.add(catalogues.OWN_NAME, auto_comments=["The name of your own language, in it."])
    for words in _descriptions():
        found.add(words, auto_comments=[reading.IN_THE_PICKER])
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
    group = bridge_command(load_cogs(), Config())
    languages = set(map(catalogues.own_name, catalogues.codes()))
    yield group.description
    for command in group.commands:
        yield command.description
        for option in getattr(command, "parameters", ()):
            yield option.description
            yield from (choice.name for choice in option.choices if choice.name not in languages)


def update(path: Path, wanted: Catalog) -> Catalog:
    """Returns the catalogue as it was saved."""
    locale = Locale.parse(catalogues.code_of(path.stem))
    if path.exists():
        catalogue = reading.read(path.read_bytes())
    else:
        catalogue = Catalog(locale, header_comment="# Glossary:", fuzzy=False)
    catalogue.update(deepcopy(wanted), update_creation_date=False)
    own_name = catalogue[catalogues.OWN_NAME]
    if not own_name.string or own_name.fuzzy:
        name = locale.get_display_name() or path.stem
        own_name.string, own_name.flags = name[0].upper() + name[1:], set()
    saved = BytesIO()
    write_po(saved, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    path.write_bytes(saved.getvalue())
    return reading.read(saved.getvalue())


def report(name: str, catalogue: Catalog) -> Iterator[str]:
    left = [each for each in catalogue if each.id and not reading.is_translated(each, catalogue)]
    yield f"{name}: {len(left)} of {len(catalogue)} left to translate"
    for message in left[:_MOST_LISTED]:
        yield f"  line {message.lineno}: {reading.forms(message.id)[0]!r}"
    if len(left) > _MOST_LISTED:
        yield f"  and {len(left) - _MOST_LISTED} more"
    yield from (f"  {fault}" for fault in catalogues.drop_unusable(catalogue))


def _path_for(typed: str) -> Path:
    """The file that the language already has, however that is named."""
    code = catalogues.code_of(typed)
    for path in catalogues.files():
        with suppress(ValueError):
            if catalogues.code_of(path.stem) == code:
                return path
    return catalogues.FOLDER / f"{code}.po"


def main(new: list[str]) -> None:
    try:
        paths = [_path_for(code) for code in new if code != "en"] if new else catalogues.files()
    except ValueError as error:
        sys.exit(f"{error}.")
    wanted = template()
    for path in paths:
        try:
            print(*report(path.name, update(path, wanted)), sep="\n")
        except (ValueError, LookupError, PoFileError) as error:
            print(f"{path.name} is left as it is: {catalogues.explain(error)}")


if __name__ == "__main__":
    logging.disable()  # The report has what loading the files would warn of.
    main(sys.argv[1:])
