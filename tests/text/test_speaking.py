"""Who is spoken to in which language."""

import re
from itertools import chain
from pathlib import Path

import pytest
from babel.messages.pofile import read_po, write_po
from simcord import interactions

from bot.text import catalogues
from bot.text.catalogues.reading import forms
from bot.text.units import POINTS, counted, parse_unit
from scripts import make_language
from tests.support.cups import Cup
from tests.support.decks import seed_dealing
from tests.support.languages import reload_languages
from tests.support.screen import actions
from tests.support.tour import Guide, tour

LATIN = "abcdefghijklmnopqrstuvwxyz"
TO_GREEK = str.maketrans(LATIN + LATIN.upper(), "αβψδεφγηιξκλμνοπϙρστυωϝχθζ" * 2)
# A bug report, names, what is typed or linked, and a server's own unit.
STAYS_AS_IT_IS = r"(?s)```.*```|`[^`]*`|\(https[^)]*\)|<[^>]*>|\b[0-9a-f]{64}\b"
STAYS_AS_IT_IS += r"|\b(ana|ben|cy|dee|eli|flo|mod|admin|Sam|shots?)\b"


def add_greek(folder, translate):
    make_language.main(["el"])
    with (folder / "el.po").open("rb") as file:
        catalogue = read_po(file)
    for message in filter(lambda message: message.id, catalogue):
        english = message.id
        message.string = (
            tuple(map(translate, english)) if message.pluralizable else translate(english)
        )
    with (folder / "el.po").open("wb") as file:
        write_po(file, catalogue)
    reload_languages()


@pytest.fixture
def locales(monkeypatch):
    """Each user's Discord language, which SimCord has no setting for."""
    chosen, payload_of = {}, interactions.base_payload

    def with_locale(*args, **kwargs):
        record, payload = payload_of(*args, **kwargs)
        return record, payload | {"locale": chosen.get(kwargs["user_id"], "en-US")}

    monkeypatch.setattr(interactions, "base_payload", with_locale)
    return chosen


async def test_no_text_bypasses_the_catalogue(folder, party):
    def pseudo(english):
        pieces = re.split(r"(\{\w+\}|/bridge [a-z]+)", english)
        return "".join(p if n % 2 else p.translate(TO_GREEK) for n, p in enumerate(pieces))

    add_greek(folder, pseudo)
    seen = [screen async for _, _, screen in tour(party, "el")]
    await party.command(party.ana, "start", variant="diamond")
    for name, options in {
        "start": {"variant": "diamond", "timer": 9},
        "settings": {},
        "skip": {},
        "flip": {},
        "join": {},
        "table": {},
        "leave": {},
        "double": {"call": "red"},
    }.items():
        seen += [await party.command(who, name, **options) for who in (party.ben, party.ana)]
    seen += party.messages
    assert len(seen) > 60
    for screen in seen:
        words = [screen.text]
        for part in screen.parts:
            for each in (part, *part.get("options", ()), *part.get("items", ())):
                words += [each.get(key) or "" for key in ("label", "placeholder", "description")]
        assert not re.findall("[A-Za-z]+", re.sub(STAYS_AS_IT_IS, "", "\n".join(words))), screen


async def test_what_is_missing_falls_back_to_english(folder, party, install_cog):
    add_greek(folder, lambda english: "Γύρνα" if english == "Flip" else "")
    install_cog(
        "frozen", (Path(__file__).parents[1] / "released" / "frozen_cog.py").read_text("utf-8")
    )
    await party.restart()
    await party.command(party.admin, "settings", language="el")
    assert (await party.deal(party.ana, party.ben)).labels[:2] == ["Γύρνα", "Run"]
    await party.command(party.cy, "me", language="de")
    page = await party.command(party.cy, "rules", variant="stubborn")
    assert "Every hit costs **7**" in page and "face-down" not in page


async def test_private_replies_follow_the_reader_and_the_table_its_opener(party, locales):
    guide, say = Guide(party), catalogues.language
    locales |= {party.ana.id: "de", party.ben.id: "es-419", party.cy.id: "ko"}
    table = await guide.deal(party.ana, party.ben, cards="Jnnnn", length=3)
    assert table.labels[0] == say("de")("Flip") != "Flip"
    refusal = "You're already in."
    for who, code in ((party.ana, "de"), (party.ben, "es")):
        assert (await guide.press(who, "join")).text == say(code)(refusal) != refusal
    assert "not in this game" in await guide.press(party.cy, "flip")
    await party.command(party.ben, "me", language="ja")
    assert (await guide.press(party.ben, "join")).text == say("ja")(refusal)
    await party.command(party.ben, "me", language="auto")
    assert (await guide.press(party.ben, "join")).text == say("es")(refusal)

    await party.restart()
    await party.wait(30)
    assert say("de")("Go to the table") in party.reminders[0]
    await guide.moves(party.ben, "flip")
    end = await guide.moves(party.ana, "run")
    assert say("de")("Next game") in end.labels
    assert (await guide.press(party.ben, "rematch")).labels[0] == say("de")("Deal")


async def test_a_servers_language_wins_and_its_own_unit_stays_as_typed(party, locales):
    guide, polish = Guide(party), catalogues.language("pl")
    locales[party.ana.id] = "fr"
    await party.command(party.admin, "settings", language="pl")
    await party.command(party.ben, "me", dry=True)
    await guide.deal(party.ana, party.ben, cards="QQQ")
    await guide.moves(party.ben, "flip")
    table = await guide.moves(party.ana, "flip")
    assert table.labels[0] == polish("Flip") and "2 łyki" in table and "2 punkty" in table
    await party.command(party.admin, "settings", unit="push-ups", language="auto")
    await guide.moves(party.ben, "flip")
    table = await guide.moves(party.ana, "run")
    assert "push-up" in table and "join" in actions(table)
    assert catalogues.language("fr")("Join") in table.labels


def test_numbers_lists_and_plurals_are_each_languages_own():
    german, russian = catalogues.language("de"), catalogues.language("ru")
    assert (german.number(1234), german.all_of(["a", "b", "c"])) == ("1.234", "a, b und c")
    sips = [russian.plural("{count} sip", "{count} sips", n) for n in (1, 2, 5, 21)]
    assert sips == ["1 глоток", "2 глотка", "5 глотков", "21 глоток"]
    assert catalogues.language("pt-BR").plural("{count} sip", "{count} sips", 0) == "0 goles"
    assert catalogues.language("tr").percent(0.69) == "%69"


@pytest.mark.parametrize(("code", "typed"), [("de", "Punkte"), ("pl", "punkty"), ("ja", "点")])
def test_points_can_be_asked_for_in_ones_own_language(code, typed):
    assert parse_unit(typed, catalogues.language(code)) == POINTS


def test_no_english_singular_is_guessed_for_a_word_of_another_language():
    german = catalogues.language("de")
    assert counted(german, 1, parse_unit("Schnaps", german)) == "1 Schnaps"


async def test_help_and_refusals_name_the_buttons_as_they_read_on_the_table(party):
    await party.command(party.admin, "settings", language="de")
    guide = Guide(party)
    await party.command(party.ana, "start", variant="double_down")
    deal = party.table.labels[0]
    assert deal != "Deal" and f"Press {deal} when" in await party.command(party.ana, "flip")
    table = await guide.press(party.ana, "deal")
    (flip, run), (_, red, black) = table.rows[:2]
    page = await party.command(party.ana, "rules")
    assert f"Press **{flip}** to" in page and all(f"**{b}**" in page for b in (run, red, black))
    assert flip != "Flip" and "Flip" not in page and "rounded up" in page


async def test_a_refusal_translates_a_bots_name(party):
    await party.deal(party.ana, cards="J")
    await party.command(party.ana, "me", language="de")
    await party.move("Flip")
    assert "**Bot** ist dran" in await party.command(party.ana, "flip")


@pytest.mark.long
async def test_every_sentence_that_names_a_button_reads_as_that_button_does(party):
    """None spells a label out, and an English reader is told those of a German table."""
    labels = {label async for _, _, screen in tour(party, "en") for label in chain(*screen.rows)}
    english = "|".join(map(re.escape, filter(str.istitle, labels)))
    spelt_out = rf"(\*\*|[Pp]ress |then |no |under )({english})\b|left(,| or) (middle|right)"
    sentences = [form for message in make_language.template() for form in forms(message.id)]
    assert {"Resume", "Ready", "Left", "Stop"} <= labels
    assert [each for each in sentences if re.search(spelt_out, each)] == []

    guide, ana, ben = Guide(party), party.ana, party.ben
    await party.command(party.admin, "settings", language="de")
    party.channel = party.guild.create_text_channel("german")

    def names_one_of(screen, reply):
        assert any(label in reply for row in screen.rows for label in row), (reply, screen)

    await party.command(ana, "start", variant="diamond")
    names_one_of(guide.table, await party.command(ana, "flip"))
    await guide.press(ben, "join")
    party.next_seed = seed_dealing("nn.n", True)
    await guide.press(ana, "deal")
    for move in ("flip", "left", "left"):
        wrong = {"card": "left"} if move == "flip" else {}
        names_one_of(guide.table, await party.command(ana, "flip", **wrong))
        await guide.press(ana, move)
    names_one_of(guide.table, await party.command(ana, "kick", player=ana))
    names_one_of(guide.table, await party.command(ben, "start"))
    await guide.more(ana, "pause")
    names_one_of(guide.table, paused := await party.command(ana, "flip", card="left"))
    assert paused.labels == guide.table.labels[:1]
    await party.command(ana, "stop")

    cup = Cup(party, 4)
    await cup.begin()
    [heat] = cup.heats
    names_one_of(heat, await cup.press(cup.host, "more"))
    names_one_of(heat, await party.command(cup.host, "flip"))
