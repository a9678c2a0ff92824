"""A translator's file never stops the bot, and `make language` says what is left to do."""

import re

import pytest

from bot.commands.registration import registered_commands
from bot.text import catalogues
from scripts import make_language
from tests.support.decks import seed_dealing
from tests.support.languages import reload_languages

HEADER = """# Für Tests.
msgid ""
msgstr ""
"Language: de\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

msgid "Flip"
msgstr "Öffnen"
"""
TAKES = "{amount} for {name}"
STOP = "End this channel's game (host or Manage Messages)"


@pytest.fixture
def save(folder):
    """Makes one file the only catalogue."""
    for path in catalogues.files():
        path.unlink()

    def save(content, name="de.po"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        reload_languages()
        return catalogues.load().warnings

    return save


def entry(english, translation):
    return f'\nmsgid "{english}"\nmsgstr "{translation}"\n'


@pytest.mark.parametrize(
    "bad", ["{name} {Menge}", "{name}", "{name} {amount", "{name} {amount:d}", "{name.x} {amount}"]
)
def test_an_entry_with_other_placeholders_is_named_and_stays_in_english(save, caplog, bad):
    [warning] = save(HEADER + entry(TAKES, bad))
    assert warning.startswith(f"de.po, line 11: {TAKES!r} stays") and warning in caplog.text
    say = catalogues.language("de")
    assert (say(TAKES, name="a", amount=1), say("Flip")) == ("1 for a", "Öffnen")


async def test_a_game_goes_on_past_a_bad_entry_and_an_overlong_label(save, party):
    save(
        HEADER + entry(TAKES, "{name} kriegt {Menge}") + entry("Join", "x" * 99) + entry("Run", " ")
    )
    await party.restart()
    await party.command(party.admin, "settings", language="de")
    party.next_seed = seed_dealing("Q")
    lobby = (await party.ana.slash(party.channel, "bridge start")).response
    for who, label in ((party.ben, "x" * 80), (party.ana, "Deal"), (party.ben, "Run")):
        await who.click(lobby, label=label)
    assert "2 sips for ben" in str(party.env.backend.get_message(party.channel.id, lobby.id))


@pytest.mark.parametrize("comment", ["", f"\n#. {catalogues.reading.IN_THE_PICKER}"])
async def test_an_overlong_description_costs_only_itself(save, party, caplog, comment):
    save(HEADER + entry("Play Across the Bridge", "Spiel") + comment + entry(STOP, "x" * 105))
    await party.restart()
    bridge = (await registered_commands(party.env.bot, None))["bridge"]
    [stop] = [option for option in bridge["options"] if option["name"] == "stop"]
    assert bridge["description_localizations"] == {"de": "Spiel"}
    assert not stop.get("description_localizations") and repr(STOP) in caplog.text


@pytest.mark.parametrize(
    "saved",
    [
        HEADER.replace("utf-8", "CP1252").encode("cp1252"),
        HEADER.replace("utf-8", "ISO-8859-2").encode("iso-8859-2"),
        HEADER.replace("utf-8", "CHARSET").encode(),
        HEADER.replace("\n", "\r\n").encode("utf-8-sig"),
        *(
            HEADER.replace('"Language', f'"PO-Revision-Date: {date}\\n"\r\n"Language')
            for date in ("2027-01-15", "2027-01-15T10:00:00Z", "15.01.2027")
        ),
    ],
)
def test_a_file_is_read_as_editors_save_it_and_can_be_updated(save, folder, saved):
    assert save(saved) == [] and catalogues.language("de")("Flip") == "Öffnen"
    make_language.main([])
    assert 'msgstr "Öffnen"' in (folder / "de.po").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("de.po", HEADER.encode("cp1252"), "Save it as UTF-8"),
        ("de.po", HEADER.encode("utf-16"), "Save it as UTF-8"),
        ("de.po", HEADER.replace("utf-8", "klingon"), "unknown encoding"),
        ("de.po", HEADER + "Hallo\n", "line 10 has an error"),
        ("de.po", HEADER.replace("(n != 1)", "n"), "Plural-Forms"),
        ("de.po", HEADER.replace("(n != 1)", "n %% 0"), "plural form"),
        ("de.po", HEADER.replace('Öffnen"', "Öffnen"), "line 9 lacks a quotation mark"),
        ("de.po", HEADER.replace("Language: de", "PO-Revision-Date: 2027-13-01 10:00"), "a date"),
        ("de.po", "", "no entries"),
        ("de (1).po", HEADER, "not a language code"),
        ("en.po", HEADER, "already"),
    ],
)
def test_a_bad_file_is_named_and_skipped(save, name, content, why):
    [warning] = save(content, name)
    assert warning.startswith(f"{name} is skipped") and why in warning
    assert catalogues.codes() == ("en",) and catalogues.language("de")("Flip") == "Flip"


@pytest.mark.parametrize(
    ("name", "discords"),
    [("no-NO.po", "no"), ("nb_NO.po", "no"), ("sv.po", "sv-SE"), ("ZH-tw.PO", "zh-TW")],
)
def test_a_file_serves_its_language_however_its_code_is_written(save, name, discords):
    assert save(HEADER, name) == [] and catalogues.language(discords)("Flip") == "Öffnen"


def test_each_reader_gets_the_nearest_variety(save):
    for name in ("zh_Hans", "zh_Hant", "pt", "pt_PT", "es_ES", "es"):
        save(HEADER, f"{name}.po")
    served = [catalogues.language(c).code for c in ("zh-CN", "zh-TW", "pt-BR", "es-ES", "es-419")]
    assert served == ["zh_Hans", "zh_Hant", "pt", "es_ES", "es"]


@pytest.mark.parametrize(
    ("name", "readers"), [("de-DE.po", "de"), ("DE_de.po", "de"), ("de_AT.po", "de_AT")]
)
def test_a_countrys_file_is_laid_over_its_languages(save, name, readers):
    save(HEADER + entry("Join", "Mitspielen"))
    assert save(HEADER.replace("Öffnen", "Aufdecken"), name) == []
    say = catalogues.language(readers)
    assert (say("Flip"), say("Join")) == ("Aufdecken", "Mitspielen")
    assert set(catalogues.codes()) == {"en", "de", readers}
    assert catalogues.language("de")("Flip") == ("Öffnen" if "AT" in name else "Aufdecken")


@pytest.mark.parametrize(
    ("forms", "counted"),
    [
        (("глоток", "глотка", "глотков", ""), ["1 глоток", "2 глотка", "11 глотков"]),
        (("глоток", "", "глотков", "глотка"), ["1 sip", "2 sips", "11 sips"]),
    ],
)
def test_only_the_plural_forms_that_whole_numbers_use_are_needed(save, forms, counted):
    rule = (
        "nplurals=4; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || "
        "n%100>14) ? 1 : n%10==0 || (n%10>=5 && n%10<=9) || (n%100>=11 && n%100<=14) ? 2 : 3);"
    )
    russian = HEADER.replace("nplurals=2; plural=(n != 1);", rule).replace(": de", ": ru")
    russian += '\nmsgid "{count} sip"\nmsgid_plural "{count} sips"\n'
    for number, form in enumerate(forms):
        russian += f'msgstr[{number}] "{form and "{count} " + form}"\n'
    assert save(russian, "ru.po") == []
    say = catalogues.language("ru")
    assert [say.plural("{count} sip", "{count} sips", n) for n in (1, 2, 11)] == counted


def test_make_language_reports_what_is_missing_or_unusable(save, folder, capsys):
    save(HEADER + entry(TAKES, "{name} kriegt {Menge}"), "de-DE.po")
    save(HEADER + "Hallo\n", "fr.po")
    make_language.main(["de_DE", "fr"])
    report = capsys.readouterr().out
    left, total = map(int, re.match(r"de-DE.po: (\d+) of (\d+) left", report).groups())
    assert left == total - 3 and "{Menge}, {name}, where the English has {amount}" in report
    number, english = re.search(r"line (\d+): '(.*)'", report).groups()
    assert english in (folder / "de-DE.po").read_text("utf-8").splitlines()[int(number) - 1]
    assert "fr.po is left as it is" in report and (folder / "fr.po").read_text().endswith("Hallo\n")


def test_a_bad_language_code_is_named():
    with pytest.raises(SystemExit, match="klingon is not a language code"):
        make_language.main(["klingon"])
