"""Every shipped language is complete and current, and fits Discord and a phone."""

import re
from importlib.resources import files
from string import Formatter

import discord
import pytest
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po
from PIL import ImageFont

from bot.client import bridge_command
from bot.cog_loader import load_cogs
from bot.commands.group import Descriptions
from bot.ops.config import Config
from bot.text import catalogues
from bot.text.catalogues.reading import forms, is_translated
from bot.ui.questions import guest_form
from scripts.make_language import template
from tests.support.sweeps import quick_for
from tests.support.tour import tour

CODES = catalogues.codes()
TRANSLATED = pytest.mark.parametrize("code", CODES[1:])
WANTED = {message.id for message in template() if message.id}
# The demo's panel on a 390 px screen, and its buttons.
PANEL_PX, PADDING_PX, GAP_PX, WIDE_LETTER_PX, EMOJI_PX = 265, 26, 8, 14, 22
FONT = files("simcord.preview").joinpath("static/fonts/noto-sans-latin-v2.015.ttf")


def catalogue(code):
    with catalogues.FOLDER.joinpath(f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def placeholders(sentence):
    return {field for _, field, _, _ in Formatter().parse(sentence) if field is not None}


def test_these_languages_ship():
    assert set(CODES) >= {"en", "de", "es", "fr", "ja", "pl", "pt_BR", "ru", "tr"}
    names = list(map(catalogues.own_name, CODES))
    assert len(set(names)) == len(CODES) and {"English", "Deutsch", "日本語"} <= set(names)


def test_no_entry_of_ours_is_unusable():
    assert catalogues.load().warnings == []


@pytest.mark.long  # So that a contributor can change a sentence, and leave translating for later.
@TRANSLATED
def test_no_message_is_missing_or_stale(code):
    messages = [message for message in catalogue(code) if message.id]
    assert {message.id for message in messages} == WANTED, "run: make language"
    assert [m.id for m in messages if m.fuzzy or not all(forms(m.string))] == []


@TRANSLATED
def test_placeholders_markup_commands_and_plural_forms_are_kept(code):
    read, plurals = catalogue(code), get_plural(code)
    assert read.num_plurals == plurals.num_plurals
    for message in filter(lambda message: message.id and is_translated(message, read), read):
        english, translated = forms(message.id)[-1], forms(message.string)
        assert len(translated) == (plurals.num_plurals if message.pluralizable else 1), english
        for sentence in translated:
            # A form for a single number may spell it out.
            optional = (
                {"count"} if message.pluralizable and "{count}" not in message.id[0] else set()
            )
            assert placeholders(sentence) | optional == placeholders(english), sentence
            for kept in (r"/bridge [a-z]+", r"\*\*", "⚖️"):
                assert re.findall(kept, sentence) == re.findall(kept, english), sentence


@pytest.mark.parametrize("code", quick_for(CODES, "de"))
async def test_every_screen_fits_discord_and_no_row_of_buttons_wraps_on_a_phone(party, code):
    font = ImageFont.truetype(str(FONT), 14)

    def width(label):
        wide = [letter for letter in label if ord(letter) > 0x2600]
        narrow = font.getlength("".join(letter for letter in label if letter not in wide))
        return (
            PADDING_PX
            + narrow
            + sum(WIDE_LETTER_PX if 0x3000 <= ord(c) <= 0xFFEF else EMOJI_PX for c in wide)
        )

    rows = {tuple(row) async for _, _, screen in tour(party, code) for row in screen.rows}
    assert len(rows) > 20
    assert [row for row in rows if sum(map(width, row)) + GAP_PX * (len(row) - 1) > PANEL_PX] == []


@pytest.mark.parametrize("code", CODES)
async def test_the_form_fits_discord(code):
    say = catalogues.language(code)
    form = guest_form(1, say, any_dry=True).to_dict()
    first, *boxes = form["components"]
    shown = form["title"], first["label"], first["description"], *(box["label"] for box in boxes)
    about = "One or several, with commas between. You press the buttons for them."
    whole = "Add a guest", "Their names", about, "Points for them"
    assert shown == tuple(map(say, (*whole, "No more points for them"))), "one was cut short"


async def test_the_whole_command_fits_discord_with_its_descriptions_translated():
    tree = discord.app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    command = await bridge_command(load_cogs(), Config()).get_translated_payload(
        tree, Descriptions()
    )
    locales = {"de", "es-ES", "es-419", "fr", "ja", "pl", "pt-BR", "ru", "tr"}

    def size(part):
        """Discord counts the longest version of each field."""
        if words := part.get("description"):
            assert not part.get("name_localizations")
            having = {c for c in locales if catalogues.language(c)(words) != words}
            assert having <= set(part.get("description_localizations", ())), words
        fields = [field for field in ("name", "description") if field in part]
        longest = [
            max(map(len, [part[f], *part.get(f"{f}_localizations", {}).values()])) for f in fields
        ]
        assert max(longest) <= 100, part
        inner = [*part.get("options", ()), *part.get("choices", ())]
        return sum(longest) + len(str(part.get("value", ""))) + sum(map(size, inner))

    assert size(command) <= 8000 and locales <= set(command["description_localizations"])
    [flip] = [option for option in command["options"] if option["name"] == "flip"]
    assert flip["options"][0]["choices"][0]["name_localizations"]["de"].lower() == "links"
