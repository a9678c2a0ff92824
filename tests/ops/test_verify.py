import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from bot.cli import main
from bot.client import secret_seed

# Made by rules version 1. It must verify for as long as the release claims that version.
RECORD = Path(__file__).with_name("record-1.json")


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(data):
        (tmp_path / "game.json").write_bytes(data)
        status = main(["verify", str(tmp_path / "game.json")])
        return status, "".join(capsys.readouterr())

    return verify


@pytest.mark.parametrize("variant", ["double_down", "diamond"])
async def test_the_log_attaches_a_record_with_the_fingerprint_shown_at_the_deal(
    party, verify, variant
):
    await party.deal(party.ana, party.ben, variant=variant)
    dealt = await party.press(party.cy, "More")
    await party.press(party.cy, "Join")
    await party.finish()
    [fingerprint] = re.findall("[0-9a-f]{64}", dealt.text)
    log = await party.press(party.dee, "Game log")
    seed = re.search(r"Seed: (\w+)", log.text)[1]
    assert sha256(f"bridge/fingerprint/{seed}".encode()).hexdigest() == fingerprint
    assert log.private and "flips" in log
    while "Later" in log.labels:
        log = await party.press(party.dee, "Later", on=log)
    assert "🏆" in log
    data = party.attachment(log)
    assert str(party.ana.id).encode() not in data
    status, report = verify(data)
    assert status == 0 and f"Fingerprint: {fingerprint}" in report
    assert "does not prove its variant, its options or who played" in report


async def test_a_forfeit_that_did_not_count_has_no_winner(party, verify):
    await party.deal(party.ana, party.ben, variant="diamond", cards="J")
    await party.move("Flip")
    await party.command(party.ben, "leave")
    log = await party.press(party.ana, "Game log")
    status, report = verify(party.attachment(log))
    assert status == 0 and "too soon to count, with no winner" in report


async def test_it_prints_the_outcome_and_each_total(party, verify):
    await party.deal(party.ana, party.ben, party.cy, cards="Qnnnn", length=3)
    await party.finish()
    log = await party.press(party.ana, "Game log")
    _, report = verify(party.attachment(log))
    assert "Outcome: seat 3 crossed and won." in report
    assert "seat 1: 1, seat 2: 3, seat 3: 0." in report


def test_every_game_gets_a_fresh_256_bit_seed():
    assert len({re.fullmatch("[0-9a-f]{64}", secret_seed())[0] for _ in range(100)}) == 100


def test_the_documented_method_gives_the_cards_of_a_record():
    record = json.loads(RECORD.read_bytes())
    cards = [rank + suit for suit in "♠♥♦♣" for rank in [*map(str, range(2, 11)), *"JQKA"]]
    cards.sort(key=lambda c: sha256(f"bridge/shuffle/{record['seed']}/0/{c}".encode()).hexdigest())
    flips = [e["card"] for p in record["log"] for e in p["events"] if e["event"] == "flipped"]
    assert flips == cards[: len(flips)] and len(flips) > 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_verifies_however_it_was_saved(verify, encoding):
    assert verify(RECORD.read_text("utf-8").replace("\n", "\r\n").encode(encoding))[0] == 0


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda r: r.update(seed="f" * 64), "seed does not match"),
        (lambda r: r["log"][1]["events"][0].update(card="A♣"), "move 1 differs"),
        (lambda r: r["log"][1]["events"][-1].update(sips=0), "move 1 differs"),
        (lambda r: r["log"][2]["move"].update(seat=1), "move 2 is not allowed"),
        (lambda r: r["log"].pop(), "stops before"),
        (lambda r: r["log"].pop(0), "begin with the deal"),
        (lambda r: r["log"].append(r["log"][-1]), "move 3 is not allowed"),
        (lambda r: r["options"].update(length=4), "differs"),
        (lambda r: r["options"].update(length=10**9), "impossible"),
        (lambda r: r.update(players=10**9), "impossible"),
        (lambda r: r.update(sips=[0, 0]), "totals differ"),
        (lambda r: r.update(variant="poker"), "not installed"),
        (lambda r: r.update(rules_version=2), "rules version 2"),
        (lambda r: r.update(format="chess"), "not a game record"),
        (lambda r: r.pop("seed"), "damaged"),
    ],
)
def test_a_tampered_record_is_refused_at_the_first_difference(verify, tamper, named):
    record = json.loads(RECORD.read_bytes())
    tamper(record)
    status, report = verify(json.dumps(record).encode())
    assert status == 1 and named in report and "Fingerprint" not in report


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"", "damaged"),
        (b'{"format": "acro', "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "not a game record"),
        (b"[1]", "not a game record"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (b" " * 5_000_001, "too large"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_damaged_foreign_or_oversized_file_is_refused(verify, data, named):
    status, report = verify(data)
    assert status == 1 and named in report


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["verify", str(tmp_path / "nothing.json")]) == 1
    assert "Cannot read" in capsys.readouterr().err


async def test_a_record_has_the_rules_version_that_its_game_was_dealt_under(party, monkeypatch):
    ends = []
    for version in (1, 2):
        monkeypatch.setattr("bot.rules.record.RULES_VERSION", version)
        await party.deal(party.ana, party.ben, length=3)
        ends.append(await party.finish())
    monkeypatch.setattr("bot.rules.record.RULES_VERSION", 3)
    await party.restart()
    logs = [await party.press(party.ana, "Game log", on=end) for end in ends]
    files = (party.attachment(log) for log in logs)
    assert [json.loads(file)["rules_version"] for file in files] == [1, 2]
